// Coverage and the depth test, a stamp at a time. In: a triangle and a tile. Out: the triangle's
// depth and its slot, in the samples where it passes. Nothing is shaded yet.
// Compare reference/coverage.h. Part of tile.cpp.

// The stamps of a tile that a triangle's box touches, in pixels of the image.
struct StampRange {
    int firstX, firstY, lastX, lastY;

    StampRange(const TriangleRecord& triangle, glm::ivec2 tileOrigin)
        : firstX(std::max<int>(triangle.x.firstPixel, tileOrigin.x) & -stampWidth),
          firstY(std::max<int>(triangle.y.firstPixel, tileOrigin.y) & -stampHeight),
          lastX(std::min<int>(triangle.x.lastPixel, tileOrigin.x + tileSide - 1)),
          lastY(std::min<int>(triangle.y.lastPixel, tileOrigin.y + tileSide - 1)) {}
};

// Walks the three edge functions over the stamps, row by row.
class EdgeCoverage {
public:
    // The first stamp lies `offset` pixels from where the edges have the values `atStart`.
    EdgeCoverage(const TriangleRecord& triangle, const std::int32_t (&atStart)[3],
                 glm::ivec2 offset) {
        const Int x = laneX() + splatInt(offset.x), y = laneY() + splatInt(offset.y);
        for (int i = 0; i < 3; ++i) {
            const Int perX = splatInt(triangle.x.perPixel[i]),
                      perY = splatInt(triangle.y.perPixel[i]);
            rowStart_[i] = current_[i] = splatInt(atStart[i]) + perX * x + perY * y;
            perStamp_[i] = hn::ShiftLeft<std::countr_zero(unsigned{stampWidth})>(perX);
            perRow_[i] = hn::ShiftLeft<std::countr_zero(unsigned{stampHeight})>(perY);
        }
    }
    Mask nextOutside() {
        const Int anySign = current_[0] | current_[1] | current_[2];
        for (int i = 0; i < 3; ++i) {
            current_[i] = current_[i] + perStamp_[i];
        }
        return hn::RebindMask(floatTag, anySign < splatInt(0));
    }
    void nextRow() {
        for (int i = 0; i < 3; ++i) {
            rowStart_[i] = current_[i] = rowStart_[i] + perRow_[i];
        }
    }

private:
    Int rowStart_[3], current_[3], perStamp_[3], perRow_[3];
};

// Stands in for EdgeCoverage where no edge comes near.
struct FullCoverage {
    static Mask nextOutside() { return hn::MaskFromVec(splat(0)); }
    static void nextRow() {}
};

// What is done with a triangle's depths in one stamp. This is the usual case: the nearest wins.
struct KeepNearest {
    Slot slot;

    void operator()(const Layer& layer, std::ptrdiff_t stamp, Mask outside, Float depth) const {
        const Float before = load(&layer.depths[stamp]);
        const Mask passed = hn::AndNot(outside, depth < before);
        store(select(passed, depth, before), &layer.depths[stamp]);
        store(select(passed, splatInt(slot), load(&layer.waiting[stamp])), &layer.waiting[stamp]);
    }
};

// Any depth state. Where the shader has a say, the depth buffer is left as it is until it has run.
struct KeepPassing {
    Slot slot;
    Compare test;
    bool writes, awaitsShader;

    void operator()(const Layer& layer, std::ptrdiff_t stamp, Mask outside, Float depth) const {
        const Mask passed = hn::AndNot(outside, passes(test, depth, load(&layer.depths[stamp])));
        if (writes || awaitsShader) {
            float* depths = awaitsShader ? &layer.waitingDepths[stamp] : &layer.depths[stamp];
            hn::BlendedStore(depth, passed, floatTag, depths);
        }
        store(select(passed, splatInt(slot), load(&layer.waiting[stamp])), &layer.waiting[stamp]);
    }
};

// A trial run, which changes nothing.
struct FindWaiting {
    bool& isFound;

    void operator()(const Layer& layer, std::ptrdiff_t stamp, Mask outside, Float /*depth*/) const {
        const Mask waits = hn::RebindMask(floatTag, load(&layer.waiting[stamp]) > splatInt(noSlot));
        isFound = isFound || any(hn::AndNot(outside, waits));
    }
};

