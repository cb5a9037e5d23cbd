// The stencil test (OpenGL 3.3 core, 4.1.4). Beside its depth, each sample has an 8-bit number that
// draws can mark and test. One draw can thus cut out the shape in which another may appear, as for
// an outline, a mirror or a shadow volume.
#pragma once

#include <algorithm>
#include <cstdint>

#include "raster/reference/depth_test.h"
#include "raster/render_state.h"

namespace raster::reference {

inline bool passesStencilTest(const StencilFace& face, std::uint8_t stored) {
    return passesDepthTest(face.test, face.reference & face.readMask, stored & face.readMask);
}

inline int resultOf(StencilOp op, std::uint8_t stored, std::uint8_t reference) {
    switch (op) {
            // clang-format off
        case StencilOp::Zero:          return 0;
        case StencilOp::Replace:       return reference;
        case StencilOp::Increment:     return std::min(stored + 1, 255);
        case StencilOp::Decrement:     return std::max(stored - 1, 0);
        case StencilOp::Invert:        return ~stored;
        case StencilOp::IncrementWrap: return stored + 1;
        case StencilOp::DecrementWrap: return stored - 1;
        case StencilOp::Keep:          break;
            // clang-format on
    }
    return stored;
}

// Returns the sample's new stencil value, which may change even if a test fails.
inline std::uint8_t stencilAfter(const StencilFace& face, std::uint8_t stored, bool passesDepth) {
    const StencilOp op = !passesStencilTest(face, stored) ? face.onFail
                         : passesDepth                    ? face.onPass
                                                          : face.onDepthFail;
    return (resultOf(op, stored, face.reference) & face.writeMask) | (stored & ~face.writeMask);
}

}  // namespace raster::reference
