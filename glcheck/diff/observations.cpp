#include "glcheck/diff/observations.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "glcheck/diff/known_mistakes.h"
#include "glcheck/diff/shift.h"
#include "glcheck/judge/sampling.h"
#include "raster/base/text.h"
#include "raster/math/rgba8.h"
#include "raster/trace/survey.h"

namespace glcheck {
namespace {

using namespace raster;

bool areAlike(Rgba8 a, Rgba8 b) {
    b.a = a.a;
    return levelsBetween(a, b) <= 1;
}

class Observer {
public:
    Observer(const trace::FrameInspector& inspector, const Diff& diff, const Image& suspected)
        : inspector_(inspector),
          right_(&suspected == &diff.first ? diff.second : diff.first),
          theirs_(suspected),
          survey_(surveyOf(inspector, Scissor::allOf(right_.size))),
          background_(toRgba8(inspector.frame().background)) {
        for (std::size_t i = 0; i < survey_.size(); ++i) {
            if (diff.causes[i] >= Cause::Unexplained &&
                !areAlike(right_.pixels[i], theirs_.pixels[i])) {
                wrong_.push_back(i);
            }
        }
    }

    std::vector<Observation> all() const {
        if (wrong_.empty()) {
            return {};
        }
        // Each of these accounts for nearly the whole difference, so one is enough.
        for (const auto observe : {&Observer::background, &Observer::depthOrder,
                                   &Observer::smallTriangles, &Observer::shift}) {
            if (const std::optional<Observation> seen = (this->*observe)()) {
                return {*seen};
            }
        }
        std::vector<Observation> seen = coverageAndShading();
        if (const std::optional<Observation> scaled = scale()) {
            seen.insert(seen.begin(), *scaled);
        }
        return seen;
    }

private:
    template <class Test>
    double shareOfWrong(Test test) const {
        return static_cast<double>(std::ranges::count_if(wrong_, test)) /
               static_cast<double>(wrong_.size());
    }

    bool isCovered(std::size_t pixel) const { return survey_[pixel].last.has_value(); }
    bool isEmptyInTheirs(std::size_t pixel) const {
        return areAlike(theirs_.pixels[pixel], background_);
    }

    std::optional<Observation> background() const {
        const Rgba8 first = theirs_.pixels[wrong_[0]];
        const auto uncovered = std::ranges::count_if(
            survey_, [](const trace::SurveyedPixel& pixel) { return !pixel.last; });
        if (std::ssize(wrong_) < uncovered * 9 / 10 || shareOfWrong([&](std::size_t i) {
                                                           return !isCovered(i) &&
                                                                  theirs_.pixels[i] == first;
                                                       }) < 0.99) {
            return std::nullopt;
        }
        const Rgba8 wanted = right_.pixels[wrong_[0]];
        return Observation{
            "shading", fmt::format("The background is ({}, {}, {}), and should be ({}, {}, {}).",
                                   first.r, first.g, first.b, wanted.r, wanted.g, wanted.b)};
    }

    // Returns whether the frame, drawn in some other way, gives their colours at the wrong pixels.
    bool isExplainedBy(const Frame& frame) const {
        const Image other = inspector_.renderer().render(frame);
        std::size_t changed = 0, confirmed = 0;
        for (std::size_t i = 0; i < other.pixels.size(); ++i) {
            const bool isChanged = !areAlike(other.pixels[i], right_.pixels[i]);
            changed += isChanged ? 1 : 0;
            confirmed += isChanged && areAlike(other.pixels[i], theirs_.pixels[i]) ? 1 : 0;
        }
        return 10 * confirmed > 9 * changed &&
               shareOfWrong([&](std::size_t i) {
                   return areAlike(other.pixels[i], theirs_.pixels[i]);
               }) > 0.9;
    }

