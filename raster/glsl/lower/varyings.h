// The lowered stages of a program, each with what it needs from the stage before it.
#pragma once

#include <string>
#include <vector>

#include "raster/glsl/front/source.h"
#include "raster/glsl/ir/code.h"
#include "raster/program.h"

namespace raster::glsl {

enum class Interpolation { Smooth, NoPerspective, Flat };

// One scalar that a stage needs from the stage before it.
struct Varying {
    // This stands for the clip position's w, which undoes the perspective correction at a centroid.
    static constexpr std::string_view clipW = "#w";

    std::string variable;  // This is empty in a row that is only padding.
    int scalar = 0;
    Interpolation interpolation = Interpolation::Smooth;
    bool isCentroid = false;
};

struct FragmentStage {
    Code code;
    std::vector<Varying> varyings;  // by input row; those just before the flat ones may be padding
    int firstCentroid = 0, firstFlat = 0;
    bool discards = false, writesDepth = false;
};

struct GeometryStage {
    Code code;
    std::vector<Varying> varyings;  // the rows that follow each input vertex's position
    detail::GeometryLayout layout;
};

struct VertexStage {
    Code code;
    std::vector<detail::VertexInput> inputs;  // by row
};

}  // namespace raster::glsl
