#include "apps/litness/input.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/glsl/shader.h"

namespace litness {

LoadedScene load(const std::string& input, const Options& options, raster::FilesRead* filesRead) {
    return prepared(raster::loadScene(input, options.settings, printWarning, filesRead));
}

LoadedScene prepared(raster::Scene scene) {
    if (hasGlsl(scene) && !raster::compilesGlslToMachineCode()) {
        printWarning(
            "this Litness was built without the JIT, so it interprets GLSL, which is slower; "
            "install llvm-19-dev and build with -DLITNESS_JIT=ON");
    }
    raster::Geometry geometry = raster::prepareGeometry(scene.objects, printWarning);
    return {std::move(scene), std::move(geometry)};
}

bool hasGlsl(const raster::Scene& scene) {
    return std::ranges::any_of(
        scene.objects, [](const raster::Object& object) { return object.shader != nullptr; });
}

void checkLoopsEnd(const raster::Frame& frame, raster::Renderer& cpu) {
    if (std::ranges::any_of(frame.draws, [](const raster::DrawCall& draw) {
            return draw.shader.program->vertexMayNotEnd || draw.shader.program->fragmentMayNotEnd;
        })) {
        cpu.render(frame);
    }
}

void printWarning(const std::string& message) {
    fmt::print(stderr, "litness: warning: {}\n", message);
}

}  // namespace litness
