// Reads one texel for each lane, with no filtering. That is what GLSL's texelFetch does. It is also
// a fast path for other reads that come to one texel, as those of a G-buffer, a shadow map or the
// picture to be post-processed usually do. It then gives the same bits as sample-inl.h.
//
// unit.cpp includes this file once for each `Float` type.

struct UnfilteredTexels {
    alignas(64) std::int32_t indices[maxLanes];
    MarkedLanes outside;

    [[gnu::noinline, gnu::flatten]] void locateNearest(const Sampler& sampler,
                                                       const TextureRequest& request, int lanes) {
        const Wrap wrapU = sampler.wrapU, wrapV = sampler.wrapV;
        const bool mindsBorder = hasBorder(sampler);
        const ChosenLevels levels(sampler, request, lanes);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const Level level = levels.at(0, lane);
            const Float x = nearestTexel(load(&request.rows[Row::U][lane]), level.width, wrapU),
                        y = nearestTexel(load(&request.rows[Row::V][lane]), level.height, wrapV);
            store(level.indexOf(nearestInside(x, level.width), nearestInside(y, level.height)),
                  &indices[lane]);
            if (mindsBorder) {
                setInside((wrapU == Wrap::Border ? within(floor(x), level.width) : splat(1)) *
                              (wrapV == Wrap::Border ? within(floor(y), level.height) : splat(1)),
                          lane);
            }
        }
    }

    // Linear filtering gives a texel of floats as it is, if the read is very near its centre (see
    // snappedToCentre). This returns whether every lane's read is sure to be such a one. It allows
    // only half that distance, so that rounding cannot make the two disagree.
    [[gnu::noinline, gnu::flatten]] bool locateCentres(const Sampler& sampler,
                                                       const TextureRequest& request, int lanes) {
        const Level level = levelOf(*sampler.texture, splatInt(sampler.baseLevel));
        const Wrap wrapU = sampler.wrapU, wrapV = sampler.wrapV;
        const bool mindsBorder = hasBorder(sampler);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            bool isOnCentres = true;
            const auto along = [&](Row row, Float side, Wrap wrap) {
                const Float given = load(&request.rows[row][lane]);
                const Float position =
                    fma(wrap == Wrap::Repeat ? given - floor(given) : given, side, splat(-0.5f));
                const Float inside = clamp(position, splat(0), side - splat(1));
                const Int texel = nearestInt(inside);
                const Float away =
                    (wrap == Wrap::Clamp && !mindsBorder ? inside : position) - toFloat(texel);
                isOnCentres = isOnCentres && all(away * away < splat(nearCentre * nearCentre / 4));
                return texel;
            };
            const Int x = along(Row::U, level.width, wrapU), y = along(Row::V, level.height, wrapV);
            if (!isOnCentres) {
                return false;
            }
            store(level.indexOf(x, y), &indices[lane]);
        }
        return true;
    }

    // In a multisample texture, the request's level is the sample.
    [[gnu::noinline, gnu::flatten]] void locateFetched(const Sampler& sampler, TextureCall call,
                                                       const TextureRequest& request, int lanes) {
        const int samples = sampler.texture->layout().samples();
        const Float first = splatWhole(sampler.baseLevel);
        const Float choices =
            samples > 1 ? splatWhole(samples) : lastLevelOf(sampler) - first + splat(1);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const auto row = [&](Row number) { return load(&request.rows[number][lane]); };
            const Float chosen = clamp(row(Row::Level), splat(0), choices - splat(1));
            Level level = levelOf(*sampler.texture, toInt(samples > 1 ? first : first + chosen));
            const Float x = row(Row::U) + splatWhole(call.offsetX),
                        y = row(Row::V) + splatWhole(call.offsetY),
                        layer = row(Row::Layer) + splatWhole(call.offsetZ);
            const Int nearest = nearestInside(layer, level.layers);
            const Int slice = samples > 1 ? nearest * splatInt(samples) + toInt(chosen) : nearest;
            level.start = level.start + slice * level.slicePitch();
            store(level.indexOf(nearestInside(x, level.width), nearestInside(y, level.height)),
                  &indices[lane]);
            setInside(within(row(Row::Level), choices) * within(x, level.width) *
                          within(y, level.height) * within(layer, level.layers),
                      lane);
        }
    }

private:
    // The result still has its fraction.
    RASTER_INLINE static Float nearestTexel(Float coordinate, Float side, Wrap wrap) {
        if (wrap != Wrap::Repeat) {
            return coordinate * side;
        }
        const Float texel = wrapped(coordinate, wrap) * side;
        return select(texel < side, texel, splat(0));
    }

    RASTER_INLINE void setInside(Float isInside, int lane) {
        outside.set(splat(1) - isInside, lane);
    }
};

template <Decoding How>
[[gnu::noinline, gnu::flatten]] void answerUnfilteredAs(const UnfilteredTexels& located,
                                                        const Sampler& sampler, TextureCall call,
                                                        TextureRequest& request, int lanes) {
    const TexelLoader<How> loader(sampler, call, splat(0));
    if constexpr (How == Decoding::Words) {
        for (int channel = 0; channel < 4; ++channel) {
            if (const std::int32_t* plane = loader.planeOf(channel)) {
                fetchTexels<1>(plane, located.indices, lanes, request.rows[Row::Red + channel]);
            } else {
                loader.fillAbsent(channel, request, lanes);
            }
        }
    } else {
        alignas(64) std::int32_t words[maxLanes];
        fetchTexels<1>(sampler.texture->plane(0), located.indices, lanes, words);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const Int word = load(&words[lane]);
            storeColor(
                loader.normalized(
                    How == Decoding::Comparison
                        ? TexelLoader<How>(sampler, call, load(&request.rows[Row::Depth][lane]))
                              .compared(fromBits(word))
                        : loader.template decodedBytes<1>({word})[0]),
                request, lane);
        }
    }
    if (located.outside.hasAny) {
        const Vec4 color =
            call.isFetch() ? transparentBlack() : loader.normalized(loader.borderColor());
        located.outside.replace(request, lanes, [&](int /*lane*/) { return color; });
    }
}

inline void answerUnfiltered(const UnfilteredTexels& located, const Sampler& sampler,
                             TextureCall call, TextureRequest& request, int lanes) {
    const TexelFormat format = sampler.texture->format();
    (format == TexelFormat::Rgba8   ? answerUnfilteredAs<Decoding::Bytes>
     : format == TexelFormat::Srgb8 ? answerUnfilteredAs<Decoding::SrgbBytes>
     : call.compares                ? answerUnfilteredAs<Decoding::Comparison>
                     : answerUnfilteredAs<Decoding::Words>)(located, sampler, call, request, lanes);
}
