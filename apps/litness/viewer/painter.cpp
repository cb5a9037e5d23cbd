#include "apps/litness/viewer/painter.h"

#include <fmt/format.h>

#include "apps/litness/common/stopwatch.h"
#include "glcheck/diff/diff.h"
#include "raster/base/text.h"
#include "raster/trace/pass_pictures.h"

namespace litness {
namespace {

// The caption counts the differing pixels, because the difference of two equal images shows
// nothing.
std::string differenceCaption(const raster::Image& first, const raster::Image& second) {
    std::size_t differing = 0;
    for (std::size_t i = 0; i < first.pixels.size(); ++i) {
        differing += first.pixels[i] == second.pixels[i] ? 0 : 1;
    }
    return differing == 0 ? "No pixel differs"
                          : fmt::format("{} differ (blue by 1 step, red to yellow by more)",
                                        raster::counted(differing, "pixel"));
}

raster::Image joined(const raster::Image& left, const raster::Image& right) {
    raster::Image both{{2 * left.size.width, left.size.height}};
    for (int row = 0; row < left.size.height; ++row) {
        for (const raster::Image* half : {&left, &right}) {
            both.pixels.insert(both.pixels.end(), &half->at(0, row),
                               &half->at(0, row) + left.size.width);
        }
    }
    return both;
}

// Cuts the draws off after `limit` primitives, and returns how many they had before.
std::size_t keepFirstPrimitives(std::vector<raster::DrawCall>& draws,
                                std::optional<std::size_t> limit) {
    std::size_t total = 0, drawsKept = 0;
    for (raster::DrawCall& draw : draws) {
        const std::size_t count = draw.mesh->primitiveCount(),
                          room = limit ? *limit - std::min(*limit, total) : count;
        if (room > 0 && room < count) {
            raster::Mesh first = *draw.mesh;
            first.sequence.reset();
            first.neighbours.resize(std::min(first.neighbours.size(), room));
            first.firstCorners.resize(std::min(first.firstCorners.size(), room));
            first.triangles.resize(std::min(first.triangles.size(), room));
            first.lines.resize(std::min(first.lines.size(), room));
            first.points.resize(std::min(first.points.size(), room));
            draw.mesh = std::make_shared<const raster::Mesh>(std::move(first));
        }
        drawsKept += !limit || room > 0 ? 1 : 0;
        total += count;
    }
    draws.resize(drawsKept);
    return total;
}

}  // namespace

void Painter::paint(Workbench& workbench, const Controls& controls, const Showing& showing,
                    raster::Size size) {
    const bool lacksOpenGl = controls.display != Display::Cpu && !hasOpenGl();
    const Display display =
        lacksOpenGl || showing.target.pass ||
                (controls.display != Display::SideBySide && !showing.view.empty())
            ? Display::Cpu
            : controls.display;
    if (display == Display::SideBySide) {
        size.width = std::max(1, size.width / 2);
    }
    forgetFrame();
    workbench.resize(size);
    const FrameSource& source = workbench.upToDateSource();
    pose_ = controls.pose;
    frame_ = source.frameAt(pose_);
    // A scene can lose the chosen pass, for instance when a shadow is switched off.
    target_ = showing.target.pass < frame_.passes.size() ? showing.target : ShownTarget();
    primitiveCount_ = keepFirstPrimitives(
        target_.pass ? frame_.passes[*target_.pass].draws : frame_.draws, showing.primitives);
    source_ = &source;

    std::optional<raster::trace::Legend> legend;
    if (display == Display::OpenGl) {
        checkLoopsEnd(frame_, cpu_);
    }
    const std::string cpuTime = display != Display::OpenGl ? drawOnCpu(showing, legend) : "";
    const std::string glTime = display != Display::Cpu ? drawInOpenGl(showing) : "";

    // Nothing can fail from here on. Swapping keeps the images' memory for the next frame.
    picture_.legend = std::move(legend);
    if (display == Display::Difference) {
        picture_.image = glcheck::amplifiedDifference(cpuImage_, glImage_);
        picture_.captions = {{0, differenceCaption(cpuImage_, glImage_)}};
    } else if (display == Display::SideBySide) {
        picture_.image = joined(cpuImage_, glImage_);
        picture_.captions = {{0, cpuTime}, {size.width, glTime}};
    } else {
        std::swap(picture_.image, display == Display::Cpu ? cpuImage_ : glImage_);
        picture_.captions = {
            {0, cpuTime + glTime +
                    (lacksOpenGl ? "\nNo OpenGL; the terminal says what to install" : "")}};
    }
    picture_.isBlank = display != Display::Difference && !showing.primitives && !target_.pass &&
                       source.blankLookOf(picture_.image) != nullptr;
}

const raster::trace::FrameInspector* Painter::frameInspector() {
    if (!frameInspector_ && source_ != nullptr) {
        frameInspector_ = source_->inspect(frame_, cpu_, pose_);
        if (target_.pass) {
            frameInspector_->focusOn(*target_.pass, target_.layer);
        }
    }
    return frameInspector_.get();
}

void Painter::forgetFrame() {
    frameInspector_.reset();
    source_ = nullptr;
}

std::string Painter::drawOnCpu(const Showing& showing,
                               std::optional<raster::trace::Legend>& legend) {
    if (!showing.view.empty()) {
        raster::trace::View view = viewOf(*frameInspector(), showing.view);
        cpuImage_ = std::move(view.image);
        legend = std::move(view.legend);
        return "";
    }
    if (target_.pass) {
        return drawTarget();
    }
    const double milliseconds = millisecondsOf([&] { cpu_.renderInto(frame_, cpuImage_); });
    return fmt::format("CPU {:.2f} ms  {}", milliseconds,
                       frame_.mistakes != raster::RasterMistakes()
                           ? "reference"
                           : fmt::format("{}, {}", raster::nameOf(cpu_.instructionSet()),
                                         raster::counted(cpu_.threads(), "thread")));
}

std::string Painter::drawTarget() {
    std::string caption;
    raster::trace::forEachDrawnPass(
        frame_, cpu_, [&](const raster::RenderPass& pass, const auto& pictureOf) {
            const bool isChosen =
                pass.number == target_.pass && pass.layer.value_or(0) == target_.layer;
            pass.forEachBuffer([&](const raster::PassBuffer& buffer, int index) {
                if (isChosen && buffer.texture && (caption.empty() || index == target_.buffer)) {
                    cpuImage_ = pictureOf(index, raster::maxImageSide);
                    caption =
                        fmt::format("pass {}, {}", pass.number, raster::infoOf(buffer.format).name);
                }
            });
            return !isChosen;
        });
    if (caption.empty()) {
        throw raster::Error("the frame no longer has the chosen target");
    }
    return caption;
}

// OpenGL gets the frame without the scene's deliberate [mistakes], so that the right picture can be
// seen beside the wrong one.
std::string Painter::drawInOpenGl(const Showing& showing) {
    raster::Frame frame = frame_;
    if (source_->hasMistakes()) {
        frame = source_->frameWithoutMistakesAt(pose_);
        keepFirstPrimitives(frame.draws, showing.primitives);
    }
    const double milliseconds = millisecondsOf([&] { gl_->renderInto(frame, glImage_); });
    return fmt::format("OpenGL {:.2f} ms with read-back\n{}", milliseconds, gl_->driverName());
}

bool Painter::hasOpenGl() {
    if (!std::exchange(hasTriedOpenGl_, true)) {
        try {
            gl_ = std::make_unique<glcheck::GlRenderer>();
        } catch (const glcheck::Unavailable& error) {
            printWarning(error.what());
        }
    }
    return gl_ != nullptr;
}

}  // namespace litness
