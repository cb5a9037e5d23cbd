#include "glcheck/diff/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "glcheck/diff/undefined_channels.h"
#include "glcheck/gl/renderer.h"
#include "glcheck/judge/draw_map.h"
#include "glcheck/judge/frame_sides.h"
#include "glcheck/judge/pass_judge.h"
#include "glcheck/judge/sampling.h"
#include "glcheck/judge/stored_colors.h"
#include "glcheck/probe/probe.h"
#include "raster/base/parallel.h"
#include "raster/base/text.h"
#include "raster/reference/renderer.h"
#include "raster/scene/not_drawn.h"
#include "raster/trace/diagnosis.h"

namespace glcheck {
namespace {

using namespace raster;

RendererTraits traitsOf(const Rendering& rendering) {
    return rendering.source == Rendering::Source::Ours
               ? RendererTraits::ours()
               : RendererTraits{.profile = rendering.profile,
                                .zeroesVariables = rendering.source == Rendering::Source::Twin,
                                .hasOtherTexels = rendering.passImages.empty()};
}

// Names a view of a pass, leaving out whatever the pass has only one of.
std::string nameOf(const RenderPass& pass, const View& view) {
    const bool hasSeveral = pass.colorCount + (pass.depth.texture ? 1 : 0) > 1;
    return fmt::format("pass {}{}{}{}", pass.number,
                       pass.layer ? fmt::format(", layer {}", *pass.layer) : "",
                       view.isStencil                   ? ", stencil"
                       : !hasSeveral                    ? ""
                       : view.buffer == pass.colorCount ? ", depth"
                                                        : fmt::format(", colour {}", view.buffer),
                       pass.samples > 1 ? fmt::format(", sample {}", view.sample.value_or(0)) : "");
}

// Merges the verdict on one view into the Diff of the whole frame. A sentence about an earlier pass
// starts with the view's name.
void addVerdict(const PassVerdict& verdict, const Side& side, Diff& diff) {
    const std::size_t pass = side.renderPass.number;
    const bool isImage = side.renderPass.source == nullptr;
    const auto addAll = [&](const std::vector<std::string>& sentences,
                            std::vector<std::string>& all) {
        for (const std::string& sentence : sentences) {
            all.push_back(
                isImage ? sentence
                        : fmt::format("{}: {}", nameOf(side.renderPass, side.view), sentence));
        }
    };
    addAll(verdict.faults, diff.faults);
    addAll(verdict.doubts, diff.doubts);
    addAll(verdict.notes, diff.notes);
    if (!verdict.isFirstWrong && !verdict.isSecondWrong) {
        return;
    }
    const auto unexplained =
        static_cast<std::size_t>(std::ranges::count(verdict.causes, Cause::Unexplained));
    if (!isImage) {
        addAll(
            {unexplained > 0
                 ? fmt::format("its texture has {}{}{}", counted(unexplained, "unexplained texel"),
                               verdict.worstPixel.empty() ? "" : "; ", verdict.worstPixel)
                 : fmt::format("its mean signed error is {:+.3f} steps", verdict.meanSignedError)},
            diff.faults);
    }
    if (!diff.firstDifference && unexplained > 0) {
        diff.firstDifference = {pass, verdict.firstWrongDraw};
    }
    const WrongSide wrong = !verdict.isSecondWrong  ? WrongSide::Cpu
                            : !verdict.isFirstWrong ? WrongSide::Other
                                                    : WrongSide::Both;
    diff.wrongSide = diff.wrongSide.value_or(wrong) == wrong ? wrong : WrongSide::Both;
}

void noteUndefinedChannels(std::span<const RenderPass> passes, Diff& diff) {
    for (const RenderPass& pass : passes) {
        for (int buffer = 0; buffer < pass.colorCount; ++buffer) {
            if (undefinedChannelsOf(pass, buffer) != 0) {
                diff.notes.push_back(fmt::format(
                    "{}: a shader writes fewer channels than this target has, so the others are "
                    "undefined and were not compared",
                    nameOf(pass, {buffer})));
            }
        }
    }
}

void addCounts(Diff& diff) {
    for (std::size_t pixel = 0; pixel < diff.causes.size(); ++pixel) {
        ++diff.counts[static_cast<int>(diff.causes[pixel])];
        diff.maxDifference = std::max(
            diff.maxDifference, stepsBetween(diff.first.pixels[pixel], diff.second.pixels[pixel]));
    }
    diff.pixelsDiffering = diff.causes.size() - diff.countOf(Cause::None);
}

void addDoubtsOfFrame(const Frame& frame, Diff& diff) {
    std::vector<std::string> doubts = frame.missingTextures;
    std::ranges::move(notDrawnIn(frame), std::back_inserter(doubts));
    const auto isBlank = [&](const Image& image) {
        return std::ranges::all_of(image.pixels,
                                   [&](Rgba8 pixel) { return pixel == image.pixels[0]; }) &&
               trace::isBlack(image.pixels[0]);
    };
    if (diff.pixelsDrawn == 0 || (isBlank(diff.first) && isBlank(diff.second))) {
        doubts.emplace_back("both images are blank");
    }
    diff.doubts.insert(diff.doubts.begin(), doubts.begin(), doubts.end());
}

}  // namespace

Rendering renderingOf(const Frame& frame, Renderer& renderer) {
    Rendering rendering;
    if (auto* twin = dynamic_cast<GlRenderer*>(&renderer)) {
        rendering.source = Rendering::Source::Twin;
        rendering.passImages = twin->renderPassByPass(frame, rendering.image);
        rendering.profile = measureProfile(*twin, frame);
        return rendering;
    }
    rendering.image = renderer.render(frame);
    if (dynamic_cast<FastRenderer*>(&renderer) != nullptr ||
        dynamic_cast<ReferenceRenderer*>(&renderer) != nullptr) {
        rendering.source = Rendering::Source::Ours;
    }
    return rendering;
}

Diff verdictOn(const Frame& frame, FastRenderer& renderer, Rendering first, Rendering second,
               const Progress& progress) {
    frame.validate();
    checkSameSize(frame.size, first.image.size);
    checkSameSize(frame.size, second.image.size);
    const InstructionSet set = renderer.instructionSet();
    const std::vector<RenderPass> passes = renderPassesOf(frame);
    const auto ownHistory =
        std::make_shared<const TexelHistory>(passes, ownResultsOf(frame, renderer));
    const auto historyOf = [&](const Rendering& rendering) {
        return rendering.passImages.empty()
                   ? ownHistory
                   : std::make_shared<const TexelHistory>(passes, rendering.passImages);
    };
    const std::shared_ptr<const TexelHistory> theirHistory = historyOf(second);
    const FrameSide firstSide(frame, historyOf(first), traitsOf(first), set);
    const FrameSide secondSide(frame, theirHistory, traitsOf(second), set);
    const Cause causeOfExpected = secondSide.narrowsLines() ? Cause::Edge : Cause::Texture;
    const bool mayLeaveChannels = second.source == Rendering::Source::Other;
    const std::size_t passCount = second.passImages.size();
    const auto progressOf = [&](std::size_t pass) {
        return [&, pass](double done) {
            if (progress) {
                progress((static_cast<double>(std::min(pass, passCount)) + done) /
                         static_cast<double>(passCount + 1));
            }
        };
    };

    // We draw each render pass again from the other renderer's own earlier textures, so that a
    // difference in one pass is not counted again in the passes that read it.
    Diff diff;
    RendererTraits ownTraits = RendererTraits::ours();
    ownTraits.profile.rasterization.maxLineWidth = second.profile.rasterization.maxLineWidth;
    const FrameSide oursOnTheirTextures(frame, theirHistory, ownTraits, set);
    for (std::size_t pass = 0; pass < passCount; ++pass) {
        const PassImages ownImages = imagesOf(oursOnTheirTextures.renderPass(pass), renderer);
        PassImages theirImages = second.passImages[pass];
        if (mayLeaveChannels) {
            copyUndefinedChannels(passes[pass], ownImages, theirImages);
        }
        for (const View& view : viewsOf(passes[pass])) {
            const StepScale scale = StepScale::of(*ownImages[view.buffer], view);
            const Picture ours(ownImages, view, scale), theirs(theirImages, view, scale);
            const PixelChecker& checker = secondSide.checkerOf(pass, view);
            addVerdict(verdictOn({{ours, oursOnTheirTextures.checkerOf(pass, view)},
                                  {theirs, checker},
                                  ours,
                                  causeOfExpected,
                                  renderer,
                                  progressOf(pass)}),
                       checker.side(), diff);
        }
    }

    if (mayLeaveChannels) {
        copyUndefinedChannels(passes.back(), first.image, second.image);
        noteUndefinedChannels(passes, diff);
    }
    Picture ours(std::move(first.image), frame.srgb), theirs(std::move(second.image), frame.srgb);
    const PixelChecker& checker = secondSide.imageChecker();
    const Picture expected = passCount > 0 || secondSide.narrowsLines()
                                 ? ours.redrawn(checker.side().renderPass, renderer)
                                 : ours;
    PassVerdict verdict = verdictOn({{ours, firstSide.imageChecker()},
                                     {theirs, checker},
                                     expected,
                                     causeOfExpected,
                                     renderer,
                                     progressOf(passCount)});
    addVerdict(verdict, checker.side(), diff);
    diff.first = std::move(ours.image);
    diff.second = std::move(theirs.image);
    diff.causes = std::move(verdict.causes);
    diff.sensitiveLines = std::move(verdict.sensitiveLines);
    diff.pixelsDrawn = verdict.pixelsDrawn;
    diff.meanSignedError = verdict.meanSignedError;
    addCounts(diff);
    addDoubtsOfFrame(frame, diff);
    return diff;
}

bool wouldExplain(const Profile& profile, const Frame& frame, FastRenderer& renderer,
                  const Diff& diff) {
    std::vector<std::size_t> open;
    for (std::size_t pixel = 0; pixel < diff.causes.size(); ++pixel) {
        if (diff.causes[pixel] >= Cause::Unexplained) {
            open.push_back(pixel);
        }
    }
    open = sampleOf(std::move(open), 2 * mostUnexplained);
    const FrameSide side(
        frame,
        std::make_shared<const TexelHistory>(renderPassesOf(frame), ownResultsOf(frame, renderer)),
        {.profile = profile, .hasOtherTexels = true}, renderer.instructionSet());
    const Picture theirs(diff.second, frame.srgb);
    std::atomic<bool> allSoFar = !open.empty();
    forEachInParallel(open.size(), renderer.threads(), [&](std::size_t i) {
        const PixelQuestion question{.steps = theirs.stepsAt(open[i]),
                                     .scale = &theirs.scale,
                                     .roundingSlack = looseRounding};
        if (allSoFar &&
            side.imageChecker().explain(open[i], question).cause == Cause::Unexplained) {
            allSoFar = false;
        }
    });
    return allSoFar;
}

}  // namespace glcheck
