#include "glcheck/diff/suspects.h"

#include <algorithm>

#include "glcheck/diff/wrong_renderer.h"
#include "glcheck/judge/sampling.h"
#include "raster/trace/story.h"

namespace glcheck {
namespace {

using namespace raster;

constexpr std::size_t pixelsOfEachKind = 2000;
constexpr int mostMistakesAtOnce = 3;

// A mistake is kept if it leaves at most `mostErrorLeft` of the error. The suspects are reported
// only if together they leave at most `mostPixelsLeft` of the wrong pixels.
constexpr double mostErrorLeft = 0.8, mostPixelsLeft = 0.2;

// Images are scored on one sample of the wrong pixels and one of the rest. Each sampled pixel is
// weighted by the number of pixels that it stands for.
class Sample {
public:
    Sample(const Diff& diff, const Image& theirs)
        : theirs_(theirs), tolerance_(diff.countOf(Cause::Unexplained) > 0 ? 1 : 0) {
        std::vector<std::size_t> wrong, rest;
        for (std::size_t i = 0; i < diff.causes.size(); ++i) {
            const bool isWrong = tolerance_ > 0 ? diff.causes[i] >= Cause::Unexplained
                                                : diff.causes[i] == Cause::Rounding;
            // A pixel with a cause such as an edge would differ under any mistake, so it is left
            // out.
            if (isWrong || diff.causes[i] <= Cause::Rounding) {
                (isWrong ? wrong : rest).push_back(i);
            }
        }
        for (const std::vector<std::size_t>* kind : {&wrong, &rest}) {
            const std::vector<std::size_t> sample = sampleOf(*kind, pixelsOfEachKind);
            pixels.insert(pixels.end(), sample.begin(), sample.end());
            weights_.resize(pixels.size(),
                            static_cast<double>(kind->size()) /
                                static_cast<double>(std::max<std::size_t>(sample.size(), 1)));
        }
    }

    struct Score {
        double error, wrongPixels;
    };

    // The square root keeps a few pixels that are far off, as along an edge, from outweighing the
    // rest.
    Score scoreOf(const std::vector<Rgba8>& colors) const {
        Score score{};
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            Rgba8 theirs = theirs_.pixels[pixels[i]];
            theirs.a = colors[i].a;
            const int excess = std::max(levelsBetween(colors[i], theirs) - tolerance_, 0);
            score.error += weights_[i] * std::sqrt(excess);
            score.wrongPixels += excess > 0 ? weights_[i] : 0;
        }
        return score;
    }

    std::vector<std::size_t> pixels;

private:
    const Image& theirs_;
    int tolerance_;
    std::vector<double> weights_;
};

// Truncating instead of rounding lowers about half of the values by one 8-bit step, and raises
// none. In a flat colour it may lower them all, so there we look at the values before rounding.
bool isTruncated(const trace::FrameInspector& inspector, const Diff& diff, const Image& theirs,
                 const std::vector<std::size_t>& pixels) {
    if (diff.countOf(Cause::Unexplained) > 0 || diff.meanSignedError >= 0) {
        return false;
    }
    const auto isFloor = [&](std::size_t index) {
        const glm::ivec2 fromTop(index % theirs.size.width, index / theirs.size.width);
        const trace::PixelStory story = storyOf(inspector, trace::flipped(fromTop, theirs.size));
        const trace::FragmentStory* fragment = story.mainFragment();
        const Rgba8 pixel = theirs.pixels[index];
        return fragment == nullptr || !fragment->shaded ||
               glm::floor(255.0f * glm::clamp(glm::vec3(fragment->shaded->colors[0]), 0.0f,
                                              1.0f)) == glm::vec3(pixel.r, pixel.g, pixel.b);
    };
    return diff.meanSignedError > -0.7 || std::ranges::all_of(sampleOf(pixels, 16), isFloor);
}

}  // namespace

std::vector<Suspect> suspectsFor(const trace::FrameInspector& inspector, const Diff& diff,
                                 const Image& theirs) {
    const auto isFlat = [](const Image& image) {
        return std::ranges::all_of(image.pixels,
                                   [&](Rgba8 pixel) { return pixel == image.pixels[0]; });
    };
    if (isFlat(theirs) && isFlat(diff.first) != isFlat(diff.second)) {
        return {{"blank",
                 "The image has one colour all over. Check that anything is drawn: the camera, the "
                 "winding for culling, and the value that depths are cleared to."}};
    }
    const Sample sample(diff, theirs);
    WrongRenderer renderer(inspector, sample.pixels);
    std::vector<const Mistake*> made;
    const Sample::Score start = sample.scoreOf(renderer.colorsWith(made));
    if (start.wrongPixels == 0) {  // The score ignores alpha, so only alpha can be wrong.
        return {{"alpha",
                 "Only alpha differs. Clear to the scene's background, alpha included, or save the "
                 "image with none."}};
    }
    Sample::Score now = start;
    std::vector<Suspect> suspects;
    const auto isNamed = [&](const Mistake& mistake) {
        return std::ranges::count(suspects, mistake.name, &Suspect::name) > 0;
    };
    for (int round = 0; round < mostMistakesAtOnce && now.wrongPixels > start.wrongPixels / 50;
         ++round) {
        std::vector<std::pair<Sample::Score, const Mistake*>> tried;
        for (const Mistake& mistake : knownMistakes()) {
            if (!isNamed(mistake) && renderer.canMake(mistake)) {
                made.push_back(&mistake);
                tried.emplace_back(sample.scoreOf(renderer.colorsWith(made)), &mistake);
                made.pop_back();
            }
        }
        std::ranges::stable_sort(tried, {}, [](const auto& each) { return each.first.error; });
        if (tried.empty() || tried[0].first.error > mostErrorLeft * now.error) {
            break;
        }
        made.push_back(tried[0].second);
        now = tried[0].first;
        // Two mistakes may give the same picture, so all that score about as well are named.
        for (const auto& [score, mistake] : tried) {
            if (score.error <= 1.02 * now.error && !isNamed(*mistake)) {
                suspects.push_back({std::string(mistake->name), std::string(mistake->fix)});
            }
        }
    }
    // A draw that is only mostly missing has some other fault.
    const bool mustFitExactly = std::ranges::count(suspects, "missing_draw", &Suspect::name) > 0;
    if (now.wrongPixels <= (mustFitExactly ? 0.005 : mostPixelsLeft) * start.wrongPixels) {
        return suspects;
    }
    return isTruncated(inspector, diff, theirs, sample.pixels)
               ? std::vector<Suspect>{{"truncation",
                                       "Round to the nearest step: add 0.5 before "
                                       "you convert colour × 255 to an integer."}}
               : std::vector<Suspect>();
}

}  // namespace glcheck
