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

    // If the scene cannot be drawn, the last good picture stays, with the message over it.
    void paint(const Controls& controls, Window& window);

    // For a scene that has been loaded again, or that could not be.
    void replaceScene(LoadedScene loaded);
    void showError(const std::string& message);

    bool isAnimated() const;

    // For turning the geometry about the screen's axes.
    glm::dmat3 eyeToWorld(const raster::CameraMove& move) const;

private:
    // An image in the window.
    struct Pane {
        raster::Image image;
        std::vector<std::string> captions;
    };

    void drawPanes(const Controls& controls, raster::Size size);
    raster::Frame frameFor(const Controls& controls, raster::Size size);

    // Each returns its caption, with the time that it took.
    std::string drawOnCpu(const raster::Frame& frame);
    std::string drawInOpenGl(const raster::Frame& frame);

    bool hasOpenGl();

    raster::Scene asLoaded_;
    raster::Scene scene_;
    raster::Geometry geometry_;
    std::optional<raster::Normals> normals_;  // what `geometry_` was prepared with

    raster::FastRenderer cpu_;
    std::unique_ptr<glcheck::GlRenderer> gl_;  // opened when it is first asked for
    bool hasTriedOpenGl_ = false;
    raster::Image cpuImage_, glImage_;
    std::vector<Pane> panes_;  // the last good picture
    std::string error_;
    bool isDrawable_ = true;
};

}  // namespace litness
