// Tells a shader's stage from its file name, and finds the other stages' files beside it.
#pragma once

#include <filesystem>
#include <optional>

namespace raster {

struct ShaderPaths {
    std::optional<std::filesystem::path> vertex;
    std::filesystem::path fragment;
    std::optional<std::filesystem::path> geometry{};
};

// Returns the shaders with which a file belongs. For toon.frag, those are the file itself, and
// toon.vert and toon.geom if they lie beside it. A Shadertoy's JSON counts as a fragment shader.
// Returns nothing if the file is not a shader. Throws Error for a stage that Litness does not run,
// and for a stage that lacks the others that it needs.
std::optional<ShaderPaths> shaderPathsOf(const std::filesystem::path& input);

}  // namespace raster
