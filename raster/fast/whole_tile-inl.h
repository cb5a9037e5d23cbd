// A tile that shows nothing but its backdrop needs no tile memory. Its pixels are shaded row by
// row, straight into the image. This takes a third off the workload `fill`. Part of tile.cpp.

bool canShadeInRows(const detail::Program& program, glm::ivec2 extent) {
    return extent.x == tileSide && !program.takesDerivatives && !program.fragmentMayNotEnd;
}

template <class Interpolate>
RASTER_INLINE void shadeRows(const Draw& draw, Interpolate interpolate, bool isSrgb,
                             RowPrefetcher image) {
    constexpr int rowsPerPacket = packetLanes / tileSide;
    const Float firstCentres = toFloat(hn::ShiftLeft<subpixelBits>(laneNumbers()));
    FragmentPacket packet;
    for (int firstY = 0; firstY < image.extent.y; firstY += rowsPerPacket) {
        const int rows = std::min(rowsPerPacket, image.extent.y - firstY);
        for (int row = 0; row < rows; ++row) {
            const Float y = toFloat(splatInt((firstY + row) << subpixelBits));
#pragma GCC unroll 4
            for (int x = 0; x < tileSide; x += laneCount) {
                interpolate({firstCentres + splat(static_cast<float>(x << subpixelBits)), y},
                            &packet.inputs[0][row * tileSide + x]);
            }
        }
        image.advance();
        packet.shade(draw, rows * tileSide);
        for (int row = 0; row < rows; ++row) {
            auto* pixels = static_cast<std::int32_t*>(image.rows.addressOf({0, firstY + row}));
            for (int x = 0; x < tileSide; x += laneCount) {
                hn::StoreU(packColor(packet.colorsAt(row * tileSide + x), isSrgb), intTag,
                           pixels + x);
            }
        }
    }
}

// `rows` starts at the tile.
HWY_NOINLINE HWY_FLATTEN void shadeInRows(const Batch& batch, const Draw& draw,
                                          const TriangleGroup& group, int lane, glm::ivec2 origin,
                                          glm::ivec2 extent, PixelRows rows) {
    Interpolator interpolator(batch, origin);
    interpolator.use(group, draw);
    const bool isSrgb = batch.drawing.isSrgb();
    if (Interpolator::isPlain(*draw.program)) {
        shadeRows(draw, interpolator.of<true>(OneTriangle{lane}), isSrgb, {rows, extent});
    } else {
        shadeRows(draw, interpolator.of<false>(OneTriangle{lane}), isSrgb, {rows, extent});
    }
}
