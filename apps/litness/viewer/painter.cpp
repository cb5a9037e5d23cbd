#include "apps/litness/viewer/painter.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "apps/litness/stopwatch.h"
#include "glcheck/diff/diff.h"

namespace litness {
namespace {

constexpr int margin = 8;

std::string statusOf(const raster::Scene& scene) {
    constexpr std::array normals{"auto", "flat", "smooth", "crease"};
    constexpr std::array spaces{"world", "model", "view"};
    return fmt::format(
        "normals: {}   light: {} space   H: keys",
        scene.objects.empty() ? "none" : normals[static_cast<int>(scene.objects[0].normals)],
        spaces[static_cast<int>(scene.lights[0].space)]);
}

std::string descriptionOf(const raster::FastRenderer& cpu) {
    return fmt::format("{}, {} {}", raster::nameOf(cpu.instructionSet()), cpu.threads(),
                       cpu.threads() == 1 ? "thread" : "threads");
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

void Painter::paint(const Controls& controls, Window& window) {
    const bool lacksOpenGl = controls.display != Display::Cpu && !hasOpenGl();
    const Display display = lacksOpenGl ? Display::Cpu : controls.display;
    raster::Size size = window.clear();
    if (display == Display::SideBySide) {
        size.width = std::max(1, size.width / 2);
    }
    const raster::Frame frame = frameFor(controls, size);

    const auto show = [&](const raster::Image& image, std::vector<std::string> captions, int left) {
        if (lacksOpenGl) {
            captions.emplace_back("OpenGL is not available; the terminal says what to install");
        }
        window.draw(image, left);
        window.write(captions, left + margin, margin);
    };
    if (display == Display::Difference) {
        const std::string cpuTime = drawOnCpu(frame), glTime = drawInOpenGl(frame);
        show(glcheck::amplifiedDifference(cpuImage_, glImage_),
             {cpuTime, glTime, differenceCaption(cpuImage_, glImage_)}, 0);
    }
    if (display == Display::Cpu || display == Display::SideBySide) {
        show(cpuImage_, {drawOnCpu(frame), descriptionOf(cpu_)}, 0);
    }
    if (display == Display::OpenGl || display == Display::SideBySide) {
        show(glImage_, {drawInOpenGl(frame), gl_->driverName()},
             display == Display::OpenGl ? 0 : size.width);
    }

    std::vector<std::string> footer;
    if (controls.showsKeys) {
        footer = Controls::keyList();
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
