// The vertex stage, a vertex to a lane. In: a cluster. Out: its vertices shaded and in window
// coordinates, laid out for triangles to pick from. Part of geometry.cpp.

class ClusterVertices {
public:
    // Three places after the cluster's own hold the corners of a clipped piece.
    static constexpr int firstSpare = maxClusterVertices;

    explicit ClusterVertices(const Draw& draw)
        : draw_(draw),
          inputCount_(draw.program->inputCount),
          varyingCount_(draw.program->varyingCount) {
        const auto defaults = std::bit_cast<std::array<float, detail::vertexInputCount>>(Vertex{});
        for (int row = 0; row < inputCount_; ++row) {
            std::ranges::fill(inputs_[row].lanes, defaults[row]);
        }
        // Varyings move in fours, so the last group may hold rows that the shader never writes.
        for (int varying = draw.program->varyingCount; varying % 4 != 0; ++varying) {
            outputs_[detail::firstVaryingOutput + varying] = {};
        }
    }

    void shade(std::size_t cluster, Size imageSize) {
        const int vertexCount = draw_.mesh->clusters()[cluster].vertexCount;
        const int count = (vertexCount + laneCount - 1) / laneCount * laneCount;
        const VertexRow* row = draw_.mesh->rowsOf(cluster);
        const bool isLast = cluster + 1 == draw_.mesh->clusters().size();
        const std::size_t toNextCluster = isLast ? 0 : draw_.mesh->inputs().size();
        for (const int input : draw_.mesh->inputs()) {
            for (int first = 0; input < inputCount_ && first < count; first += laneCount) {
                store(load(&row->lanes[first]), &inputs_[input].lanes[first]);
                hwy::Prefetch(&row[toNextCluster].lanes[first]);
            }
            ++row;
        }
        draw_.stages.vertex({.uniforms = draw_.call->shader.uniforms.get(),
                             .inputs = inputs_[0].lanes,
                             .outputs = outputs_[0].lanes,
                             .count = count,
                             .stride = maxClusterVertices});

        for (int first = 0; first < count; first += laneCount) {
            const Vec4 clip = outputQuad(0, first);
            const WindowVertex window = toWindow(clip, imageSize);
            const Float inverseW = hn::IfThenElseZero(isSafe(clip, imageSize), window.inverseW);
            scatterQuads({window.x, window.y, window.depth, inverseW},
                         [&](int lane) { return &window_[first + lane]; });
            for (int quad = 0; quad < quadsFor(varyingCount_); ++quad) {
                scatterQuads(outputQuad(detail::firstVaryingOutput + 4 * quad, first),
                             [&](int lane) { return &varyings_[quad][first + lane]; });
            }
        }
    }

    bool metEndlessLoop(int vertexCount) const {
        const float* outcomes = outputs_[detail::vertexOutcomeOutput].lanes;
        return draw_.program->vertexMayNotEnd &&
               std::any_of(outcomes, outcomes + vertexCount,
                           [](float outcome) { return outcome > 0; });
    }

    // A WindowVertex. Its inverseW is 0 if its triangles must go to the clipper.
    const Quad& window(int vertex) const { return window_[vertex]; }
    const Quad& varyings(int quad, int vertex) const { return varyings_[quad][vertex]; }

    reference::ShadedTriangle shadedTriangle(const std::uint8_t (&corners)[3]) const {
        reference::ShadedTriangle triangle;
        for (int i = 0; i < 3; ++i) {
            const auto output = [&](int row) { return outputs_[row].lanes[corners[i]]; };
            triangle[i].clipPosition = {output(0), output(1), output(2), output(3)};
            triangle[i].varyings.count = varyingCount_;
            triangle[i].varyings.firstFlat = draw_.program->firstFlatVarying;
            for (int varying = 0; varying < varyingCount_; ++varying) {
                triangle[i].varyings.values[varying] = output(detail::firstVaryingOutput + varying);
            }
        }
        return triangle;
    }

    void setSpares(const reference::ShadedTriangle& piece, Size imageSize) {
        for (int i = 0; i < 3; ++i) {
            window_[firstSpare + i] = std::bit_cast<Quad>(
                math::toWindow(math::fromGlm(piece[i].clipPosition), imageSize));
            for (int varying = 0; varying < 4 * quadsFor(varyingCount_); ++varying) {
                varyings_[varying / 4][firstSpare + i].values[varying % 4] =
                    varying < varyingCount_ ? piece[i].varyings.values[varying] : 0;
            }
        }
    }

private:
    // True only where the clipper is sure to change nothing. Near the limits it gets to decide.
    static Mask isSafe(Vec4 clip, Size imageSize) {
        const glm::vec2 shrink = 1.001f / guardBandNdc(imageSize);
        const auto inGuardBand = hn::And(hn::Abs(clip.x) * splat(shrink.x) <= clip.w,
                                         hn::Abs(clip.y) * splat(shrink.y) <= clip.w);
        const auto ordinaryW = hn::And(splat(1e-30f) < clip.w, clip.w < splat(1e30f));
        return hn::And(hn::And(inGuardBand, hn::Abs(clip.z) <= clip.w), ordinaryW);
    }

    Vec4 outputQuad(int row, int first) const {
        return {load(&outputs_[row].lanes[first]), load(&outputs_[row + 1].lanes[first]),
                load(&outputs_[row + 2].lanes[first]), load(&outputs_[row + 3].lanes[first])};
    }

    VertexRow inputs_[detail::vertexInputCount];
    VertexRow outputs_[detail::vertexOutputCount];
    Quad window_[firstSpare + 3];
    Quad varyings_[quadsFor(maxVaryings)][firstSpare + 3];
    const Draw& draw_;
    int inputCount_, varyingCount_;
};
