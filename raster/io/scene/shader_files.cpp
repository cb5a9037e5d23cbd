#include "raster/io/scene/shader_files.h"

#include <fmt/core.h>

#include <map>

#include "raster/error.h"
#include "raster/io/common/file_finder.h"
#include "raster/io/common/files.h"

namespace raster {
namespace {

namespace fs = std::filesystem;

const std::map<std::string, std::string> stageOfExtension{{".frag", "fragment"},
                                                          {".fs", "fragment"},
                                                          {".fsh", "fragment"},
                                                          {".vert", "vertex"},
                                                          {".vs", "vertex"},
                                                          {".vsh", "vertex"},
                                                          {".geom", "geometry"},
                                                          {".gs", "geometry"},
                                                          {".gsh", "geometry"},
                                                          {".comp", "compute"},
                                                          {".tesc", "tessellation control"},
                                                          {".tese", "tessellation evaluation"}};

// Looks for a shader of the stage under each of that stage's extensions.
std::optional<fs::path> shaderFileIn(const fs::path& folder, const std::string& stem,
                                     std::string_view stage, const std::string& suffix) {
    FileFinder finder;
    for (const auto& [extension, stageOfIt] : stageOfExtension) {
        if (stageOfIt != stage) {
            continue;
        }
        if (auto found = finder.find(folder, fmt::format("{}{}{}", stem, extension, suffix))) {
            return found;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<ShaderPaths> shaderPathsOf(const fs::path& input) {
    if (extensionOf(input) == ".json") {
        return ShaderPaths{std::nullopt, input};
    }
    // The stage may stand before ".glsl", as in toon.vert.glsl.
    const std::string suffix = extensionOf(input) == ".glsl" ? ".glsl" : "";
    const fs::path name = suffix.empty() ? input.filename() : input.stem();
    const auto known = stageOfExtension.find(extensionOf(name));
    if (known == stageOfExtension.end() && suffix.empty()) {
        return std::nullopt;
    }
    const bool isKnown = known != stageOfExtension.end();
    const std::string stage = isKnown ? known->second : "fragment";
    const std::string stem = (isKnown ? name.stem() : name).string();
    if (stage != "vertex" && stage != "geometry" && stage != "fragment") {
        throw Error(fmt::format(
            "{}: this is a {} shader; Litness runs vertex, geometry and fragment shaders only",
            input.string(), stage));
    }
    const auto fileOf = [&](std::string_view wanted) {
        return wanted == stage
                   ? input
                   : shaderFileIn(input.parent_path(), stem, wanted, isKnown ? suffix : "");
    };
    const std::optional<fs::path> vertex = fileOf("vertex"), fragment = fileOf("fragment");
    if (!fragment || (!vertex && stage == "geometry")) {
        throw Error(fmt::format("{}: a {} shader needs a {} shader; put {}.{} beside it",
                                input.string(), stage, fragment ? "vertex" : "fragment", stem,
                                fragment ? "vert" : "frag"));
    }
    return ShaderPaths{vertex, *fragment, vertex ? fileOf("geometry") : std::nullopt};
}

}  // namespace raster
