#include "glcheck/probe/needs.h"

#include <algorithm>
#include <map>

#include "raster/base/text.h"
#include "raster/glsl/run/bindings.h"
#include "raster/shader_samplers.h"
#include "raster/stages/draw_state.h"

namespace glcheck::probe {
namespace {

void addNeedsOfGlsl(std::string_view text, Needs& needs) {
    using enum Need;
    static const std::map<std::string_view, Need> functions{{"sin", Sines},
                                                            {"cos", Sines},
                                                            {"tan", Sines},
                                                            {"asin", InverseSines},
                                                            {"acos", InverseSines},
                                                            {"atan", InverseSines},
                                                            {"exp", Exponentials},
                                                            {"exp2", Exponentials},
                                                            {"pow", Exponentials},
                                                            {"log", Exponentials},
                                                            {"log2", Exponentials},
                                                            {"sinh", Exponentials},
                                                            {"cosh", Exponentials},
                                                            {"tanh", Exponentials},
                                                            {"asinh", Exponentials},
                                                            {"acosh", Exponentials},
                                                            {"atanh", Exponentials},
                                                            {"textureGrad", Gradients},
                                                            {"textureGradOffset", Gradients},
                                                            {"textureProjGrad", Gradients},
                                                            {"textureProjGradOffset", Gradients}};
    needs.insert(SpecialValues);
    while (!text.empty()) {
        const std::string_view word(text.begin(),
                                    std::ranges::find_if_not(text, raster::isWordLetter));
        if (const auto found = functions.find(word); found != functions.end()) {
            needs.insert(found->second);
        }
        text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
}

void addNeedsOfTexture(const raster::Texture& texture, Needs& needs) {
    // The other texture probes add to the errors that this one finds.
    needs.insert(Need::LinearTextures);
    if (texture.isCube()) {
        needs.insert(Need::CubeMaps);
    }
    if (texture.format() == raster::Texture::Format::Srgb8) {
        needs.insert(Need::SrgbTextures);
    }
    if (raster::infoOf(texture.format()).isDepth) {
        needs.insert(Need::ShadowMaps);
    }
}

}  // namespace

Needs everyNeed() {
    Needs needs;
    for (int need = 0; need <= static_cast<int>(Need::SpecialValues); ++need) {
        needs.insert(static_cast<Need>(need));
    }
    return needs;
}

Needs needsOf(const raster::Frame& frame) {
    Needs needs;
    std::set<const raster::detail::Program*> programs;
    const auto addDraws = [&](std::span<const raster::DrawCall> draws, int samples) {
        for (const raster::DrawCall& draw : draws) {
            if (raster::rasterizedAs(draw) == raster::Primitive::Line) {
                needs.insert(samples > 1 ? Need::MultisampledLines : Need::Lines);
            } else if (raster::rasterizedAs(draw) == raster::Primitive::Point) {
                needs.insert(Need::Points);
            }
            for (const raster::Sampler& sampler : raster::samplersOf(draw.shader)) {
                addNeedsOfTexture(*sampler.texture, needs);
            }
            const raster::detail::Program& program = *draw.shader.program;
            if (program.linked && programs.insert(&program).second) {
                addNeedsOfGlsl(program.glsl->vertex, needs);
                addNeedsOfGlsl(program.glsl->geometry, needs);
                addNeedsOfGlsl(program.glsl->fragment, needs);
            }
        }
    };
    for (const raster::RenderPass& pass : raster::renderPassesOf(frame)) {
        addDraws(pass.draws, pass.samples);
        if (pass.samples > 1) {
            needs.insert(Need::SamplePositions);
        }
    }
    if (needs.contains(Need::Gradients) && needs.contains(Need::CubeMaps)) {
        needs.insert(Need::CubeGradients);
    }
    return needs;
}

}  // namespace glcheck::probe
