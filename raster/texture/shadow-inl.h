// A fast path for the usual read of a shadow map: percentage-closer filtering in one mip level of a
// 2D texture that does not repeat. It has one channel to filter in place of four, and looks at the
// sampler only once for all lanes. The benchmark workload `showcase` shows its gain.
//
// unit.cpp includes this file once for each `Float` type.

inline bool isPlainShadowRead(const Sampler& sampler, TextureCall call) {
    return call.compares && sampler.texture->kind() == TextureKind::Texture2D &&
           (sampler.mip == MipFilter::None || sampler.texture->levelCount() == 1) &&
           sampler.magnify == Filter::Linear && sampler.minify == Filter::Linear &&
           sampler.wrapU >= Wrap::Clamp && sampler.wrapV == sampler.wrapU && call.offsetX == 0 &&
           call.offsetY == 0;
}

[[gnu::noinline, gnu::flatten]] inline void answerPlainShadowRead(const Sampler& sampler,
                                                                  TextureRequest& request,
                                                                  int lanes) {
    const Level level = levelOf(*sampler.texture, splatInt(sampler.baseLevel));
    const std::int32_t* depths = sampler.texture->plane(0);
    const bool mindsBorder = hasBorder(sampler);
    const Float border = splat(mindsBorder ? sampler.borderValue().r : 0);
    const Compare compare = sampler.compare;
    const bool clampsReference = hasFixedPointDepths(*sampler.texture);
    const Mask isLinear = splat(1) > splat(0);
    for (int lane = 0; lane < lanes; lane += laneCount) {
        const auto row = [&](int number) { return load(&request.rows[number][lane]); };
        const TexelPair x = texelsAround(row(TextureRequest::U), level.width, 0, isLinear,
                                         Wrap::Clamp),
                        y = texelsAround(row(TextureRequest::V), level.height, 0, isLinear,
                                         Wrap::Clamp);
        const Float given = row(TextureRequest::Depth),
                    reference = clampsReference ? saturate(given) : given;
        const auto passedAt = [&](Float column, Float line) {
            Float stored = fromBits(gather(depths, TexelLoader<Decoding::Comparison>::indexOf(
                                                       level, level.start, column, line)));
            if (mindsBorder) {
                stored = select(within(column, level.width) * within(line, level.height) > splat(0),
                                stored, border);
            }
            return select(passes(compare, reference, stored), splat(1), splat(0));
        };
        const auto alongRow = [&](Float line) {
            const Float left = passedAt(x.first, line);
            return fma(passedAt(x.second, line) - left, x.towardsSecond, left);
        };
        const Float below = alongRow(y.first);
        store(fma(alongRow(y.second) - below, y.towardsSecond, below),
              &request.rows[TextureRequest::Red][lane]);
        store(splat(0), &request.rows[TextureRequest::Green][lane]);
        store(splat(0), &request.rows[TextureRequest::Blue][lane]);
        store(splat(1), &request.rows[TextureRequest::Alpha][lane]);
    }
}
