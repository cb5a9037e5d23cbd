// Answers a TextureRequest (unit.h), by choosing the code that suits its sampler. unit.cpp includes
// this file once for each `Float` type.

template <Decoding How, bool IsPlain>
[[gnu::noinline, gnu::flatten]] void answerAs(const Sampler& sampler, TextureCall call,
                                              TextureRequest& request, int lanes) {
    for (int lane = 0; lane < lanes; lane += laneCount) {
        const auto row = [&](int number) { return load(&request.rows[number][lane]); };
        const TextureReader<How, IsPlain> reader(sampler, call, row(Row::Layer), row(Row::Depth));
        storeColor(reader.filtered(row(Row::U), row(Row::V), row(Row::Level)), request, lane);
    }
}

template <bool IsPlain>
void answerByFormat(const Sampler& sampler, TextureCall call, TextureRequest& request, int lanes) {
    const TexelFormat format = sampler.texture->format();
    (format == TexelFormat::Rgba8   ? answerAs<Decoding::Bytes, IsPlain>
     : format == TexelFormat::Srgb8 ? answerAs<Decoding::SrgbBytes, IsPlain>
     : call.compares                ? answerAs<Decoding::Comparison, IsPlain>
                     : answerAs<Decoding::Words, IsPlain>)(sampler, call, request, lanes);
}

inline void answerGenerally(const Sampler& sampler, TextureCall call, TextureRequest& request,
                            int lanes) {
    const TextureKind kind = sampler.texture->kind();
    if (!sampler.isSeamless && kind != TextureKind::Texture3D && kind != TextureKind::Rectangle) {
        answerByFormat<true>(sampler, call, request, lanes);
    } else {
        answerByFormat<false>(sampler, call, request, lanes);
    }
}

// The two ways of filtering round differently. So each lane takes one or the other by its own
// coordinates, whatever the other lanes read, or else the renderers would differ.
[[gnu::noinline]] inline void answerAtEdges(const MarkedLanes& atEdges, const Sampler& sampler,
                                            TextureCall call, TextureRequest& request, int lanes) {
    TextureRequest again = request;
    answerGenerally(sampler, call, again, lanes);
    atEdges.replace(request, lanes, [&](int lane) { return colorIn(again, lane); });
}

// Returns whether one of the fast paths has answered a read for which isPlainRead() holds.
inline bool answerPlainRead(const Sampler& sampler, TextureCall call, TextureRequest& request,
                            int lanes) {
    const Texture& texture = *sampler.texture;
    const bool isLinear = sampler.minify == Filter::Linear;
    if (isLinear && texture.format() <= TexelFormat::Srgb8) {
        // Only the general path can blend texels with a border.
        if (hasBorder(sampler)) {
            return false;
        }
        MarkedLanes atEdges;
        (texture.format() == TexelFormat::Srgb8
             ? Bilinear8<true>::answer
             : Bilinear8<false>::answer)(sampler, call, request, lanes, atEdges);
        if (atEdges.hasAny) {
            answerAtEdges(atEdges, sampler, call, request, lanes);
        }
        return true;
    }
    const bool hasLevels = ChosenLevels::choosesAmongLevels(sampler);
    if (hasOffset(call) ||
        (!isLinear && (sampler.isSeamless || (sampler.mip == MipFilter::Linear && hasLevels)))) {
        return false;
    }
    UnfilteredTexels located;
    if (!isLinear) {
        located.locateNearest(sampler, request, lanes);
    } else if (hasLevels || texture.layout().layers > 1 ||
               !located.locateCentres(sampler, request, lanes)) {
        return BilinearWords::answer(sampler, call, request, lanes);
    }
    answerUnfiltered(located, sampler, call, request, lanes);
    return true;
}

inline void answerOneTap(const Sampler& sampler, TextureCall call, TextureRequest& request,
                         int lanes) {
    if (call.isFetch()) {
        UnfilteredTexels located;
        located.locateFetched(sampler, call, request, lanes);
        answerUnfiltered(located, sampler, call, request, lanes);
    } else if (isPlainShadowRead(sampler, call)) {
        answerPlainShadowRead(sampler, request, lanes);
    } else if (!isPlainRead(sampler, call) || !answerPlainRead(sampler, call, request, lanes)) {
        answerGenerally(sampler, call, request, lanes);
    }
}

// Reads the texture once for each tap, and adds each result to the lanes that have that many taps.
[[gnu::noinline]] inline void answerAnisotropically(const Sampler& sampler, TextureCall call,
                                                    TextureRequest& request, int lanes) {
    TextureRequest one{};
    const auto tapsAt = [&](int lane) {
        const auto row = [&](int number) { return load(&request.rows[number][lane]); };
        return Taps(sampler, row(Row::Level), row(TextureRequest::spanU),
                    row(TextureRequest::spanV));
    };
    std::copy_n(request.rows[Row::Level], lanes, one.rows[Row::Level]);
    for (int tap = 0, isLeft = 1; std::exchange(isLeft, 0) != 0; ++tap) {
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const Taps taps = tapsAt(lane);
            store(fma(taps.spanU, taps.placeOf(tap), load(&request.rows[Row::U][lane])),
                  &one.rows[Row::U][lane]);
            store(fma(taps.spanV, taps.placeOf(tap), load(&request.rows[Row::V][lane])),
                  &one.rows[Row::V][lane]);
        }
        answerOneTap(sampler, call, one, lanes);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const Float count = tapsAt(lane).count;
            const Vec4 sum = tap == 0 ? transparentBlack() : colorIn(request, lane);
            storeColor(selectColor(splatWhole(tap) < count,
                                   plusShare(sum, colorIn(one, lane), splat(1) / count), sum),
                       request, lane);
            isLeft += any(splatWhole(tap + 1) < count) ? 1 : 0;
        }
    }
}

[[gnu::noinline]] inline void applySwizzle(const Sampler& sampler, TextureCall call,
                                           TextureRequest& request, int lanes) {
    const float one = call.readsIntegers ? std::bit_cast<float>(1) : 1;
    for (int lane = 0; lane < lanes; lane += laneCount) {
        const Vec4 color = colorIn(request, lane);
        const Float choices[] = {color.x, color.y, color.z, color.w, splat(0), splat(one)};
        for (int channel = 0; channel < 4; ++channel) {
            store(choices[static_cast<int>(sampler.swizzle[channel])],
                  &request.rows[Row::Red + channel][lane]);
        }
    }
}

inline void answer(const Sampler* samplers, TextureCall call, TextureRequest& request, int lanes) {
    const Sampler& sampler = samplers[call.sampler];
    if (call.kind == TextureCall::Anisotropic) {
        answerAnisotropically(sampler, call, request, lanes);
    } else {
        answerOneTap(sampler, call, request, lanes);
    }
    if (sampler.swizzle != noSwizzle) {
        applySwizzle(sampler, call, request, lanes);
    }
}
