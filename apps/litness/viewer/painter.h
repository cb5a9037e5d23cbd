// Draws the scene into the window as the controls ask, with its captions.
#pragma once

#include <memory>
#include <optional>

#include "apps/litness/input.h"
#include "apps/litness/viewer/controls.h"
#include "apps/litness/viewer/window.h"
#include "glcheck/gl/renderer.h"
#include "raster/fast/renderer.h"

namespace litness {

class Painter {
public:
    Painter(LoadedScene loaded, int threads);

    void paint(const Controls& controls, Window& window);

    // For turning the geometry about the screen's axes.
    glm::dmat3 eyeToWorld(const raster::CameraMove& move) const;

private:
    raster::Frame frameFor(const Controls& controls, raster::Size size);

    // Each returns its caption, with the time that it took.
    std::string drawOnCpu(const raster::Frame& frame);
    std::string drawInOpenGl(const raster::Frame& frame);

    bool hasOpenGl();

    const raster::Scene asLoaded_;
    raster::Scene scene_;
    raster::Geometry geometry_;
    std::optional<raster::Normals> normals_;  // what `geometry_` was prepared with

    raster::FastRenderer cpu_;
    std::unique_ptr<glcheck::GlRenderer> gl_;  // opened when it is first asked for
    bool hasTriedOpenGl_ = false;
    raster::Image cpuImage_, glImage_;
};

}  // namespace litness
