// A fast path for lines, points and whatever a geometry shader emits. These have no cluster of
// triangles that the later stages could take as it is, so sixteen of them at a time are made into
// one, with a primitive in each lane. stages/pieces.h is the plain version, which still handles the
// primitives that need clipping. geometry_phase.cpp includes this file.

class LoosePrimitives {
public:
    // Row `r` of the shaded vertex at offset `v` is at rows[v + r * stride].
    LoosePrimitives(const Draw& draw, const RenderPass& pass, const float* rows, int stride)
        : call_(*draw.call),
          program_(*draw.program),
          pass_(pass),
          scale_{viewportOf(call_, pass).size},
          rows_(rows),
          stride_(stride),
          rowCount_(std::min(detail::firstVaryingOutput + program_.varyingCount,
                             4 * draw.slotsPerVertex)) {}

    bool isEmpty() const { return count_ == 0; }
    bool isFull() const { return count_ == capacity; }
    void clear() { count_ = 0; }

    // Takes the offsets of a primitive's three vertices. A line or a point repeats its last one.
    void add(const std::array<int, 3>& vertices) {
        for (int corner = 0; corner < 3; ++corner) {
            offsets_[corner][count_] = vertices[corner];
        }
        ++count_;
    }

    // Fills in a cluster and its vertices, and returns the triangles that stand for a primitive
    // which needs clipping. Corner c of primitive i is vertex c × capacity + i.
    TriangleSet makeCluster(Cluster& cluster, ClusterVertices& vertices) {
        for (std::int32_t* offsets : offsets_) {
            std::fill(offsets + count_, offsets + capacity, offsets[0]);
        }
        if (rasterizedAs(call_) == Primitive::Triangle) {
            return copyTriangles(cluster, vertices);
        }
        const Widened widened = rasterizedAs(call_) == Primitive::Line
                                    ? widenLines(vertices.rows())
                                    : widenPoints(vertices.rows());
        vertices.takeRows(4 * capacity);

        const int turn = call_.frontFace == Winding::CounterClockwise ? 0 : 1;
        TriangleSet clipped = 0;
        std::fill_n(cluster.corners, 2 * capacity, 0);
        for (int i = 0; i < count_; ++i) {
            const auto vertex = [&](int corner) {
                return (corner + (widened.turned >> i & 1) * 2) % 4 * capacity + i;
            };
            for (int half = 0; (widened.drawn >> i & 1) != 0 && half < 2; ++half) {
                cluster.corners[2 * i + half] =
                    packCorners(vertex(0), vertex(half + 1 + turn), vertex(half + 2 - turn), 0);
            }
            clipped |= TriangleSet{~widened.safe >> i & 1} << 2 * i;
        }
        cluster.triangleCount = 2 * count_;
        return clipped;
    }

    // Returns the primitive that one of the cluster's triangles stands for.
    ShadedTriangle primitiveOf(int triangle) const {
        const int number = rasterizedAs(call_) == Primitive::Triangle ? triangle : triangle / 2;
        ShadedTriangle primitive;
        for (int corner = 0; corner < 3; ++corner) {
            primitive[corner] = loadVertex(program_, rows_ + offsets_[corner][number], stride_);
            primitive[corner].layer = pass_.layer.value_or(0);
        }
        completePrimitive(primitive, call_, program_, 0, 0);
        return primitive;
    }

private:
    static constexpr int capacity = maxClusterVertices / 4;

    // Each has a bit for each primitive. One that is turned starts at its third corner.
    struct Widened {
        unsigned safe = 0, drawn = 0, turned = 0;
    };

    struct Positions {
        alignas(64) float rows[4][capacity];

        glm::dvec4 of(int i) const { return {rows[0][i], rows[1][i], rows[2][i], rows[3][i]}; }
    };

    Float rowOf(int row, int corner, int first) const {
        return gather(rows_ + row * stride_, load(&offsets_[corner][first]));
    }

    // Loads one corner of every primitive, and returns those that are sure to need no clipping.
    unsigned loadPositions(int corner, Positions& positions) const {
        unsigned safe = 0;
        for (int first = 0; first < capacity; first += laneCount) {
            const auto row = [&](int number) {
                const Float values = rowOf(number, corner, first);
                store(values, &positions.rows[number][first]);
                return values;
            };
            safe |=
                laneBits(floatTag, needsNoClipping({row(0), row(1), row(2), row(3)}, scale_.size))
                << first;
        }
        return safe;
    }

    RASTER_INLINE static void setPosition(VertexRow* rows, int corner, int i, glm::vec4 position) {
        rows[0].lanes[corner * capacity + i] = position.x;
        rows[1].lanes[corner * capacity + i] = position.y;
        rows[2].lanes[corner * capacity + i] = position.z;
        rows[3].lanes[corner * capacity + i] = position.w;
    }

