// A fast path for reading the nearest texel of one mip level, as shaders do with a G-buffer, a
// shadow map or the picture that they are post-processing. It gives the same bits as sample-inl.h.
//
// unit.cpp includes this file once for each `Float` type.

RASTER_INLINE Float nearestTexel(Float coordinate, Float side, Wrap wrap) {
    const Float texel =
        floor((wrap == Wrap::Repeat ? wrapped(coordinate, wrap) : coordinate) * side);
    return wrap == Wrap::Repeat ? select(texel < side, texel, splat(0)) : texel;
}

template <Decoding How>
[[gnu::noinline, gnu::flatten]] void answerWithNearest(const Sampler& sampler, TextureCall call,
                                                       TextureRequest& request, int lanes) {
    alignas(64) std::int32_t indices[maxLanes];
    alignas(64) float inside[maxLanes];
    const Wrap wrapU = sampler.wrapU, wrapV = sampler.wrapV;
    const bool hasBorder = wrapU == Wrap::Border || wrapV == Wrap::Border;
    bool touchesBorder = false;
    ChosenLevels(sampler, request, lanes)
        .forEachVector(0, request, lanes, [&](const Level& level, int lane) {
            const Float x = nearestTexel(load(&request.rows[Row::U][lane]), level.width, wrapU),
                        y = nearestTexel(load(&request.rows[Row::V][lane]), level.height, wrapV);
            store(TexelLoader<How>::indexOf(level, level.start, x, y), &indices[lane]);
            if (hasBorder) {
                const Float isInside = (wrapU == Wrap::Border ? within(x, level.width) : splat(1)) *
                                       (wrapV == Wrap::Border ? within(y, level.height) : splat(1));
                store(isInside, &inside[lane]);
                touchesBorder = touchesBorder || any(isInside == splat(0));
            }
        });

    const TexelLoader<How> loader(sampler, call, splat(0));
    const Float scale = splat(1 / TexelLoader<How>::fullScale);
    if constexpr (How == Decoding::Words) {
        for (int channel = 0; channel < 4; ++channel) {
            if (const std::int32_t* plane = loader.planeOf(channel)) {
                fetchTexels<1>(plane, indices, lanes, request.rows[Row::Red + channel]);
            } else {
                loader.fillAbsent(channel, request, lanes);
            }
        }
    } else {
        alignas(64) std::int32_t texels[maxLanes];
        fetchTexels<1>(sampler.texture->plane(0), indices, lanes, texels);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const Vec4 color = loader.template decodedBytes<1>({load(&texels[lane])})[0];
            storeColor({color.x * scale, color.y * scale, color.z * scale, color.w * scale},
                       request, lane);
        }
    }
    if (touchesBorder) {
        const Vec4 given = loader.borderColor();
        const Vec4 border = How == Decoding::Words ? given
                                                   : Vec4{given.x * scale, given.y * scale,
                                                          given.z * scale, given.w * scale};
        for (int lane = 0; lane < lanes; lane += laneCount) {
            storeColor(selectColor(load(&inside[lane]) > splat(0), colorIn(request, lane), border),
                       request, lane);
        }
    }
}
