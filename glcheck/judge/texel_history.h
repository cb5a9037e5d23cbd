// The contents of a frame's textures as each render pass found them, according to one renderer.
#pragma once

#include <map>

#include "glcheck/exact/sampler.h"
#include "glcheck/judge/picture.h"

namespace glcheck {

class TexelHistory {
public:
    // `results` has what each pass but the last has drawn.
    TexelHistory(std::span<const raster::RenderPass> passes, std::span<const PassImages> results);

    // Returns the texels that stood for a texture when a pass began, or null if no pass draws it.
    const raster::Texture* texelsBefore(std::size_t pass, const raster::Texture* texture) const;

    // Returns the pass and the buffer that drew a texel, given a result of texelsBefore().
    struct Writer {
        std::size_t pass;
        int buffer;
    };
    std::optional<Writer> writerOf(const raster::Texture& texels,
                                   const exact::TexelAddress& address) const;

private:
    // A texture gets a new version only when a pass changes a mip level that has been read. Filling
    // a cube map's faces and levels thus copies nothing.
    struct Version {
        std::shared_ptr<raster::Texture> texels;
        std::map<std::pair<int, int>, Writer> writers;  // by level and layer
        unsigned levelsRead = 0;
    };
    void noteReads(const raster::RenderPass& pass);
    void store(const raster::PassBuffer& buffer, const raster::Texture& image, Writer writer);

    std::vector<Version> versions_;
    std::map<const raster::Texture*, std::size_t> current_;  // Each value indexes `versions_`.
    std::vector<std::map<const raster::Texture*, std::size_t>> before_;  // for each pass
};

// Returns what our renderer draws in each of the frame's render passes but the last.
std::vector<PassImages> ownResultsOf(const raster::Frame& frame, raster::FastRenderer& renderer);

}  // namespace glcheck
