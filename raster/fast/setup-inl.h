// Triangle setup, with one triangle in each lane. It takes the chunks of a tile's bin, and makes
// groups: each is a vector of triangles with their plane equations. reference/setup.cpp is the
// plain version. tile_phase.cpp includes this file.
//
// A triangle is set up again in each tile that it touches. That costs less than sending its planes
// from one core to another.

// Triangles of one draw, with one in each lane. A fragment picks its own triangle's values from
// these vectors.
struct TriangleGroup {
    Float anchorX, anchorY;  // vertex 0, in subpixels from the centre of the tile's first pixel
    TrianglePlanes planes;
    Float facing;  // positive if the triangle is front-facing

    Int clusterVertices, corners;  // as in BinChunk

    template <int Corner>
    RASTER_INLINE Int slotsOf(const Draw& draw) const {
        return clusterVertices + cornersOf<Corner>(corners) * splatInt(draw.slotsPerVertex);
    }
};

// The corners and bounding boxes of a group's triangles. Only the rasterizer needs these, so they
// are not kept with the group.
struct Outlines {
    Int x[3], y[3];  // counter-clockwise, in the same coordinates as the anchor
    Span columns, rows;
};

// A bin's triangles wait in this queue until there are enough to fill a vector. Meanwhile their
// vertices are prefetched.
class TriangleQueue {
public:
    int size() const { return static_cast<int>(end_ - first_); }

    void add(const BinChunk& chunk, const Arena& arena, int slotsPerVertex) {
        if (end_ > capacity - 2 * 16) [[unlikely]] {
            std::copy(vertices_ + first_, vertices_ + end_, vertices_);
            std::copy(corners_ + first_, corners_ + end_, corners_);
            end_ -= std::exchange(first_, 0);
        }
        std::memcpy(vertices_ + end_, chunk.vertices, sizeof chunk.vertices);
        std::memcpy(corners_ + end_, chunk.corners, sizeof chunk.corners);
        end_ += chunk.count;
        for (int i = 0; i < chunk.count; ++i) {
            for (int corner = 0; corner < 3; ++corner) {
                prefetchForReading(&arena.at<float>(
                    chunk.vertices[i] + cornerOf(chunk.corners[i], corner) * slotsPerVertex));
            }
        }
    }

    // Moves up to a vector of triangles into the group, and returns the lanes that they fill. The
    // other lanes repeat the last triangle.
    unsigned take(TriangleGroup& group) {
        const int count = std::min(size(), laneCount);
        const Int lanes = hn::Min(laneNumbers(), splatInt(count - 1));
        group.clusterVertices = pick(hn::LoadU(intTag, vertices_ + first_), lanes);
        group.corners = pick(hn::LoadU(intTag, corners_ + first_), lanes);
        first_ += count;
        return allLanes >> (laneCount - count);
    }

private:
    static constexpr std::size_t capacity = 512;

    alignas(64) Slot vertices_[capacity];
    alignas(64) PackedCorners corners_[capacity];
    std::size_t first_ = 0, end_ = 0;
};

// Computes the anchors, planes and facing of a group that TriangleQueue::take() has filled.
template <int Samples>
RASTER_INLINE Outlines setUp(TriangleGroup& group, const Arena& arena, const Draw& draw,
                             const DepthState& depth, const Tile& tile) {
    const glm::vec2 firstCentre = centreOfPixel(tile.origin);
    const auto vertex = [&](Int slots) -> WindowVertex {
        const Vec4 window = gatherVec4(arena, slots);
        return {window.x - splat(firstCentre.x), window.y - splat(firstCentre.y), window.z,
                window.w};
    };
    const WindowVertex v0 = vertex(group.slotsOf<0>(draw));
    const WindowVertex v1 = vertex(group.slotsOf<1>(draw));
    const WindowVertex v2 = vertex(group.slotsOf<2>(draw));
    const Float area = doubleArea(v0, v1, v2);
    TrianglePlanes planes = planesOf(v0, v1, v2);
    planes.depth = withOffset(planes.depth, depth);
    group.anchorX = v0.x;
    group.anchorY = v0.y;
    group.planes = planes;
    group.facing = area * splat(draw.call->frontFace == Winding::CounterClockwise ? 1 : -1);

    const Mask keepsOrder = area > splat(0);
    const Int ax = toInt(v0.x), ay = toInt(v0.y);
    const Int bx = toInt(select(keepsOrder, v1.x, v2.x)),
              by = toInt(select(keepsOrder, v1.y, v2.y));
    const Int cx = toInt(select(keepsOrder, v2.x, v1.x)),
              cy = toInt(select(keepsOrder, v2.y, v1.y));
    return {{ax, bx, cx},
            {ay, by, cy},
            Span(ax, bx, cx, tile.extent.x, sampleReachOf(Samples)),
            Span(ay, by, cy, tile.extent.y, sampleReachOf(Samples))};
}

// One triangle's depth plane, copied to every lane so that it can be evaluated for a vector of
// pixels.
struct DepthPlane {
    Plane plane;
    Float anchorX, anchorY;

    RASTER_INLINE DepthPlane(const TriangleGroup& group, int lane)
        : plane{splat(laneOf(group.planes.depth.atAnchor, lane)),
                splat(laneOf(group.planes.depth.perX, lane)),
                splat(laneOf(group.planes.depth.perY, lane))},
          anchorX(splat(laneOf(group.anchorX, lane))),
          anchorY(splat(laneOf(group.anchorY, lane))) {}

    template <int Samples>
    RASTER_INLINE Float at(Centres pixels, int sample) const {
        const Float x = pixels.x - anchorX, y = pixels.y - anchorY;
        const glm::vec2 shift = sampleOffset(sample, Samples);
        return Samples == 1 ? evaluate(plane, x, y)
                            : evaluate(plane, x + splat(shift.x), y + splat(shift.y));
    }
};
