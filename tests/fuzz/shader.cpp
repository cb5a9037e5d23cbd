// The bytes are a fragment shader, in any dialect.
#include "raster/glsl/shader.h"

#include "raster/scene/shapes.h"
#include "tests/fuzz/fuzzer.h"

void raster::test::fuzz(std::string_view bytes) {
    static const auto plane = std::make_shared<const Mesh>(planeMesh());
    const GlslShader shader({.fragment = {"a.frag", std::string(bytes)}, .mayFillScreen = true});
    checkRenderersAgree({.size = {3, 2}, .draws = {{plane, shader.shader()}}});
}
