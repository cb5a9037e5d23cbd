#include "glcheck/diff/undefined_channels.h"

#include <bit>

#include "raster/glsl/link.h"

namespace glcheck {
namespace {

using namespace raster;

// A packed texel has a byte for each channel, with red in the lowest.
std::int32_t mixOfPacked(std::int32_t ours, std::int32_t theirs, unsigned channels) {
    std::uint32_t mask = 0;
    for (int channel = 0; channel < 4; ++channel) {
        mask |= (channels >> channel & 1) * 0xffU << 8 * channel;
    }
    return static_cast<std::int32_t>((ours & mask) | (theirs & ~mask));
}

std::shared_ptr<const Texture> mixOf(const Texture& ours, const Texture& theirs,
                                     unsigned channels) {
    const FormatInfo& format = infoOf(theirs.format());
    const auto mixed = std::make_shared<Texture>(theirs);
    const auto [width, height] = theirs.size();
    for (int row = 0; row < theirs.layout().samples() * height; ++row) {
        const std::int32_t* from = ours.rowOf(0, row / height, row % height);
        std::int32_t* to = mixed->rowToDraw(0, row / height, row % height);
        for (int x = 0; format.isPacked() && x < width; ++x) {
            to[x] = mixOfPacked(from[x], to[x], channels);
        }
        for (int word = 0; !format.isPacked() && word < format.wordCount(); ++word) {
            if ((channels >> word & 1) != 0) {
                std::copy_n(from + word * ours.planeSize(), width, to + word * mixed->planeSize());
            }
        }
    }
    return mixed;
}

}  // namespace

unsigned undefinedChannelsOf(const RenderPass& pass, int buffer) {
    unsigned channels = 0;
    for (const DrawCall& draw : pass.draws) {
        if (const glsl::Linked* linked = draw.shader.program->linked.get();
            linked != nullptr && linked->colors.contains(buffer)) {
            channels |=
                (0b1111U << linked->colors.at(buffer).channels) & draw.colorMasks[buffer].bits();
        }
    }
    return channels & ((1U << infoOf(pass.colorBuffers[buffer].format).channelCount()) - 1);
}

void copyUndefinedChannels(const RenderPass& pass, const PassImages& ours, PassImages& theirs) {
    for (int buffer = 0; buffer < pass.colorCount; ++buffer) {
        if (const unsigned channels = undefinedChannelsOf(pass, buffer);
            channels != 0 && theirs[buffer]) {
            theirs[buffer] = mixOf(*ours[buffer], *theirs[buffer], channels);
        }
    }
}

void copyUndefinedChannels(const RenderPass& pass, const Image& ours, Image& theirs) {
    const unsigned channels = undefinedChannelsOf(pass, 0);
    for (std::size_t i = 0; channels != 0 && i < theirs.pixels.size(); ++i) {
        theirs.pixels[i] = std::bit_cast<Rgba8>(
            mixOfPacked(std::bit_cast<std::int32_t>(ours.pixels[i]),
                        std::bit_cast<std::int32_t>(theirs.pixels[i]), channels));
    }
}

}  // namespace glcheck
