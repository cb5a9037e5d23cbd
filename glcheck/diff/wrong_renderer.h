// Draws a sample of a frame's pixels as a renderer with some known mistakes would draw them.
#pragma once

#include <map>

#include "glcheck/diff/known_mistakes.h"
#include "raster/trace/frame_inspector.h"

namespace glcheck {

class WrongRenderer {
public:
    // `pixels` are indices into an image's pixels. References to both arguments are kept.
    WrongRenderer(const raster::trace::FrameInspector& inspector,
                  const std::vector<std::size_t>& pixels)
        : inspector_(inspector), pixels_(pixels) {}

    bool canMake(const Mistake& mistake) const {
        return !mistake.onScene || inspector_.scene() != nullptr;
    }

    std::vector<raster::Rgba8> colorsWith(const std::vector<const Mistake*>& made);

private:
    raster::Frame frameWith(const std::vector<const Mistake*>& made);

    const raster::trace::FrameInspector& inspector_;
    const std::vector<std::size_t>& pixels_;
    std::map<raster::Normals, raster::Geometry> geometries_;

    // The last picture is kept, since many mistakes only change its colours or mirror it.
    std::optional<std::vector<const Mistake*>> drawnWith_;
    raster::Image drawn_;
};

}  // namespace glcheck
