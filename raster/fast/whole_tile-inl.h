// A fast path for a tile that shows nothing but its backdrop (backdrop-inl.h). Such a tile needs no
// tile memory, so its pixels are shaded row by row, straight into the image. This saves a sixth of
// the time in the benchmark workload `fill`. tile_phase.cpp includes this file.

bool canShadeInRows(const detail::Program& program, glm::ivec2 extent) {
    return extent.x == tileSide && !program.takesDerivatives && !program.fragmentMayNotEnd;
}

template <class Interpolate>
RASTER_INLINE void shadeRows(const Batch& batch, const Draw& draw, Interpolate interpolate,
                             int tile, ImageWriter& image) {
    const int height = batch.grid.extentOf(tile).y;
    const PixelRows destination = image.rowsOf(tile);
    const bool isSrgb = batch.isSrgb();
    constexpr int rowsPerPacket = packetLanes / tileSide;
    const Float firstCentres = toFloat(hn::ShiftLeft<subpixelBits>(laneNumbers()));
    FragmentPacket packet;
    for (int firstY = 0; firstY < height; firstY += rowsPerPacket) {
        const int rows = std::min(rowsPerPacket, height - firstY);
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
            auto* pixels = static_cast<std::int32_t*>(destination.addressOf({0, firstY + row}));
            for (int x = 0; x < tileSide; x += laneCount) {
                image.write(packColor(packet.colorsAt(row * tileSide + x), isSrgb), pixels + x);
            }
        }
    }
}

HWY_NOINLINE HWY_FLATTEN void shadeInRows(const Batch& batch, const Draw& draw,
                                          const TriangleGroup& group, int lane, int tile,
                                          ImageWriter& image) {
    Interpolator interpolator(batch, batch.grid.originOf(tile));
    interpolator.use(group, draw);
    if (Interpolator::isPlain(*draw.program)) {
        shadeRows(batch, draw, interpolator.of<true>(OneTriangle{lane}), tile, image);
    } else {
        shadeRows(batch, draw, interpolator.of<false>(OneTriangle{lane}), tile, image);
    }
}
