// Is told what each stage of the reference pipeline has done, in the order in which they do it.
// This is how raster/trace/ watches the real renderer, and needs no copy of it.
#pragma once

#include <optional>

#include "raster/reference/framebuffer.h"
#include "raster/reference/setup.h"
#include "raster/reference/shade.h"

namespace raster::reference {

class Observer {
public:
    virtual ~Observer() = default;

    virtual void onVertices(const ShadedTriangle& /*primitive*/) {}
    // A piece that is culled, or has no area, has no setup.
    virtual void onPiece(const ShadedTriangle& /*piece*/,
                         const std::optional<TriangleSetup>& /*setup*/) {}
    virtual void onCovered(Sample /*sample*/, float /*depth*/) {}
    virtual void onShaded(const ShadedFragment& /*fragment*/) {}
    virtual void onWritten(Sample /*sample*/, const DrawCall& /*draw*/,
                           const ShadedFragment& /*fragment*/) {}
};

}  // namespace raster::reference
