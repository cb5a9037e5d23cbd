#include "glcheck/exact/output.h"

#include <algorithm>
#include <glm/common.hpp>

namespace glcheck::exact {
namespace {

using raster::BlendEquation;
using raster::BlendFactor;

// This is table 4.2.
glm::dvec4 factorOf(BlendFactor factor, const BlendColors& colors) {
    const auto& [source, source1, destination, constant] = colors;
    switch (factor) {
        // clang-format off
        using enum BlendFactor;
        case Zero:                     return glm::dvec4(0);
        case One:                      return glm::dvec4(1);
        case SourceColor:              return source;
        case OneMinusSourceColor:      return 1.0 - source;
        case SourceAlpha:              return glm::dvec4(source.a);
        case OneMinusSourceAlpha:      return glm::dvec4(1 - source.a);
        case DestinationColor:         return destination;
        case OneMinusDestinationColor: return 1.0 - destination;
        case DestinationAlpha:         return glm::dvec4(destination.a);
        case OneMinusDestinationAlpha: return glm::dvec4(1 - destination.a);
        case ConstantColor:            return constant;
        case OneMinusConstantColor:    return 1.0 - constant;
        case ConstantAlpha:            return glm::dvec4(constant.a);
        case OneMinusConstantAlpha:    return glm::dvec4(1 - constant.a);
        case Source1Color:             return source1;
        case OneMinusSource1Color:     return 1.0 - source1;
        case Source1Alpha:             return glm::dvec4(source1.a);
        case OneMinusSource1Alpha:     return glm::dvec4(1 - source1.a);
        case SourceAlphaSaturate:      break;
            // clang-format on
    }
    return {glm::dvec3(std::min(source.a, 1 - destination.a)), 1};
}

// This is table 4.1.
glm::dvec4 resultOfFunction(const raster::BlendFunction& function, const BlendColors& colors) {
    if (function.equation == BlendEquation::Min) {
        return glm::min(colors.source, colors.destination);
    }
    if (function.equation == BlendEquation::Max) {
        return glm::max(colors.source, colors.destination);
    }
    const glm::dvec4 source = colors.source * factorOf(function.source, colors),
                     destination = colors.destination * factorOf(function.destination, colors);
    return function.equation == BlendEquation::Add        ? source + destination
           : function.equation == BlendEquation::Subtract ? source - destination
                                                          : destination - source;
}

}  // namespace

bool passesStencilTest(const raster::StencilFace& face, int stored) {
    using raster::Compare;
    const int ours = face.reference & face.readMask, theirs = stored & face.readMask;
    const Compare relation = ours < theirs    ? Compare::Less
                             : ours == theirs ? Compare::Equal
                                              : Compare::Greater;
    return (static_cast<int>(face.test) & static_cast<int>(relation)) != 0;
}

int stencilAfter(raster::StencilOp op, const raster::StencilFace& face, int stored) {
    // These are in the order of StencilOp.
    const std::array<int, 8> results{stored,
                                     0,
                                     face.reference,
                                     std::min(stored + 1, 255),
                                     std::max(stored - 1, 0),
                                     255 - stored,
                                     (stored + 1) % 256,
                                     (stored + 255) % 256};
    return (results.at(static_cast<int>(op)) & face.writeMask) | (stored & ~face.writeMask);
}

std::optional<raster::BlendState> blendingOf(const raster::DrawCall& draw,
                                             const raster::RenderPass& pass, int target) {
    if (raster::infoOf(pass.colorBuffers[target].format).isInteger()) {
        return std::nullopt;
    }
    if (draw.blendState) {
        return (draw.blendState->targets >> target & 1) != 0 ? draw.blendState : std::nullopt;
    }
    using enum BlendFactor;
    switch (draw.blend) {
        case raster::Blend::Alpha:
            return raster::BlendState{{SourceAlpha, OneMinusSourceAlpha},
                                      {One, OneMinusSourceAlpha}};
        case raster::Blend::Add:
            return raster::BlendState{{SourceAlpha, One}, {One, One}};
        default:
            return std::nullopt;
    }
}

// A channel that the format lacks counts as written, since nothing of it is left to show.
glm::bvec4 channelsWrittenBy(const raster::DrawCall& draw, const raster::RenderPass& pass,
                             int target) {
    const raster::ColorMask mask = draw.colorMasks[target];
    glm::bvec4 written(mask.red, mask.green, mask.blue, mask.alpha);
    for (int channel = 0; channel < 4; ++channel) {
        written[channel] =
            (written[channel] && (draw.shader.program->colorsWritten >> target & 1) != 0) ||
            channel >= raster::infoOf(pass.colorBuffers[target].format).channelCount();
    }
    return written;
}

glm::dvec4 blended(const raster::BlendState& state, const BlendColors& colors) {
    return {glm::dvec3(resultOfFunction(state.color, colors)),
            resultOfFunction(state.alpha, colors).a};
}

}  // namespace glcheck::exact
