// Coverage and the depth test, a stamp at a time. In: a triangle and a tile. Out: the triangle's
// depth and its number, in the pixels where it is the nearest so far. Nothing is shaded yet.
// Compare reference/coverage.h. Part of tile.cpp.

// An edge function that steps by pixels, and is not negative where the edge lets a sample in.
//
// Samples are 256 subpixels apart, so the function changes by multiples of 256, and its low 8 bits
// can be dropped without changing a sign. What is left changes by less than 2³⁰ across a tile, so
// a start beyond ±2³⁰ can be clamped. Then 32 bits are exact.
struct SteppedEdge {
    std::int32_t atStart, perX, perY;

    SteppedEdge(const Edge& edge, glm::ivec2 startSample)
        : perX(static_cast<std::int32_t>(edge.perX())),
          perY(static_cast<std::int32_t>(edge.perY())) {
        // Values are integers, so a bias of -1 turns ">= 0" into "> 0".
        const std::int64_t biased = edge.valueAt(startSample) - (edge.ownsTies() ? 0 : 1);
        constexpr std::int64_t limit = 1 << 30;
        atStart = static_cast<std::int32_t>(std::clamp(biased >> subpixelBits, -limit, limit));
    }

    Int atFirstStamp() const {
        return splatInt(atStart) + laneX() * splatInt(perX) + laneY() * splatInt(perY);
    }

    // Over the pixels from the start to `extent` beyond it.
    std::int32_t least(glm::ivec2 extent) const {
        return atStart + std::min(perX, 0) * extent.x + std::min(perY, 0) * extent.y;
    }
    std::int32_t greatest(glm::ivec2 extent) const {
        return atStart + std::max(perX, 0) * extent.x + std::max(perY, 0) * extent.y;
    }
};

// The stamps of a tile that a triangle's box touches. In pixels from the tile's origin.
struct StampRange {
    glm::ivec2 first, last;
};

using Mask = hn::Mask<hn::ScalableTag<float>>;

// Walks the three edge functions over the stamps, row by row.
class EdgeCoverage {
public:
    explicit EdgeCoverage(const SteppedEdge (&edges)[3]) {
        for (int i = 0; i < 3; ++i) {
            rowStart_[i] = current_[i] = edges[i].atFirstStamp();
            perStamp_[i] = splatInt(edges[i].perX * stampWidth);
            perRow_[i] = splatInt(edges[i].perY * stampHeight);
        }
    }
    Mask nextStamp() {
        const Int anySign = current_[0] | current_[1] | current_[2];
        for (int i = 0; i < 3; ++i) {
            current_[i] = current_[i] + perStamp_[i];
        }
        return hn::RebindMask(floatTag, anySign > splatInt(-1));
    }
    void nextRow() {
        for (int i = 0; i < 3; ++i) {
            rowStart_[i] = current_[i] = rowStart_[i] + perRow_[i];
        }
    }
    static int count(Mask covered) { return static_cast<int>(hn::CountTrue(floatTag, covered)); }

private:
    Int rowStart_[3], current_[3], perStamp_[3], perRow_[3];
};

// Stands in for EdgeCoverage where no edge comes near.
struct FullCoverage {
    static Mask nextStamp() { return hn::FirstN(floatTag, laneCount); }
    static void nextRow() {}
    static int count(Mask /*covered*/) { return laneCount; }
};

template <class Coverage>
RASTER_INLINE int testDepths(const TriangleRecord& triangle, LineNumber number, Tile& tile,
                             StampRange range, Coverage coverage) {
    const Plane depthPlane{splat(triangle.box.depthAtAnchor), splat(triangle.slopes.depthPerX),
                           splat(triangle.slopes.depthPerY)};
    // Offsets are whole numbers below 2²⁴, so stepping them is exact.
    const Float firstOffsetX =
        samplesFrom(tile.origin.x + range.first.x, laneX()) - splat(triangle.anchor.x);
    Float offsetY = samplesFrom(tile.origin.y + range.first.y, laneY()) - splat(triangle.anchor.y);
    int coveredCount = 0;
    for (int y = range.first.y; y <= range.last.y; y += stampHeight) {
        Float offsetX = firstOffsetX;
        for (int x = range.first.x; x <= range.last.x; x += stampWidth) {
            const int stamp = stampAt(x, y);
            const auto covered = coverage.nextStamp();
            const Float depth = evaluate(depthPlane, offsetX, offsetY);
            const Float before = load(&tile.depths.values[stamp]);
            const auto passed = hn::And(covered, depth < before);
            store(hn::IfThenElse(passed, depth, before), &tile.depths.values[stamp]);
            store(hn::IfThenElse(hn::RebindMask(intTag, passed), splatInt(number),
                                 load(&tile.nearest[stamp])),
                  &tile.nearest[stamp]);
            coveredCount += coverage.count(covered);
            offsetX = offsetX + splat(stampWidth * subpixelsPerPixel);
        }
        coverage.nextRow();
        offsetY = offsetY + splat(stampHeight * subpixelsPerPixel);
    }
    return coveredCount;
}

// Returns how many samples the triangle covers.
RASTER_INLINE int rasterize(const TriangleRecord& triangle, LineNumber number, Tile& tile) {
    const StampRange range{
        {std::max(triangle.box.firstX - tile.origin.x, 0) & -stampWidth,
         std::max(triangle.box.firstY - tile.origin.y, 0) & -stampHeight},
        {std::min(triangle.box.lastX - tile.origin.x, tileSide - 1),
         std::min(triangle.box.lastY - tile.origin.y, tileSide - 1)}};
    const glm::ivec2 start(sampleInSubpixels(tile.origin.x + range.first.x),
                           sampleInSubpixels(tile.origin.y + range.first.y));
    const glm::ivec2 a(triangle.anchor.x, triangle.anchor.y);
    const glm::ivec2 b(triangle.corners.bx, triangle.corners.by);
    const glm::ivec2 c(triangle.corners.cx, triangle.corners.cy);
    const SteppedEdge edges[3] = {{{a, b}, start}, {{b, c}, start}, {{c, a}, start}};

    // A big triangle's box holds many tiles that it misses, and many that it fills.
    const glm::ivec2 extent =
        (range.last | glm::ivec2(stampWidth - 1, stampHeight - 1)) - range.first;
    if (extent.x + extent.y >= tileSide) {
        if (std::ranges::any_of(edges, [&](auto& edge) { return edge.greatest(extent) < 0; })) {
            return 0;
        }
        if (std::ranges::all_of(edges, [&](auto& edge) { return edge.least(extent) >= 0; })) {
            return testDepths(triangle, number, tile, range, FullCoverage());
        }
    }
    return testDepths(triangle, number, tile, range, EdgeCoverage(edges));
}
