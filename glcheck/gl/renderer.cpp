#include "glcheck/gl/renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <optional>

#include "glcheck/gl/egl_context.h"
#include "glcheck/gl/pass_drawer.h"
#include "raster/error.h"

namespace glcheck {
namespace {

std::atomic<int> defaultDevice = 0;

// Opens a device through EGL. If EGL has no device at all, the fallback counts as device 0.
std::unique_ptr<Context> openContext(int device) {
    if (std::unique_ptr<Context> context = openEglContext(device)) {
        return context;
    }
    const int count = eglDeviceCount();
    if (count == 0) {
        std::unique_ptr<Context> fallback =
            openFallbackContext != nullptr ? openFallbackContext() : nullptr;
        if (fallback == nullptr) {
            throw Unavailable(
                "OpenGL 3.3 is not available: no installed driver offers it; install your GPU's "
                "driver, or Mesa (on Debian: apt install libegl1 libegl-mesa0 libopengl0 "
                "libgl1-mesa-dri)");
        }
        if (device == 0) {
            return fallback;
        }
    }
    throw raster::Error(
        fmt::format("there is no OpenGL device {}; use {}, as listed by litness probe --list",
                    device, count <= 1 ? "0, the only one" : fmt::format("0 to {}", count - 1)));
}

// Throws if OpenGL has recorded an error. A driver may have several waiting, so we read them all,
// or the next frame would be blamed for the rest.
void checkErrors() {
    const GLenum error = glGetError();
    for (GLenum next = error; next != GL_NO_ERROR && next != GL_CONTEXT_LOST;) {
        next = glGetError();
    }
    if (error == GL_OUT_OF_MEMORY) {
        throw raster::Error(
            "the OpenGL driver ran out of memory; try a smaller image, mesh or texture");
    }
    if (error != GL_NO_ERROR) {
        throw raster::Error(fmt::format("the OpenGL driver failed with error {:#x}", error));
    }
}

// Draws every render pass of the frame, and returns the texture that holds the image. `afterPass`
// is called after each pass but the last.
template <class AfterPass>
const GlTexture& submit(const raster::Frame& frame, PassDrawer& drawer, AfterPass afterPass) {
    const std::vector<raster::RenderPass> passes = raster::renderPassesOf(frame);
    drawer.startFrame();
    for (const raster::RenderPass& pass : passes) {
        drawer.draw(pass);
        if (pass.source != nullptr) {
            afterPass(pass);
        }
    }
    const GlTexture& image = drawer.resolvedColorsOf(passes.back());
    glFinish();
    checkErrors();
    return image;
}

void ignorePass(const raster::RenderPass& /*pass*/) {}

void readImage(const GlTexture& texture, raster::Image& image) {
    image.resize(texture.layout().size);
    readPixels(texture, 0, 0, image.size, image.pixels.data());
    checkErrors();
    // OpenGL's first row is the bottom one.
    const auto [width, height] = image.size;
    for (int row = 0; row < height / 2; ++row) {
        std::swap_ranges(&image.at(0, row), &image.at(0, row) + width,
                         &image.at(0, height - 1 - row));
    }
}

}  // namespace

struct GlRenderer::State {
    explicit State(int device) : context(openContext(device)) {}

    std::unique_ptr<Context> context;
    std::unique_ptr<PassDrawer> drawer = std::make_unique<PassDrawer>();
};

GlRenderer::GlRenderer(std::optional<int> device)
    : state_(std::make_unique<State>(device.value_or(defaultDevice))) {
    const Context::Current current(*state_->context);
    driverName_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    driverVersion_ = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    glGetIntegerv(GL_SUBPIXEL_BITS, &precision_.subpixelBits);
}

GlRenderer::~GlRenderer() {
    try {
        const Context::Current current(*state_->context);
        state_->drawer.reset();
    } catch (const Unavailable&) {
        // Our context could not be made current, so deleting our objects now would delete those of
        // another context. The driver frees them anyway when our context is destroyed.
        [[maybe_unused]] const PassDrawer* abandoned = state_->drawer.release();
    }
}

std::vector<std::string> GlRenderer::devices() {
    std::vector<std::string> descriptions;
    // If EGL has no device, opening device 0 either finds the fallback or throws the reason.
    const int count = std::max(1, eglDeviceCount());
    for (int device = 0; device < count; ++device) {
        const GlRenderer renderer(device);
        descriptions.push_back(
            fmt::format("{}, OpenGL {}", renderer.driverName(), renderer.driverVersion()));
    }
    return descriptions;
}

void GlRenderer::setDefaultDevice(std::optional<int> device) {
    defaultDevice = device.value_or(0);
}

void GlRenderer::draw(const raster::Frame& frame) {
    const Context::Current current(*state_->context);
    submit(frame, *state_->drawer, ignorePass);
}

void GlRenderer::renderInto(const raster::Frame& frame, raster::Image& image) {
    const Context::Current current(*state_->context);
    readImage(submit(frame, *state_->drawer, ignorePass), image);
}

std::vector<GlRenderer::PassImages> GlRenderer::renderPassByPass(const raster::Frame& frame,
                                                                 raster::Image& image) {
    const Context::Current current(*state_->context);
    std::vector<PassImages> results;
    const auto readBuffers = [&](const raster::RenderPass& pass) {
        PassImages& images = results.emplace_back();
        pass.forEachBuffer([&](const raster::PassBuffer& buffer, int /*index*/) {
            images.push_back(buffer.texture ? state_->drawer->readBack(buffer) : nullptr);
        });
    };
    readImage(submit(frame, *state_->drawer, readBuffers), image);
    return results;
}

}  // namespace glcheck
