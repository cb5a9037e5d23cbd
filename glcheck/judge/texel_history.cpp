#include "glcheck/judge/texel_history.h"

#include "raster/pass_runner.h"
#include "raster/shader_samplers.h"

namespace glcheck {
namespace {

using namespace raster;

// Copies all the words and samples of one image. `from` and `to` are each a level and a layer.
void copyImage(const Texture& source, glm::ivec2 from, Texture& destination, glm::ivec2 to) {
    const int samples = source.layout().samples();
    const auto [width, height] = source.size(from.x);
    for (int word = 0; word < infoOf(source.format()).wordCount(); ++word) {
        for (int row = 0; row < samples * height; ++row) {
            std::copy_n(source.rowOf(from.x, from.y * samples + row / height, row % height) +
                            word * source.planeSize(),
                        width,
                        destination.rowToDraw(to.x, to.y * samples + row / height, row % height) +
                            word * destination.planeSize());
        }
    }
    destination.repeatEdges(to.x, to.y);
}

}  // namespace

TexelHistory::TexelHistory(std::span<const RenderPass> passes,
                           std::span<const PassImages> results) {
    for (std::size_t number = 0; number < passes.size(); ++number) {
        const RenderPass& pass = passes[number];
        noteReads(pass);
        before_.push_back(current_);
        pass.forEachBuffer([&](const PassBuffer& buffer, int index) {
            if (buffer.texture && number < results.size()) {
                store(buffer, *results[number][index], {number, index});
            }
        });
    }
}

void TexelHistory::noteReads(const RenderPass& pass) {
    pass.forEachBuffer([&](const PassBuffer& buffer, int /*index*/) {
        const Texture* texture = buffer.texture.get();
        if (texture != nullptr && current_.try_emplace(texture, versions_.size()).second) {
            versions_.push_back({texture->isOfPass() ? Texture::blank(texture->layout())
                                                     : std::make_shared<Texture>(*texture)});
            if (texture->isOfPass()) {
                versions_.back().texels->clear();
            }
        }
        if (texture != nullptr && buffer.isKept()) {
            versions_[current_[texture]].levelsRead |= 1U << buffer.level;
        }
    });
    for (const DrawCall& draw : pass.draws) {
        for (const Sampler& sampler : samplersOf(draw.shader)) {
            if (const auto found = current_.find(sampler.texture.get()); found != current_.end()) {
                versions_[found->second].levelsRead |=
                    (2U << sampler.lastLevel()) - (1U << sampler.baseLevel);
            }
        }
    }
}

void TexelHistory::store(const PassBuffer& buffer, const Texture& image, Writer writer) {
    std::size_t& number = current_.at(buffer.texture.get());
    if ((versions_[number].levelsRead >> buffer.level & 1) != 0) {
        versions_.push_back(
            {std::make_shared<Texture>(*versions_[number].texels), versions_[number].writers});
        number = versions_.size() - 1;
    }
    copyImage(image, {0, 0}, *versions_[number].texels, {buffer.level, buffer.layer});
    versions_[number].writers[{buffer.level, buffer.layer}] = writer;
}

const Texture* TexelHistory::texelsBefore(std::size_t pass, const Texture* texture) const {
    const auto found = before_[pass].find(texture);
    return found != before_[pass].end() ? versions_[found->second].texels.get() : nullptr;
}

std::optional<TexelHistory::Writer> TexelHistory::writerOf(
    const Texture& texels, const exact::TexelAddress& address) const {
    for (const Version& version : versions_) {
        if (const auto found = version.writers.find({address.level, address.layer});
            version.texels.get() == &texels && found != version.writers.end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

std::vector<PassImages> ownResultsOf(const Frame& frame, FastRenderer& renderer) {
    PassRunner runner;
    std::vector<PassImages> results;
    const std::span<const RenderPass> passes = runner.start(frame);
    for (const RenderPass& pass : passes.first(passes.size() - 1)) {
        runner.draw(pass, [&](const RenderPass& bound, const PassRows& rows) {
            renderer.draw(bound, rows);
        });
        PassImages& images = results.emplace_back();
        pass.forEachBuffer([&](const PassBuffer& buffer, int /*index*/) {
            const std::shared_ptr<Texture> image =
                buffer.texture ? Texture::blank({pass.size, buffer.format,
                                                 pass.samples > 1 ? TextureKind::Multisample
                                                                  : TextureKind::Texture2D})
                               : nullptr;
            if (image) {
                copyImage(*runner.texelsOf(buffer.texture.get()), {buffer.level, buffer.layer},
                          *image, {0, 0});
            }
            images.push_back(image);
        });
    }
    return results;
}

}  // namespace glcheck
