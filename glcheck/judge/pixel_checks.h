// Checks the pixels in which the two images of a render pass differ, one by one and on both sides,
// until its budget is used up.
#pragma once

#include "glcheck/judge/line_tally.h"
#include "glcheck/judge/pass_to_judge.h"

namespace glcheck {

struct CheckedPixel {
    std::size_t pixel;
    Explanation explanation{};  // of the second image's value
    bool isFirstChecked = false, isFirstWrong = false;

    bool isUnexplained() const { return isFirstWrong || explanation.cause == Cause::Unexplained; }
};

class PixelChecks {
public:
    // The constructor makes all the checks, and keeps a reference to the pass. Throws
    // raster::Error.
    explicit PixelChecks(const PassToJudge& pass);

    std::vector<Cause> causes;  // for each pixel
    std::size_t pixelsDrawn = 0, unexplained = 0;
    std::vector<std::size_t> oneStepOff;
    std::vector<std::size_t> toCheck;  // all that differ by more than one step
    // Pixels that needed no check, because their values lie among those of the trials.
    std::vector<std::size_t> surrounded;
    std::vector<CheckedPixel> checkedPixels;
    std::vector<std::string> notes;

    std::optional<TrialImages> trials;  // drawn only if shaders explain enough pixels
    LineTally lines;
    int mostRoundings = 1;

    bool isWithinBudget() const { return shareOfBudget() < 1; }
    const DrawMap& drawMap();  // It is made when it is first needed.
    PixelQuestion questionAbout(const Picture& picture, std::size_t pixel) const;

private:
    void sortPixels();
    void checkPixels();
    bool needsOwnCheck(std::size_t pixel);
    void check(CheckedPixel& checked, bool checksFirst, bool searchesLong) const;
    void record(CheckedPixel checked);
    void drawTrialsIfWorthIt();
    void excuseRarePixels();
    void giveCausesToSurrounded();
    double shareOfBudget() const;

    const PassToJudge& pass_;
    Work work_;
    std::size_t shaded_ = 0;  // how many pixels' differences a shader explains
    bool hasFirstFailed_ = false;
    std::optional<DrawMap> drawMap_;
    std::vector<std::size_t> rareAllowed_;  // how many rare pixels each draw may have
};

}  // namespace glcheck
