#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "glcheck/profile/precision.h"
#include "raster/renderer.h"

namespace glcheck {

// This is thrown when OpenGL 3.3 cannot be used. Its message says why, and what to install.
class Unavailable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

namespace probe {
struct Measurements;
}

// The OpenGL twin of the CPU renderers. It draws the same Frame with OpenGL 3.3 core, on a real GPU
// if there is one, and needs no display. It shares no pipeline code with the CPU renderers. A
// shader written in C++ must come with its GLSL equivalent.
class GlRenderer final : public raster::Renderer {
public:
    // `device` is an index into devices(). With none, the renderer takes the default device. Both
    // throw Unavailable if there is no OpenGL, and raster::Error if there is no such device.
    GlRenderer() : GlRenderer(std::nullopt) {}
    explicit GlRenderer(std::optional<int> device);
    ~GlRenderer() override;

    // Describes each device that offers OpenGL 3.3, with GPUs first. Throws Unavailable.
    static std::vector<std::string> devices();

    // Chooses the device for every later renderer in this process that does not name its own. With
    // none, that is the first one. The number is checked when a renderer is made.
    static void setDefaultDevice(std::optional<int> device);

    void renderInto(const raster::Frame& frame, raster::Image& image) override;

    // Draws the frame and waits for the driver to finish, but reads no pixels back. Benchmarks time
    // this.
    void draw(const raster::Frame& frame);

    // Draws the frame, and also returns what each render pass but the last has left in its buffers
    // (raster/render_pass.h). It is not part of the public interface.
    using PassImages = std::vector<std::shared_ptr<const raster::Texture>>;
    std::vector<PassImages> renderPassByPass(const raster::Frame& frame, raster::Image& image);

    // These return, for example, "llvmpipe (LLVM 15.0.6, 256 bits)" and "4.5 (Core Profile) Mesa
    // 22.3.6".
    const std::string& driverName() const { return driverName_; }
    const std::string& driverVersion() const { return driverVersion_; }

    // Returns the precision that the driver reports. It is not measured.
    const Precision& precision() const { return precision_; }

    // Shuts the drivers down, so that the next renderer's driver starts anew and reads its
    // environment variables again. No EGL context may be in use anywhere in the process.
    static void stopDrivers();

    // What measureProfile() has found so far. It is not part of the public interface.
    std::shared_ptr<probe::Measurements>& measurements() { return measurements_; }

private:
    struct State;
    std::unique_ptr<State> state_;
    std::string driverName_, driverVersion_;
    Precision precision_;
    std::shared_ptr<probe::Measurements> measurements_;
};

}  // namespace glcheck
