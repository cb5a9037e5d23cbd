// Mistakes are switches that each break one thing in the way that learners' renderers often do.
// `litness diff` tries them in turn on an image that it cannot otherwise explain.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "raster/frame.h"

namespace raster {

struct Mistakes : RasterMistakes {
    bool noRenormalization = false;
    bool normalsByModelMatrix = false;
    bool normalsWithW1 = false;
    bool noMax = false;
    bool noDepthTest = false;
    bool noMipmaps = false;

    bool operator==(const Mistakes&) const = default;

    // Returns the macros that turn on these mistakes in a material's GLSL. The material has an
    // #ifdef branch for each, so a learner who steps through the shader sees the wrong line itself.
    std::vector<std::string_view> materialMacros() const;

    // Applies the mistakes that affect a draw's depth test and samplers rather than its shader's
    // code.
    void applyTo(DrawCall& draw) const;
};

struct MistakeKind {
    std::string_view key;  // in a scene's [mistakes]
    bool Mistakes::* isMade;
    std::string_view meaning, fix;
};

inline constexpr std::array<MistakeKind, 10> mistakeKinds{{
    {"no_renormalization", &Mistakes::noRenormalization, "The interpolated normal is used as it is",
     "Normalize it again in the fragment shader: a blend of unit vectors is shorter than 1."},
    {"affine_interpolation", &Mistakes::affineInterpolation,
     "Varyings are blended by the weights on the screen",
     "Divide each weight by its vertex's w, and then scale the three to add up to 1."},
    {"normals_by_model_matrix", &Mistakes::normalsByModelMatrix,
     "Normals go through the model matrix",
     "Use its inverse transpose, which keeps them perpendicular under an uneven scale."},
    {"normals_with_w1", &Mistakes::normalsWithW1, "Normals are moved like points, with w = 1",
     "Give a direction w = 0, which leaves the translation out."},
    {"no_max", &Mistakes::noMax, "A light behind a surface takes light away",
     "Clamp each light's share with max(0, N·L) before adding it."},
    {"no_fill_rule", &Mistakes::noFillRule, "A sample on a shared edge is drawn by both triangles",
     "Let only left and bottom edges own a sample that lies exactly on them."},
    {"no_edge_pixels", &Mistakes::noEdgePixels,
     "A sample on a shared edge is drawn by neither triangle",
     "Let left and bottom edges own a sample that lies exactly on them."},
    {"no_near_clipping", &Mistakes::noNearClipping, "Triangles are not cut at the near plane",
     "Clip against z >= -w before dividing by w."},
    {"no_depth_test", &Mistakes::noDepthTest, "The triangle that is drawn last wins",
     "Keep a depth for each pixel, clear it only once for the whole image, and draw a fragment "
     "only if it is nearer."},
    {"no_mipmaps", &Mistakes::noMipmaps, "Textures are always read at full size",
     "Make a mip chain, and choose the level by how many texels a pixel spans."},
}};

}  // namespace raster
