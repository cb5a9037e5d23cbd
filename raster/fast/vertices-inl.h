// The vertex stage, with one vertex in each lane. It runs the vertex shader for a cluster, and
// transforms the results to window coordinates. geometry_phase.cpp includes this file.
// A row holds one scalar, such as the normal's x, for every vertex of the cluster.

// Returns the lanes whose vertices are sure to need no clipping. A vertex near a limit counts
// as unsafe, so that the clipper decides.
RASTER_INLINE Mask needsNoClipping(Vec4 clip, Size viewportSize) {
    const glm::vec2 shrink = 1.001f / guardBandNdc(viewportSize);
    const auto inGuardBand = hn::And(hn::Abs(clip.x) * splat(shrink.x) <= clip.w,
                                     hn::Abs(clip.y) * splat(shrink.y) <= clip.w);
    const auto ordinaryW = hn::And(splat(1e-30f) < clip.w, clip.w < splat(1e30f));
    return hn::And(hn::And(inGuardBand, hn::Abs(clip.z) <= clip.w), ordinaryW);
}

class ClusterVertices {
public:
    ClusterVertices(const Draw& draw, const RenderPass& renderPass)
        : draw_(draw),
          program_(*draw.program),
          viewport_(viewportOf(*draw.call, renderPass)),
          clipDistances_(clipDistancesOf(*draw.call)),
          varyingSlots_(draw.slotsPerVertex - 1) {
        // Varyings are copied four at a time, so the last four may include rows that the shader
        // never writes. Those are zeroed here.
        for (int varying = program_.varyingCount; varying < 4 * varyingSlots_; ++varying) {
            outputs_[detail::firstVaryingOutput + varying] = {};
        }
    }

    // Runs the vertex shader, which leaves its outputs in rows().
    void shade(ClusterInputs& inputs, std::size_t cluster, int instance) {
        count_ = wholeVectors(draw_.mesh->clusters()[cluster].vertexCount);
        draw_.stages.vertex(
            {.uniforms = draw_.call->shader.uniforms.get(),
             .inputs = reinterpret_cast<const float*>(inputs.of(cluster, instance, count_)),
             .outputs = outputs_[0].lanes,
             .count = count_,
             .stride = maxClusterVertices});
    }

    VertexRow* rows() { return outputs_; }

    // Takes the first `count` vertices in rows() to window coordinates, and notes which of them may
    // need clipping.
    void takeRows(int count) {
        count_ = wholeVectors(count);
        project();
        for (unsigned left = clipDistances_; left != 0; left &= left - 1) {
            markClipped(outputs_[program_.clipDistanceOutput() + std::countr_zero(left)]);
        }
    }

    // Takes the three vertices of a clipped piece in place of a cluster's vertices.
    void assign(const ShadedTriangle& piece) {
        count_ = wholeVectors(3);
        for (int row = 0; row < detail::firstVaryingOutput + program_.varyingCount; ++row) {
            const auto valueAt = [&](int corner) {
                return row < detail::firstVaryingOutput
                           ? piece[corner].clipPosition[row]
                           : piece[corner].varyings.values[row - detail::firstVaryingOutput];
            };
            store(splat(valueAt(0)), outputs_[row].lanes);
            outputs_[row].lanes[1] = valueAt(1);
            outputs_[row].lanes[2] = valueAt(2);
        }
        project();
    }

    bool metEndlessLoop() const {
        const float* outcomes = outputs_[detail::vertexOutcomeOutput].lanes;
        return program_.vertexMayNotEnd &&
               std::any_of(outcomes, outcomes + count_, [](float outcome) { return outcome > 0; });
    }

    TriangleSet needClipping(const Cluster& cluster) const {
        TriangleSet triangles = 0;
        for (int i = 0; unsafe_ != 0 && i < cluster.triangleCount; ++i) {
            for (int corner = 0; corner < 3; ++corner) {
                triangles |= (unsafe_ >> cornerOf(cluster.corners[i], corner) & 1) << i;
            }
        }
        return triangles;
    }