    std::optional<Observation> depthOrder() const {
        Frame frame = inspector_.frame();
        frame.mistakes = {};
        Frame untested = frame;
        reverseDepths(frame);
        if (isExplainedBy(frame)) {
            return Observation{"depth order", "Where surfaces overlap, the farthest one won."};
        }
        for (DrawCall& draw : untested.draws) {
            draw.depth.test = Compare::Always;
        }
        return isExplainedBy(untested)
                   ? std::optional(Observation{"depth order",
                                               "Where surfaces overlap, the one that is drawn last "
                                               "won, even if it is farther."})
                   : std::nullopt;
    }

    // If all the triangles are tiny, this is only said of pixels that are plainly empty.
    std::optional<Observation> smallTriangles() const {
        const auto isSmall = [&](std::size_t pixel) {
            const std::vector<ScreenTriangle> pieces =
                isCovered(pixel) ? outlinesOf(inspector_, *survey_[pixel].last)
                                 : std::vector<ScreenTriangle>();
            return pieces.size() == 1 && areaOf(pieces[0]) < 1.01f;
        };
        constexpr std::size_t pixelsTried = 300;
        std::vector<std::size_t> fine;
        for (std::size_t i = 0; i < survey_.size(); ++i) {
            fine.insert(fine.end(),
                        isCovered(i) && areAlike(right_.pixels[i], theirs_.pixels[i]) ? 1 : 0, i);
        }
        if (!std::ranges::all_of(sampleOf(wrong_, pixelsTried), isSmall)) {
            return std::nullopt;
        }
        if (shareOfWrong([&](std::size_t i) { return isEmptyInTheirs(i); }) > 0.9) {
            return Observation{"coverage", "Only triangles under a pixel in area are missing."};
        }
        return std::ranges::all_of(sampleOf(fine, pixelsTried), isSmall)
                   ? std::nullopt
                   : std::optional(
                         Observation{"coverage", "Only triangles under a pixel in area differ."});
    }

    std::optional<Observation> shift() const {
        const std::optional<glm::dvec2> move = shiftBetween(right_, theirs_, background_);
        if (!move) {
            return std::nullopt;
        }
        std::vector<std::string> parts;
        for (int axis = 0; axis < 2; ++axis) {
            constexpr const char* words[2][2] = {{"left", "right"}, {"up", "down"}};
            if (const double pixels = std::round(std::abs((*move)[axis]) * 4) / 4; pixels > 0) {
                parts.push_back(fmt::format("{} pixel{} {}", pixels, pixels == 1 ? "" : "s",
                                            words[axis][(*move)[axis] > 0 ? 1 : 0]));
            }
        }
        return Observation{"shift", fmt::format("The picture is moved {}{}.",
                                                *move == glm::round(*move) ? "" : "about ",
                                                fmt::join(parts, " and "))};
    }

    // The factor is fitted where neither image is clamped, and must then give nearly every pixel.
    std::optional<Observation> scale() const {
        const auto channelsOf = [](Rgba8 color) { return glm::dvec3(color.r, color.g, color.b); };
        glm::dvec2 sums(0);
        for (const std::size_t i : wrong_) {
            for (int channel = 0; isCovered(i) && channel < 3; ++channel) {
                const glm::dvec2 pair(channelsOf(right_.pixels[i])[channel],
                                      channelsOf(theirs_.pixels[i])[channel]);
                sums += std::max(pair.x, pair.y) < 255 ? pair * pair.x : glm::dvec2(0);
            }
        }
        const double factor = sums.y / sums.x;
        std::size_t covered = 0, fitting = 0;
        for (std::size_t i = 0; i < survey_.size(); ++i) {
            const glm::dvec3 ours = channelsOf(right_.pixels[i]),
                             error = glm::abs(glm::min(ours * factor, 255.0) -
                                              channelsOf(theirs_.pixels[i]));
            const bool counts = isCovered(i) && std::max({ours.r, ours.g, ours.b}) < 255 &&
                                ours + channelsOf(theirs_.pixels[i]) != glm::dvec3(0);
            covered += counts ? 1 : 0;
            fitting += counts && std::max({error.r, error.g, error.b}) <= 1.5 + factor / 2 ? 1 : 0;
        }
        if (!(factor > 0.02) || std::abs(factor - 1) < 0.01 || 20 * fitting <= 19 * covered) {
            return std::nullopt;
        }
        return Observation{
            "scale", factor > 1
                         ? fmt::format("The surfaces are {:.2f} times too bright.", factor)
                         : fmt::format("The surfaces are {:.2f} times too dark.", 1 / factor)};
    }

