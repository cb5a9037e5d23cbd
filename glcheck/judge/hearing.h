// The case of one pixel: all the fragments that may have a share in it, and what they may come to.
#pragma once

#include <list>

#include "glcheck/judge/outcomes.h"

namespace glcheck {

class Hearing {
public:
    explicit Hearing(const Setting& setting);

    // Each primitive near the pixel, in drawing order.
    void call(const FragmentSource& source);

    bool hasLines = false;

    // `slack` is as for levelsOf().
    Blame explain(raster::Rgba8 value, Freedom greatest, float slack);

    // All that a pixel of one sample may hold: light, or a depth.
    Range<glm::vec4> colors(float slack);
    Range<glm::vec4> depths();

private:
    using Choice = std::vector<const SampleOutcome*>;  // for each sample

    void grant(Freedom freedom, bool needsColors);
    std::optional<Choice> choiceGiving(glm::vec4 value, float slack) const;
    Blame blameFor(const Choice& choice, glm::vec4 value, Freedom freedom) const;

    const raster::Drawing& drawing_;
    Setting setting_;
    std::unique_ptr<raster::Drawing> depthsOnly_;
    raster::reference::Framebuffer ours_;
    std::list<FragmentDoubt> fragments_;
    std::vector<std::vector<Contender>> contenders_;    // for each sample
    std::vector<std::vector<SampleOutcome>> outcomes_;  // likewise
};

}  // namespace glcheck
