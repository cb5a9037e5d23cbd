// The geometry shader (OpenGL 3.3 core, 2.12). In: one primitive's shaded vertices. Out: any number
// of new primitives, which the shader emits as points, or as strips of lines or triangles. Both CPU
// renderers use this file, with one input primitive in each lane.
#pragma once

#include <optional>

#include "raster/stages/assembly.h"

namespace raster {

// Each thread has memory for one run, so a thread must be done with one before it makes another.
class GeometryRun {
public:
    static constexpr int maxLanes = 16;

    // Runs the vertex and the geometry shader for `count` of the draw's primitives, from `first`
    // on. `stages` are the shader's. Compiled stages need whole vectors, so if `count` is more than
    // 1 or `fillsVectors` is set, maxLanes lanes run.
    GeometryRun(const DrawCall& draw, const Shader& shader, const detail::Stages& stages,
                std::size_t first, int count, bool fillsVectors);

    // Returns the error to report if either shader did not end. The outputs then mean nothing.
    bool hasEndlessLoop() const { return endlessLine_ > 0; }
    Error endlessLoopError() const;

    // Calls `visit` with each primitive that the shader emitted in one lane, in order.
    template <class Visit>
    void forEachPrimitive(int lane, Visit visit) const {
        for (int last = 0; last < emittedCountOf(lane); ++last) {
            if (const std::optional<ShadedTriangle> primitive = primitiveEndingAt(last, lane)) {
                visit(*primitive);
            }
        }
    }

private:
    void shadeVertices(const Shader& shader, const detail::Stages& stages, std::size_t first,
                       int count, float* inputs);
    void noteOutcomes(const float* outcomes);
    int emittedCountOf(int lane) const;
    std::optional<ShadedTriangle> primitiveEndingAt(int last, int lane) const;

    const DrawCall& draw_;
    const detail::Program& program_;
    const detail::GeometryLayout& layout_;
    int lanes_;
    float* outputs_;
    int endlessLine_ = 0;
    bool isInVertexShader_ = true;
};

}  // namespace raster
