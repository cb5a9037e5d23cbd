// Diagnoses a pixel: it says why the pixel is black or empty, and what problems its shaders met.
// frame_summary.h does the same for a whole image.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "raster/trace/incidence.h"
#include "raster/trace/story.h"

namespace raster::trace {

struct Finding {
    std::string cause;  // a fixed name for scripts to test; docs/explain.md lists them
    std::string text;
    std::string file{};  // These two are set if the finding is about a line of a shader.
    int line = 0;
    bool isHarmless = false;  // It is against GLSL's rules, but does not spoil this pixel.

    // Returns a finding whose text starts with the line's place, and ends with the line itself.
    static Finding at(const GlslFile& file, int line, std::string cause, const std::string& text);
};

class PixelDiagnoser {
public:
    explicit PixelDiagnoser(const FrameInspector& inspector) : inspector_(inspector) {}

    // Returns nothing for a pixel that is drawn, visible and not black, if its shaders met no
    // problem.
    std::vector<Finding> findingsOf(const PixelStory& story);

    // Diagnoses a triangle that reaches no pixel, from the runs of its vertex shader.
    std::vector<Finding> findingsOf(std::span<const ShaderRun> vertexRuns, std::size_t draw) const;

private:
    void explainColor(const PixelStory& story, std::vector<Finding>& findings);
    void explainEmpty(const PixelStory& story, std::vector<Finding>& findings) const;
    void explainBlack(const FragmentStory& fragment, std::vector<Finding>& findings);
    void explainUnlit(const FragmentStory& fragment, const Incidence& incidence,
                      std::vector<Finding>& findings);
    std::vector<std::string> unsetUniformsOf(std::size_t draw) const;
    bool isInside(std::size_t draw, const Incidence::OfLight& light);

    const FrameInspector& inspector_;
    std::map<std::pair<std::size_t, std::size_t>, bool> isInside_;  // cached by draw and light
};

bool isBlack(Rgba8 color);

// Returns a finding if the pass draws over what an earlier one has left, as it does after a blit.
std::optional<Finding> leftByEarlierPass(const FrameInspector& inspector);

// Returns a finding if the draw writes none of the red, green and blue of its first target.
std::optional<Finding> maskedEntirely(const FrameInspector& inspector, std::size_t draw);

}  // namespace raster::trace
