#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "glcheck/precision.h"
#include "raster/renderer.h"

namespace glcheck {

// There is no OpenGL 3.3 to be had. The message says why, and what to install.
class Unavailable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// The twin: draws a Frame with OpenGL 3.3 core, on a real GPU if there is one, with no display.
// It shares no pipeline code with the CPU renderers. Every shader must bring its GLSL.
class GlRenderer final : public raster::Renderer {
public:
    // Throws Unavailable.
    GlRenderer();
    ~GlRenderer() override;

    void renderInto(const raster::Frame& frame, raster::Image& image) override;

    // Draws and waits for the driver to finish, but reads nothing back: what a benchmark times.
    void draw(const raster::Frame& frame);

    // Such as "llvmpipe (LLVM 15.0.6, 256 bits)" and "4.5 (Core Profile) Mesa 22.3.6".
    const std::string& driverName() const { return driverName_; }
    const std::string& driverVersion() const { return driverVersion_; }

    // As the driver states it.
    const Precision& precision() const { return precision_; }

    // So that the next renderer's driver starts anew, and reads its environment variables again.
    // No EGL context may be in use anywhere in the process.
    static void stopDrivers();

private:
    struct State;
    std::unique_ptr<State> state_;
    std::string driverName_, driverVersion_;
    Precision precision_;
};

}  // namespace glcheck
