// `litness init` writes a scene file for a shader. Each uniform that Litness does not feed gets a
// value that its name suggests, so that something shows and the user has only to edit the numbers.
#include <fmt/format.h>

#include "apps/litness/commands/commands.h"
#include "apps/litness/common/json.h"
#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/glsl/link.h"
#include "raster/io/common/files.h"
#include "raster/scene/user_shader.h"

namespace litness {
namespace {

namespace fs = std::filesystem;
using raster::GlslUniform;

// The first entry whose word is in a uniform's name gives its value. A vector takes as many of the
// numbers as it needs.
struct Guess {
    std::string_view word;
    std::array<double, 4> numbers;
};

constexpr Guess scalarGuesses[] = {
    {"shininess", {32}}, {"exponent", {32}}, {"power", {32}},    {"quadratic", {0.03}},
    {"linear", {0.09}},  {"outer", {0.82}},  {"cutoff", {0.91}}, {"gamma", {2.2}},
    {"far", {25}},       {"near", {0.1}},    {"ambient", {0.2}}, {"metal", {0}},
    {"rough", {0.5}},    {"height", {0.1}},  {"bias", {0}},      {"offset", {0}},
    {"thresh", {0.5}},   {"start", {2}},     {"end", {6}},       {"weight", {0.2}},
    {"density", {0.2}},  {"mix", {0.5}},     {"radius", {0.5}},  {"", {1}}};

constexpr Guess vectorGuesses[] = {{"texel", {0.001, 0.001, 0, 0}},
                                   {"size", {1280, 720, 1, 1}},
                                   {"res", {1280, 720, 1, 1}},
                                   {"ambient", {0.2, 0.2, 0.2, 1}},
                                   {"specular", {0.5, 0.5, 0.5, 1}},
                                   {"emissi", {0, 0, 0, 1}},
                                   {"offset", {0, 0, 0, 0}},
                                   {"pos", {1.5, 1.5, 3, 1}},
                                   {"direction", {-0.41, -0.41, -0.82, 0}},
                                   {"dir", {0.41, 0.41, 0.82, 0}},
                                   {"light", {1, 1, 1, 1}},
                                   {"col", {1, 0.6, 0.3, 1}},
                                   {"albedo", {1, 0.6, 0.3, 1}},
                                   {"cent", {0.5, 0.5, 0.5, 1}},
                                   {"", {1, 1, 1, 1}}};

// Samplers get their texels inline, so that the scene needs no other file.
std::string textureFor(const GlslUniform& uniform) {
    const auto has = [&](std::string_view word) {
        return uniform.type.find(word) != std::string::npos;
    };
    std::string texels =
        "[1, 0.6, 0.3, 1], [0.9, 0.9, 0.9, 1], [0.9, 0.9, 0.9, 1], [1, 0.6, 0.3, 1]";
    if (has("Shadow") || uniform.type[0] != 's' ||
        raster::lowerCase(uniform.name).find("shadow") != std::string::npos) {
        texels = "1, 1, 1, 1";
    } else if (raster::lowerCase(uniform.name).find("norm") != std::string::npos) {
        texels = fmt::to_string(fmt::join(std::vector<std::string>(4, "[0.5, 0.5, 1, 1]"), ", "));
    }
    return fmt::format(R"({{ values = [{}], {}filter = "nearest" }})",
                       fmt::join(std::vector(has("Cube") ? 6 : 1, texels), ", "),
                       has("1D") || has("Buffer") ? "" : "size = [2, 2], ");
}

std::string elementFor(const GlslUniform& uniform) {
    using enum GlslUniform::Scalar;
    if (uniform.scalar == Texture) {
        return textureFor(uniform);
    }
    // In `light.position`, the member says more than the struct.
    const std::string name = raster::lowerCase(uniform.name.substr(uniform.name.rfind('.') + 1));
    const std::span<const Guess> guesses =
        uniform.rows == 1 ? std::span<const Guess>(scalarGuesses) : vectorGuesses;
    const Guess& guess = *std::ranges::find_if(
        guesses, [&](const Guess& each) { return name.find(each.word) != std::string::npos; });
    std::vector<std::string> numbers;
    numbers.reserve(16);
    for (int i = 0; i < uniform.rows * uniform.columns; ++i) {
        numbers.push_back(uniform.scalar == Bool    ? "false"
                          : uniform.scalar != Float ? "1"
                          : uniform.columns > 1 ? (i / uniform.rows == i % uniform.rows ? "1" : "0")
                                                : fmt::to_string(guess.numbers[i]));
    }
    return numbers.size() == 1 ? numbers[0] : fmt::format("[{}]", fmt::join(numbers, ", "));
}

// TOML's quoted strings have the same escapes as JSON's.
std::string tomlStringOf(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string uniformLinesOf(const raster::UserShader& shader) {
    std::string lines;
    for (const GlslUniform& uniform : shader.unfed().uniforms()) {
        const bool isBare = std::ranges::all_of(uniform.name, raster::isWordLetter);
        const std::string key = isBare ? uniform.name : tomlStringOf(uniform.name),
                          element = elementFor(uniform);
        if (shader.feeds(uniform.name) || uniform.hasInitializer) {
            lines += fmt::format("# {} ({}) is set by {}.\n", uniform.name, uniform.type,
                                 uniform.hasInitializer ? "the shader" : "Litness");
        } else if (uniform.type.ends_with(']') && uniform.scalar == GlslUniform::Scalar::Texture) {
            for (int i = 0; i < uniform.length; ++i) {
                lines += fmt::format("\"{}[{}]\" = {}\n", uniform.name, i, element);
            }
        } else if (uniform.type.ends_with(']')) {
            lines +=
                fmt::format("{} = [{}]  # {}\n", key,
                            fmt::join(std::vector(uniform.length, element), ", "), uniform.type);
        } else {
            lines += fmt::format("{} = {}  # {}\n", key, element, uniform.type);
        }
    }
    return lines;
}

}  // namespace

ExitStatus init(const std::string& shader, std::string output) {
    output = output.empty() ? fs::path(shader).replace_extension(".toml").string() : output;
    raster::FilesRead files;
    const raster::Scene scene =
        raster::loadScene(shader, {}, [](const std::string& /*ofUnsetUniforms*/) {}, &files);
    if (raster::extensionOf(shader) == ".toml" || scene.objects.empty() ||
        !scene.objects[0].shader) {
        throw raster::Error(shader + ": init needs a shader of your own, such as my.frag");
    }
    if (raster::extensionOf(output) != ".toml" || fs::exists(fs::symlink_status(output))) {
        throw raster::Error(fmt::format("{}: {}; name another file with -o", output,
                                        raster::extensionOf(output) != ".toml"
                                            ? "a scene's name must end in .toml"
                                            : "it exists already"));
    }
    const raster::UserShader& user = *scene.objects[0].shader;
    const raster::glsl::Linked& linked = *user.unfed().shader().program->linked;
    std::string text = "version = 1\n\n[[object]]\n";
    text +=
        user.fillsScreen() ? "" : "mesh = \"sphere\"  # or cube, torus, or the path of a model\n";
    for (const auto& [key, file] : {std::pair("vertex", &linked.vertexFile),
                                    {"geometry", &linked.geometryFile},
                                    {"fragment", &linked.fragmentFile}}) {
        if (!file->name.empty() && fs::exists(file->name)) {
            text += fmt::format(
                "{}_shader = {}\n", key,
                tomlStringOf(fs::proximate(file->name, fs::absolute(output).parent_path())));
        }
    }
    text +=
        "\n# To use an image, put its path in place of a sampler's table: name = "
        "\"image.png\"\n[object.uniforms]\n" +
        uniformLinesOf(user);
    raster::writeFile(output, text);
    fmt::print("{0}: a scene for {1}. Open it with: litness view {0}\n", output, shader);
    return Success;
}

}  // namespace litness