    static std::string coverageTextOf(std::ptrdiff_t missing, std::ptrdiff_t extra) {
        std::vector<std::string> parts;
        if (missing > 0) {
            parts.push_back(fmt::format("{} that should be covered {} the background's colour",
                                        counted(missing, "pixel"), missing == 1 ? "has" : "have"));
        }
        if (extra > 0) {
            parts.push_back(fmt::format("{} {} drawn where nothing should be",
                                        counted(extra, "pixel"), extra == 1 ? "is" : "are"));
        }
        return fmt::format("{}.", fmt::join(parts, ", and "));
    }

    std::vector<Observation> coverageAndShading() const {
        const auto extra =
            std::ranges::count_if(wrong_, [&](std::size_t i) { return !isCovered(i); });
        auto missing = std::ranges::count_if(
            wrong_, [&](std::size_t i) { return isCovered(i) && isEmptyInTheirs(i); });
        const auto reshaded = std::ssize(wrong_) - extra - missing;
        const auto brighter = std::ranges::count_if(wrong_, [&](std::size_t i) {
            const Rgba8 ours = right_.pixels[i], theirs = theirs_.pixels[i];
            return isCovered(i) && theirs.r + theirs.g + theirs.b > ours.r + ours.g + ours.b;
        });
        const auto isOneSided = [](auto one, auto other) {
            return std::min(one, other) * 9 < std::max(one, other) && one + other >= 12;
        };
        // On a black background, an unlit surface cannot be told from one that is not drawn.
        const bool mayBeUnlit = areAlike(background_, {0, 0, 0, 0}) && extra == 0 && missing > 0 &&
                                4 * reshaded > missing;
        missing = mayBeUnlit ? 0 : missing;
        std::vector<Observation> seen;
        if (extra + missing > 0) {
            seen.push_back(
                {"coverage", coverageTextOf(missing, extra), isOneSided(extra, missing)});
        }
        if (reshaded > 0) {
            const bool leans = isOneSided(brighter, reshaded - brighter);
            const std::string how = !leans                    ? ""
                                    : 2 * brighter > reshaded ? " Most of those are too bright."
                                                              : " Most of those are too dark.";
            seen.push_back(
                {"shading",
                 fmt::format("{} differs in {}.{}",
                             mayBeUnlit ? "As far as a black background shows, the same pixels are "
                                          "covered, and the shading"
                             : seen.empty() ? "The same pixels are covered, and the shading"
                                            : "Where both images are covered, the shading",
                             counted(std::ssize(wrong_) - extra - missing, "pixel"), how),
                 leans});
        }
        return seen;
    }

    const trace::FrameInspector& inspector_;
    const Image &right_, &theirs_;
    std::vector<trace::SurveyedPixel> survey_;
    Rgba8 background_;
    std::vector<std::size_t> wrong_;
};

}  // namespace

std::vector<Observation> observationsOf(const trace::FrameInspector& inspector, const Diff& diff,
                                        const Image& suspected) {
    std::vector<Observation> seen = Observer(inspector, diff, suspected).all();
    if (seen.empty() && diff.isBiased()) {
        const bool isBrighter = (diff.meanSignedError > 0) == (&suspected == &diff.second);
        seen.push_back({"shading", fmt::format("The same pixels are covered, and on average they "
                                               "are {:.1f} of an 8-bit step too {}.",
                                               std::abs(diff.meanSignedError),
                                               isBrighter ? "bright" : "dark")});
    }
    return seen;
}

}  // namespace glcheck
