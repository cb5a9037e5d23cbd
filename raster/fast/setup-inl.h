// Triangle setup, a triangle to a lane. In: entries of a tile's bin. Out: groups, each a vector of
// triangles with their planes. Compare reference/setup.cpp. Part of tile.cpp.
//
// A triangle is set up anew in each tile that it touches. That costs less than it would to send its
// planes from one core to another.

// Triangles of one draw. A fragment picks its own triangle's values from these lanes.
struct TriangleGroup {
    Float anchorX, anchorY;  // vertex 0, from the centre of the tile's first pixel
    TrianglePlanes planes;
    Float facing;  // positive for the front

    Int vertices[3], quadStride;  // as in BinEntry
    Int number;                   // in the mesh
};

// What only rasterizing needs of a group.
struct Outlines {
    Int x[3], y[3];  // counter-clockwise, and measured as the anchor is
    Span columns, rows;
};

// A cluster leaves any number of triangles in a bin. Here they queue until they fill a vector.
class TriangleQueue {
public:
    int size() const { return end_ - first_; }
    bool isFull() const { return end_ > capacity - maxClusterTriangles - laneCount; }

    void add(const BinEntry& entry) {
        const Int stride = splatInt(entry.quadStride << 3 * cornerBits);
        const Int vertices = splatInt(entry.vertices), firstNumber = splatInt(entry.firstTriangle);
        int end = end_;
        for (TriangleSet left = entry.triangles; left != 0;) {
            const int first = std::countr_zero(left) & -laneCount;
            const unsigned lanes = lanesFrom(left, first);
            left ^= TriangleSet{lanes} << first;
            append(load(entry.corners + first) | stride, lanes, corners_ + end);
            append(firstNumber + hn::Iota(intTag, first), lanes, numbers_ + end);
            hn::StoreU(vertices, intTag, vertices_ + end);
            end += std::popcount(lanes);
        }
        end_ = end;
    }

    // Fills in the group's vertices, and returns the lanes that have a triangle of their own.
    unsigned take(TriangleGroup& group) {
        const int count = std::min(size(), laneCount);
        const Int lanes = hn::Min(hn::Iota(intTag, 0), splatInt(count - 1));
        const Int corners = pick(load(corners_ + first_), lanes);
        const Int vertices = pick(load(vertices_ + first_), lanes);
        const Int vertexMask = splatInt(maxClusterVertices - 1);
        group.vertices[0] = vertices + (corners & vertexMask);
        group.vertices[1] = vertices + (shiftRight<cornerBits>(corners) & vertexMask);
        group.vertices[2] = vertices + (shiftRight<2 * cornerBits>(corners) & vertexMask);
        group.quadStride = shiftRight<3 * cornerBits>(corners);
        group.number = load(numbers_ + first_);
        first_ += count;
        return allLanes >> (laneCount - count);
    }

    // For when less than a vector is left.
    void moveToFront() {
        for (std::int32_t* row : {corners_, vertices_, numbers_}) {
            store(hn::LoadU(intTag, row + first_), row);
        }
        end_ -= std::exchange(first_, 0);
    }

private:
    static constexpr int capacity = 512;

    alignas(64) std::int32_t corners_[capacity];  // with the quad stride above them
    alignas(64) Slot vertices_[capacity];
    alignas(64) std::int32_t numbers_[capacity];
    int first_ = 0, end_ = 0;
};

// Fills in the rest of the group.
template <int Samples>
RASTER_INLINE Outlines setUp(TriangleGroup& group, const Arena& arena, const DrawCall& draw,
                             const DepthState& depth, const Tile<Samples>& tile) {
    const glm::vec2 firstCentre = centreOfPixel(tile.origin);
    const auto vertex = [&](int corner) -> WindowVertex {
        const Vec4 window = gatherQuads(arena, group.vertices[corner]);
        return {window.x - splat(firstCentre.x), window.y - splat(firstCentre.y), window.z,
                window.w};
    };
    const WindowVertex v0 = vertex(0), v1 = vertex(1), v2 = vertex(2);
    const Float area = doubleArea(v0, v1, v2);
    TrianglePlanes planes = planesOf(v0, v1, v2);
    planes.depth = withOffset(planes.depth, depth);
    group.anchorX = v0.x;
    group.anchorY = v0.y;
    group.planes = planes;
    group.facing = area * splat(draw.frontFace == Winding::CounterClockwise ? 1 : -1);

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

// One triangle's depths, for any pixels of the tile.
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
