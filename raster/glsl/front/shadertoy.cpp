// Turns one pass of a Shadertoy into a whole fragment shader, by adding what the site would add.

#include <fmt/core.h>

#include "raster/glsl/front/dialect.h"
#include "raster/glsl/front/old_names.h"
#include "raster/glsl/front/token_edits.h"

namespace raster::glsl {

void CoreSource::wrapShadertoy(const GlslSources& sources) {
    const auto declare = [&](std::string_view name, std::string_view declaration) {
        if (has(tokens_, name) && !defines(tokens_, name)) {
            preamble_ += fmt::format("{}\n", declaration);
        }
    };
    for (const auto& [name, declaration] : shadertoyUniforms) {
        declare(name, declaration);
    }
    for (const std::string_view channel : shadertoyChannels) {
        declare(channel, fmt::format("uniform sampler{} {};",
                                     std::ranges::count(sources.cubeMaps, channel) > 0  ? "Cube"
                                     : std::ranges::count(sources.volumes, channel) > 0 ? "3D"
                                                                                        : "2D",
                                     channel));
    }
    // As in a browser, the colour starts as zero.
    const std::string_view entry = shadertoyEntryOf(sources);
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        if (tokens_[i].text == entry && wordAt(tokens_, i + 2) == "out") {
            tokens_[i + 2].text = "inout";
        }
    }
    colorOutputs.push_back({fmt::format("{}color", reservedPrefix), 0});
    // A cube map's pass is also given the ray through each texel. The canvas is opaque whatever its
    // alpha, but a buffer keeps all four channels.
    const bool isCube = sources.shadertoyPass == ShadertoyPass::Cube;
    epilogue_ = fmt::format(
        "{3}out vec4 {0}color;\nvoid main() {{ vec4 c = vec4(0); {1}(c, gl_FragCoord.xy{2}); "
        "{0}color = {4}; }}\n",
        reservedPrefix, entry,
        isCube ? fmt::format(", vec3(0), normalize({}texelToRay * vec3(gl_FragCoord.xy, 1))",
                             reservedPrefix)
               : "",
        isCube ? fmt::format("uniform mat3 {}texelToRay = mat3(1);\n", reservedPrefix) : "",
        sources.shadertoyPass == ShadertoyPass::Image ? "vec4(c.rgb, 1)" : "c");
}

}  // namespace raster::glsl