    // Returns the window position of the vertex that each lane names. Only x and y are filled in.
    WindowVertex onScreen(Int vertices) const {
        return {pickAmong64(window_[0].lanes, vertices), pickAmong64(window_[1].lanes, vertices),
                splat(0), splat(0)};
    }

    // Copies the vertices into the arena for the tile phase, in the layout that Draw (batch.h)
    // describes. Returns their first slot, or noSlot if the arena is full.
    Slot publish(const Arena& arena, Bins& bins, int firstTriangle) const {
        const int header = program_.triangleNumberVarying >= 0 ? slotsPerLine : 0;
        const Slot taken = bins.takeSlots(header + draw_.slotsPerVertex * count_);
        if (taken == noSlot) {
            return noSlot;
        }
        if (header > 0) {
            arena.at<std::int32_t>(taken + header - 1) = firstTriangle;
        }
        const std::ptrdiff_t stride = std::ptrdiff_t{4} * draw_.slotsPerVertex;
        float* to = &arena.at<float>(taken + header);
        for (int first = 0, count = count_; first < count; first += laneCount) {
            scatterVec4(fourRows(window_, first), to, stride);
            for (int row = detail::firstVaryingOutput; row < stride; row += 4) {
                scatterVec4(fourRows(&outputs_[row], first), to + row, stride);
            }
            to += laneCount * stride;
        }
        return taken + header;
    }

    ShadedTriangle shadedTriangle(const Cluster& cluster, int number) const {
        ShadedTriangle triangle;
        for (int i = 0; i < 3; ++i) {
            triangle[i] = loadVertex(
                program_,
                reinterpret_cast<const float*>(outputs_) + cornerOf(cluster.corners[number], i),
                maxClusterVertices);
        }
        completeMeshPrimitive(triangle, *draw_.call, program_, cluster.firstTriangle + number);
        return triangle;
    }

private:
    static int wholeVectors(int count) { return (count + laneCount - 1) & -laneCount; }

    static Vec4 fourRows(const VertexRow* rows, int first) {
        return {load(&rows[0].lanes[first]), load(&rows[1].lanes[first]),
                load(&rows[2].lanes[first]), load(&rows[3].lanes[first])};
    }

    void markClipped(const VertexRow& distances) {
        for (int first = 0; first < count_; first += laneCount) {
            const Float distance = load(&distances.lanes[first]);
            const auto isInside = hn::And(distance >= splat(0), distance < splat(HUGE_VALF));
            unsafe_ |= std::uint64_t{laneBits(floatTag, isInside) ^ allLanes} << first;
        }
    }

    void project() {
        const Viewport viewport = viewport_;
        std::uint64_t unsafe = 0;
        for (int first = 0, count = count_; first < count; first += laneCount) {
            const Vec4 clip = fourRows(outputs_, first);
            const WindowVertex window = toWindow(clip, viewport);
            store(window.x, &window_[0].lanes[first]);
            store(window.y, &window_[1].lanes[first]);
            store(window.depth, &window_[2].lanes[first]);
            store(window.inverseW, &window_[3].lanes[first]);
            unsafe |=
                std::uint64_t{laneBits(floatTag, needsNoClipping(clip, viewport.size)) ^ allLanes}
                << first;
        }
        unsafe_ = unsafe;
    }

    VertexRow outputs_[detail::vertexOutputCount];
    VertexRow window_[4];  // the four members of a WindowVertex
    const Draw& draw_;
    const detail::Program& program_;
    Viewport viewport_;
    unsigned clipDistances_;
    int varyingSlots_;  // A vertex's varyings fill this many slots of the arena, four to a slot.
    int count_ = 0;
    std::uint64_t unsafe_ = 0;  // a bit for each vertex that may need clipping
};
