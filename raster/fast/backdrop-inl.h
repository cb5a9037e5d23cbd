// Hierarchical depth. A triangle that covers a whole tile, such as a wall or the sky, is compared
// with the least and greatest depth in the tile. If it lies behind them it is dropped. If it lies
// in front it becomes the tile's backdrop: all before it is forgotten, and its own depths are
// written only if something comes to need them. Part of tile.cpp.

// Rounding keeps the order of numbers, so a plane's extremes are at the corners to the last bit.
// Nothing is known where one of them is not finite.
template <int Samples>
std::optional<DepthRange> depthRangeOf(const TriangleGroup& group, int lane) {
    const Plane& lanes = group.planes.depth;
    const math::Plane plane{laneOf(lanes.atAnchor, lane), laneOf(lanes.perX, lane),
                            laneOf(lanes.perY, lane)};
    const auto extreme = [&](float sign) {
        const auto offset = [&](float slope, const Float& anchor) {
            constexpr int reach = sampleReachOf(Samples);
            const float side =
                sign * slope > 0 ? (tileSide - 1) * subpixelsPerPixel + reach : -reach;
            return side - laneOf(anchor, lane);
        };
        return math::evaluate(plane, offset(plane.perX, group.anchorX),
                              offset(plane.perY, group.anchorY));
    };
    const DepthRange range{extreme(-1), extreme(1)};
    return std::isfinite(range.greatest - range.least) ? std::optional(range) : std::nullopt;
}

// Depth tests for a backdrop, which is known to pass.
struct KeepNoDepth {
    unsigned operator()(Int /*outside*/, Float /*depth*/, float* /*stored*/) const {
        return allLanes;
    }
};
struct KeepEveryDepth {
    unsigned operator()(Int /*outside*/, Float depth, float* stored) const {
        store(depth, stored);
        return allLanes;
    }
};

class Backdrop {
public:
    struct Triangle {
        const Draw* draw;
        int number;  // as in a patch
    };
    std::optional<Triangle> undrawn;

    explicit Backdrop(DepthRange tile) : tile_(tile) {}

    DepthRange range() const { return tile_; }
    bool hides(DepthRange triangle) const { return triangle.least >= tile_.greatest; }
    bool isHiddenBy(DepthRange triangle) const { return triangle.greatest < tile_.least; }

    void replace(Triangle triangle, DepthRange range) {
        undrawn = triangle;
        tile_ = range;
    }

    // For any other triangle. Where the nearest wins, depths can only come closer.
    void forgetLeastDepth() { tile_.least = -infinity; }
    void forgetDepths() { tile_ = {-infinity, infinity}; }

private:
    static constexpr float infinity = std::numeric_limits<float>::infinity();

    DepthRange tile_;
};
