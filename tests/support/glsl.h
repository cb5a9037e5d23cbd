// Small frames drawn with GLSL, and checks of them on every renderer.
#pragma once

#include "raster/glsl/shader.h"
#include "tests/support/expect.h"
#include "tests/support/renderers.h"

namespace raster::test {

// The fragment shader, as "test.frag", over the whole image.
GlslShader fullScreen(const std::string& fragment);
GlslShader shaderPair(const std::string& vertex, const std::string& fragment,
                      const Warn& warn = {});

// Of the plane from -1 to 1, on blue.
Frame frameWith(const GlslShader& shader, Size size = {8, 8});

// Column and row count from the bottom left, as gl_FragCoord does.
Rgba8 fragmentOf(const Image& image, int x, int y);

class GlslTest : public testing::Test {
protected:
    // The reference's image, once the fast renderer has given the same bytes, and OpenGL, if there
    // is a driver, the same to within `levels`.
    Image drawEverywhere(const Frame& frame, int levels = 0);

    // For what GLSL leaves undefined.
    Image drawOnCpu(const Frame& frame);

    // The body of main() sets `bool ok`, which must come out true in every pixel of an 8×8 image.
    // It has `x` and `y`, the pixel's column and row, so that lanes differ and nothing is folded.
    void expectOk(const std::string& body, const std::string& declarations = "");

private:
    FastRenderers fast_;
    std::unique_ptr<Renderer> gl_;
};

}  // namespace raster::test
