#include "apps/litness/viewer/painter.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "apps/litness/stopwatch.h"
#include "glcheck/diff/diff.h"
#include "raster/error.h"
#include "raster/text.h"

namespace litness {
namespace {

constexpr int margin = 8;

std::string statusOf(const raster::Scene& scene) {
    constexpr std::array normals{"auto", "flat", "smooth", "crease"};
    constexpr std::array spaces{"world", "model", "view"};
    return fmt::format("normals: {}   light: {} space   H: keys",
                       scene.objects.empty() ? "none"
                       : std::ranges::count(scene.objects, scene.objects[0].normals,
                                            &raster::Object::normals) < std::ssize(scene.objects)
                           ? "mixed"
                           : normals[static_cast<int>(scene.objects[0].normals)],
                       spaces[static_cast<int>(scene.lights[0].space)]);
}

std::string descriptionOf(const raster::FastRenderer& cpu) {
    return fmt::format("{}, {} {}", raster::nameOf(cpu.instructionSet()), cpu.threads(),
                       cpu.threads() == 1 ? "thread" : "threads");
}

std::vector<std::string> wrapped(std::string_view text, int columns) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        for (std::string_view line = raster::takeUntil(text, '\n'); !line.empty();
             line.remove_prefix(lines.back().size())) {
            lines.emplace_back(line.substr(0, std::max(columns, 1)));
        }
    }
    return lines;
}

// With the count, since images that agree leave nothing to see.
std::string differenceCaption(const raster::Image& first, const raster::Image& second) {
    std::size_t differing = 0;
    for (std::size_t i = 0; i < first.pixels.size(); ++i) {
        differing += first.pixels[i] == second.pixels[i] ? 0 : 1;
    }
    return differing == 0
               ? "No pixel differs"
               : fmt::format("Pixels that differ: {} (blue by 1 level, red to yellow by more)",
                             differing);
}

}  // namespace

Painter::Painter(LoadedScene loaded, int threads)
    : asLoaded_(loaded.scene),
      scene_(std::move(loaded.scene)),
      geometry_(std::move(loaded.geometry)),
      cpu_({.threads = threads}) {}

void Painter::replaceScene(LoadedScene loaded) {
    asLoaded_ = scene_ = std::move(loaded.scene);
    geometry_ = std::move(loaded.geometry);
    normals_.reset();
    error_.clear();
    isDrawable_ = true;
}

void Painter::showError(const std::string& message) {
    fmt::print(stderr, "litness: {}\n", message);
    error_ = message;
}

bool Painter::isAnimated() const {
    return isDrawable_ && scene_.isAnimated();
}

void Painter::drawPanes(const Controls& controls, raster::Size size) {
    const bool lacksOpenGl = controls.display != Display::Cpu && !hasOpenGl();
    const Display display = lacksOpenGl ? Display::Cpu : controls.display;
    if (display == Display::SideBySide) {
        size.width = std::max(1, size.width / 2);
    }
    const raster::Frame frame = frameFor(controls, size);
    if (display == Display::OpenGl) {
        checkLoopsEnd(frame, cpu_);
    }
    const std::string cpuTime = display != Display::OpenGl ? drawOnCpu(frame) : "";
    const std::string glTime = display != Display::Cpu ? drawInOpenGl(frame) : "";

    // Nothing can fail from here on. Swapping keeps the images' memory for the next frame.
    const auto fill = [](Pane& pane, raster::Image& image, std::vector<std::string> captions) {
        std::swap(pane.image, image);
        pane.captions = std::move(captions);
    };
    panes_.resize(display == Display::SideBySide ? 2 : 1);
    if (display == Display::Difference) {
        panes_.front() = {glcheck::amplifiedDifference(cpuImage_, glImage_),
                          {cpuTime, glTime, differenceCaption(cpuImage_, glImage_)}};
    }
    if (display == Display::Cpu || display == Display::SideBySide) {
        fill(panes_.front(), cpuImage_, {cpuTime, descriptionOf(cpu_)});
    }
    if (display == Display::OpenGl || display == Display::SideBySide) {
        fill(panes_.back(), glImage_, {glTime, gl_->driverName()});
    }
    if (lacksOpenGl) {
        panes_.front().captions.emplace_back(
            "OpenGL is not available; the terminal says what to install");
    }
}

void Painter::paint(const Controls& controls, Window& window) {
    const raster::Size size = window.clear();
    try {
        if (isDrawable_) {
            drawPanes(controls, size);
        }
    } catch (const raster::Error& error) {
        if (panes_.empty()) {
            throw;
        }
        showError(error.what());
        isDrawable_ = false;  // until it is loaded again: finding an endless loop takes a while
    }
    int left = 0;
    for (const Pane& pane : panes_) {
        window.draw(pane.image, left);
        window.write(pane.captions, left + margin, margin);
        left += pane.image.size.width;
    }

    std::vector<std::string> footer =
        controls.showsKeys ? Controls::keyList() : std::vector<std::string>();
    if (!error_.empty()) {
        std::ranges::copy(wrapped(error_, (size.width - 4 * margin) / Font::advance),
                          std::back_inserter(footer));
    }
    if (!footer.empty()) {
        footer.emplace_back();
    }
    footer.push_back(statusOf(scene_));
    window.write(footer, margin, -margin);
    window.present();
}

raster::Frame Painter::frameFor(const Controls& controls, raster::Size size) {
    scene_.size = size;
    for (std::size_t i = 0; i < scene_.lights.size(); ++i) {
        scene_.lights[i].space = controls.lightSpace.value_or(asLoaded_.lights[i].space);
    }
    if (std::exchange(normals_, controls.normals) != controls.normals) {
        for (std::size_t i = 0; i < scene_.objects.size(); ++i) {
            scene_.objects[i].normals = normals_.value_or(asLoaded_.objects[i].normals);
        }
        geometry_ = {};  // First, so that a big mesh is not held twice.
        geometry_ =
            raster::prepareGeometry(scene_.objects, [](const std::string& /*saidAtLoad*/) {});
    }
    return raster::buildFrame(scene_, geometry_, controls.pose);
}

std::string Painter::drawOnCpu(const raster::Frame& frame) {
    const double milliseconds = millisecondsOf([&] { cpu_.renderInto(frame, cpuImage_); });
    return fmt::format("CPU {:6.2f} ms", milliseconds);
}

std::string Painter::drawInOpenGl(const raster::Frame& frame) {
    const double milliseconds = millisecondsOf([&] { gl_->renderInto(frame, glImage_); });
    return fmt::format("OpenGL {:6.2f} ms with read-back", milliseconds);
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

glm::dmat3 Painter::eyeToWorld(const raster::CameraMove& move) const {
    return glm::inverse(glm::dmat3(
        raster::matricesOf(scene_.camera, geometry_.sphere, scene_.size, move).worldToEye));
}

}  // namespace litness
