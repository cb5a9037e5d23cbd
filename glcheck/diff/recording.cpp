#include "glcheck/diff/recording.h"

namespace glcheck {

// The samples of a multisampled pass are not recorded. If there is such a pass, only the image is
// judged, as it is for anyone else's renderer.
Rendering renderingOf(const raster::CapturedFrame& captured) {
    Rendering rendering{captured.pixels};
    if (!captured.profile.empty()) {
        rendering.profile = profileIn(raster::manifest::profilePartName, captured.profile);
    }
    // The driver's lines were measured in a texture, and a window is drawn upside down.
    rendering.profile.rasterization.hasExactLines = false;
    auto& positions = rendering.profile.rasterization.samplePositions;
    if (const auto& recorded = captured.manifest.samplePositions;
        recorded.size() == positions.size()) {
        std::ranges::transform(recorded, positions.begin(),
                               [](glm::dvec2 at) { return glm::clamp(at, 0.0, 1.0); });
    }
    const std::vector<raster::RenderPass> passes = renderPassesOf(captured.frame);
    for (std::size_t i = 0; i < captured.passImages.size(); ++i) {
        bool isRecorded = true;
        passes[i].forEachBuffer([&](const raster::PassBuffer& buffer, int index) {
            isRecorded = isRecorded && (!buffer.texture || captured.passImages[i][index]);
        });
        if (!isRecorded) {
            return rendering;
        }
    }
    rendering.passImages = captured.passImages;
    return rendering;
}

}  // namespace glcheck
