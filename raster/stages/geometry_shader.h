// The geometry shader (OpenGL 3.3 core, 2.12). In: one primitive's shaded vertices. Out: any number
// of new primitives, which the shader emits as points, or as strips of lines or triangles. Both CPU
// renderers use this file, with one input primitive in each lane.
#pragma once

#include <bit>
#include <functional>

#include "raster/stages/assembly.h"

namespace raster {

// Each thread has memory for one run, so a thread must be done with one before it makes another.
class GeometryRun {
public:
    static constexpr int maxLanes = 64;

    // Writes the vertex shader's outputs for one vertex of every primitive, in rows of `lanes`.
    using LoadVertex = std::function<void(int vertex, float* rows, int lanes)>;

    // Runs the vertex and the geometry shader for `count` of the draw's primitives, from `first`
    // on. `stages` are the shader's. Compiled stages need whole vectors, so if `count` is more than
    // 1 or `fillsVectors` is set, a multiple of 16 lanes run. A caller that has already shaded the
    // vertices gives `load`, which then takes the vertex shader's place.
    GeometryRun(const DrawCall& draw, const Shader& shader, const detail::Stages& stages,
                std::size_t first, int count, bool fillsVectors, const LoadVertex& load = {});

    // Returns the error to report if either shader did not end. The outputs then mean nothing.
    bool hasEndlessLoop() const { return endlessLine_ > 0; }
    Error endlessLoopError() const;

    // An emitted primitive. Row `r` of its corner `c` is at outputs()[corners[c] + r * lanes()].
    struct Emitted {
        std::array<int, 3> corners;
        int firstCorner;  // the corner that was emitted first
        int layer;
    };
    const float* outputs() const { return outputs_; }
    int lanes() const { return lanes_; }

    // These call `visit` with each primitive that the shader emitted in one lane, in order. Each
    // vertex completes a primitive with those just before it, if its strip has enough of them.
    template <class Visit>
    void forEachEmitted(int lane, Visit visit) const {
        const int before = static_cast<int>(layout_.output) - 1,
                  toNext = layout_.rowsPerVertex * lanes_;
        int last = detail::firstEmittedOutput * lanes_ + lane;
        for (int left = integerAt(detail::emittedCountOutput * lanes_ + lane); left > 0;
             --left, last += toNext) {
            const int placeInStrip = integerAt(last + toNext - lanes_);
            if (placeInStrip < before) {
                continue;
            }
            const int first = last - before * toNext, second = std::min(first + toNext, last);
            const int layer = integerAt(last + toNext - 2 * lanes_);
            // Every other triangle of a strip has its first two vertices swapped, so that all face
            // one way.
            visit(layout_.output == Primitive::Triangle && placeInStrip % 2 == 1
                      ? Emitted{{second, first, last}, 1, layer}
                      : Emitted{{first, second, last}, 0, layer});
        }
    }
    template <class Visit>
    void forEachPrimitive(int lane, Visit visit) const {
        forEachEmitted(lane, [&](const Emitted& emitted) { visit(loaded(emitted)); });
    }

private:
    void shadeVertex(const Shader& shader, const detail::Stages& stages, std::size_t first,
                     int count, int vertex, float* rows);
    void noteOutcomes(const float* outcomes);
    int integerAt(int index) const { return std::bit_cast<int>(outputs_[index]); }
    ShadedTriangle loaded(const Emitted& emitted) const;

    const DrawCall& draw_;
    const detail::Program& program_;
    const detail::GeometryLayout& layout_;
    int lanes_;
    float* outputs_;
    int endlessLine_ = 0;
    bool isInVertexShader_ = true;
};

}  // namespace raster
