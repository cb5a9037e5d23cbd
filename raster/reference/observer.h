// An observer is told what each stage of the reference pipeline has done, as it happens. This is
// how `litness explain` follows a pixel through the real renderer, without a copy of it.
#pragma once

#include <optional>

#include "raster/reference/framebuffer.h"
#include "raster/reference/setup.h"
#include "raster/stages/shader_calls.h"

namespace raster::reference {

// A plain Observer ignores everything.
class Observer {
public:
    virtual ~Observer() = default;

    // The vertex shader and any geometry shader have run, and have given this primitive.
    virtual void onVertices(const ShadedTriangle& /*primitive*/) {}

    // One of the triangles that clipping has left has been set up. If it is culled, or has no area,
    // there is no setup. The arguments live only as long as the call.
    virtual void onPiece(const ShadedTriangle& /*piece*/,
                         const std::optional<TriangleSetup>& /*setup*/) {}

    // The triangle covers a sample, whose depth has not been tested yet.
    virtual void onCovered(Sample /*sample*/, float /*depth*/) {}

    // The stencil test has met the value `stored`, and the framebuffer now holds the new value.
    virtual void onStencilTested(Sample /*sample*/, const StencilFace& /*face*/,
                                 std::uint8_t /*stored*/) {}

    // The fragment shader has run, once for all of a pixel's samples.
    virtual void onShaded(const ShadedFragment& /*fragment*/) {}

    // The sample has passed every test, and the framebuffer now holds its new colour.
    virtual void onWritten(Sample /*sample*/, const DrawCall& /*draw*/,
                           const ShadedFragment& /*fragment*/) {}
};

}  // namespace raster::reference