    TriangleSet copyTriangles(Cluster& cluster, ClusterVertices& vertices) const {
        for (int row = 0; row < rowCount_; ++row) {
            for (int first = 0; first < 3 * capacity; first += laneCount) {
                store(rowOf(row, first / capacity, first % capacity),
                      &vertices.rows()[row].lanes[first]);
            }
        }
        vertices.takeRows(3 * capacity);
        for (int i = 0; i < capacity; ++i) {
            cluster.corners[i] = i < count_ ? packCorners(i, capacity + i, 2 * capacity + i, 0) : 0;
        }
        cluster.triangleCount = count_;
        return vertices.needClipping(cluster);
    }

    template <bool IsMultisampled>
    HWY_NOINLINE HWY_FLATTEN Widened outlineLines(VertexRow* __restrict rows,
                                                  float (*__restrict places)[capacity]) const {
        Positions starts, ends;
        Widened widened{.safe = loadPositions(0, starts) & loadPositions(1, ends)};
        const double width = lineWidthOf(call_, pass_);
        const PixelScale scale = scale_;
        alignas(64) float isDrawn[capacity], isTurned[capacity];
        for (int i = 0; i < capacity; ++i) {
            const LineOutline outline =
                outlineOfLine<IsMultisampled>(starts.of(i), ends.of(i), width, scale);
#pragma GCC unroll 4
            for (int corner = 0; corner < 4; ++corner) {
                setPosition(rows, corner, i, outline.corner(corner));
            }
            // The plain version mixes the ends of the unclipped part, which turns -0 into 0.
            places[0][i] = static_cast<float>(glm::mix(0.0, 1.0, outline.first.place));
            places[1][i] = static_cast<float>(glm::mix(0.0, 1.0, outline.last.place));
            isDrawn[i] = outline.isDrawn ? 1 : 0;
            isTurned[i] = outline.isEndNearerCentre ? 1 : 0;
        }
        for (int first = 0; first < capacity; first += laneCount) {
            widened.drawn |= laneBits(floatTag, load(isDrawn + first) > splat(0)) << first;
            widened.turned |= laneBits(floatTag, load(isTurned + first) > splat(0)) << first;
        }
        widened.drawn &= widened.safe;
        return widened;
    }

    Widened widenLines(VertexRow* rows) const {
        alignas(64) float places[2][capacity];
        const Widened widened = pass_.samples > 1 ? outlineLines<true>(rows, places)
                                                  : outlineLines<false>(rows, places);
        for (int row = detail::firstVaryingOutput; row < rowCount_; ++row) {
            const bool isFlat = row - detail::firstVaryingOutput >= program_.firstFlatVarying;
            for (int first = 0; first < capacity; first += laneCount) {
                const Float start = rowOf(row, 0, first), end = rowOf(row, 1, first);
                for (int corner = 0; corner < 4; ++corner) {
                    const Weights weights{load(&places[endOfLineAt(corner)][first]), splat(0)};
                    store(isFlat ? end : interpolate(start, end - start, end - start, weights),
                          &rows[row].lanes[corner * capacity + first]);
                }
            }
        }
        return widened;
    }

    HWY_NOINLINE HWY_FLATTEN Widened widenPoints(VertexRow* __restrict rows) const {
        Positions centres;
        Widened widened{.safe = loadPositions(0, centres)};
        float sides[capacity];
        for (int i = 0; i < capacity; ++i) {
            const float* vertex = rows_ + offsets_[0][i];
            sides[i] = pointSizeOf(
                program_.writesPointSize ? vertex[program_.pointSizeOutput() * stride_] : 1, call_);
            widened.drawn |= (isBetweenSides(centres.of(i)) ? 1U : 0U) << i;
        }
        widened.drawn &= widened.safe;
        const PixelScale scale = scale_;
        for (int i = 0; i < capacity; ++i) {
#pragma GCC unroll 4
            for (int corner = 0; corner < 4; ++corner) {
                setPosition(rows, corner, i, cornerOfPoint(centres.of(i), sides[i], corner, scale));
            }
        }
        for (int row = detail::firstVaryingOutput; row < rowCount_; ++row) {
            for (int first = 0; first < capacity; first += laneCount) {
                const Float values = rowOf(row, 0, first);
                for (int corner = 0; corner < 4; ++corner) {
                    store(varyingAtCorner(row - detail::firstVaryingOutput, values, corner),
                          &rows[row].lanes[corner * capacity + first]);
                }
            }
        }
        return widened;
    }

    Float varyingAtCorner(int varying, Float atCentre, int corner) const {
        const auto [s, t] = program_.pointCoordVaryings;
        const glm::vec2 place = placeInPoint(corner);
        if (varying == s || varying == t) {
            return splat(varying == s ? place.x : 1 - place.y);
        }
        return atCentre;
    }

    alignas(64) std::int32_t offsets_[3][capacity];
    const DrawCall& call_;
    const detail::Program& program_;
    const RenderPass& pass_;
    PixelScale scale_;
    const float* rows_;
    int stride_, rowCount_, count_ = 0;
};
