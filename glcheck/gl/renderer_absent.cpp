// Takes the place of renderer.cpp when the project is built with -DLITNESS_GL=OFF.
#include "glcheck/gl/renderer.h"

namespace glcheck {
namespace {

[[noreturn]] void refuse() {
    throw Unavailable(
        "this Litness was built without OpenGL; install libepoxy-dev, libegl1, libegl-mesa0, "
        "libopengl0 and libgl1-mesa-dri (their names on Debian), and build with -DLITNESS_GL=ON");
}

}  // namespace

struct GlRenderer::State {};

GlRenderer::GlRenderer(std::optional<int> /*device*/) {
    refuse();
}

GlRenderer::~GlRenderer() = default;

void GlRenderer::renderInto(const raster::Frame& frame, raster::Image& /*image*/) {
    draw(frame);
}

std::vector<std::string> GlRenderer::devices() {
    refuse();
}

void GlRenderer::setDefaultDevice(std::optional<int> /*device*/) {}

void GlRenderer::stopDrivers() {}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the header serves both builds.
std::vector<GlRenderer::PassImages> GlRenderer::renderPassByPass(const raster::Frame& /*frame*/,
                                                                 raster::Image& /*image*/) {
    refuse();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the header serves both builds.
void GlRenderer::draw(const raster::Frame& /*frame*/) {
    refuse();
}

}  // namespace glcheck