// `shift` leads from a pixel's centre to the layer's sample. Returns how many are covered.
template <class Coverage, class Action>
RASTER_INLINE int walkStamps(const TriangleRecord& triangle, glm::ivec2 tileOrigin,
                             StampRange range, Coverage coverage, const Layer layer,
                             glm::ivec2 shift, Action action) {
    const Plane depthPlane{splat(triangle.start.depthAtAnchor), splat(triangle.slopes.depthPerX),
                           splat(triangle.slopes.depthPerY)};
    // Offsets are whole numbers below 2²⁴, so stepping them is exact.
    const Float firstOffsetX =
        samplesFrom(range.firstX, laneX()) - splat(triangle.anchor.x - static_cast<float>(shift.x));
    Float offsetY =
        samplesFrom(range.firstY, laneY()) - splat(triangle.anchor.y - static_cast<float>(shift.y));

    std::ptrdiff_t rowFirst = stampAt(range.firstX - tileOrigin.x, range.firstY - tileOrigin.y);
    const std::ptrdiff_t rowSpan = stampAt(range.lastX - range.firstX, 0);
    int covered = 0;
    for (int rows = range.lastY - range.firstY; rows >= 0; rows -= stampHeight) {
        Float offsetX = firstOffsetX;
        std::ptrdiff_t stamp = rowFirst;
        do {
            const Mask outside = coverage.nextOutside();
            action(layer, stamp, outside, evaluate(depthPlane, offsetX, offsetY));
            covered += laneCount - static_cast<int>(hn::CountTrue(floatTag, outside));
            offsetX = offsetX + splat(stampWidth * subpixelsPerPixel);
            stamp += laneCount;
        } while (stamp <= rowFirst + rowSpan);
        coverage.nextRow();
        offsetY = offsetY + splat(stampHeight * subpixelsPerPixel);
        rowFirst += stampAt(0, stampHeight);
    }
    return covered;
}

// Starts the edges anew, in 64 bits: for a large triangle, or a sample off the pixel's centre. They
// change by less than 2³⁰ across a tile, so a start beyond ±2³⁰ can be clamped without changing a
// sign, and then 32 bits are exact.
template <class Action>
HWY_NOINLINE HWY_FLATTEN int rasterizeAnew(const TriangleRecord& triangle, Tile& tile, int sample,
                                           Action action) {
    const StampRange range(triangle, tile.origin);
    const glm::ivec2 shift = sampleOffset(sample, tile.samples);
    const glm::ivec2 first = centreOfPixel({range.firstX, range.firstY}) + shift;
    const glm::ivec2 extent((range.lastX | (stampWidth - 1)) - range.firstX,
                            (range.lastY | (stampHeight - 1)) - range.firstY);
    std::int32_t atStart[3];
    bool coversAll = true;
    glm::ivec2 corner(triangle.anchor.x, triangle.anchor.y);
    for (int i = 0; i < 3; ++i) {
        const glm::ivec2 perPixel(triangle.x.perPixel[i], triangle.y.perPixel[i]);
        const Edge edge{corner, corner + glm::ivec2(perPixel.y, -perPixel.x)};
        corner = edge.to;
        constexpr std::int64_t limit = 1 << 30;
        const std::int64_t biased = edge.valueAt(first) - (edge.ownsTies() ? 0 : 1);
        atStart[i] = static_cast<std::int32_t>(std::clamp(biased >> subpixelBits, -limit, limit));

        // Its box holds many tiles that it misses, and many that it fills.
        const glm::ivec2 change = perPixel * extent;
        if (atStart[i] + std::max(change.x, 0) + std::max(change.y, 0) < 0) {
            return 0;
        }
        coversAll = coversAll && atStart[i] + std::min(change.x, 0) + std::min(change.y, 0) >= 0;
    }
    const Layer& layer = tile.layers[sample];
    return coversAll
               ? walkStamps(triangle, tile.origin, range, FullCoverage(), layer, shift, action)
               : walkStamps(triangle, tile.origin, range, EdgeCoverage(triangle, atStart, {0, 0}),
                            layer, shift, action);
}

// Returns how many samples the triangle covers.
template <class Action>
RASTER_INLINE int rasterize(const TriangleRecord& triangle, Tile& tile, Action action) {
    if (triangle.start.edges[0] == TriangleRecord::tooLarge || tile.samples > 1) {
        int covered = 0;
        for (int sample = 0; sample < tile.samples; ++sample) {
            covered += rasterizeAnew(triangle, tile, sample, action);
        }
        return covered;
    }
    const StampRange range(triangle, tile.origin);
    const glm::ivec2 offset(range.firstX - triangle.x.firstPixel,
                            range.firstY - triangle.y.firstPixel);
    return walkStamps(triangle, tile.origin, range,
                      EdgeCoverage(triangle, triangle.start.edges, offset), tile.layers[0], {0, 0},
                      action);
}
