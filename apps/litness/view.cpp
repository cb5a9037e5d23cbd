#include <SDL_timer.h>

#include <algorithm>

#include "apps/litness/commands.h"
#include "apps/litness/viewer/file_watch.h"
#include "apps/litness/viewer/painter.h"
#include "raster/error.h"

namespace litness {

ExitStatus view(const std::string& input, const Options& options) {
    raster::FilesRead files;
    LoadedScene loaded = load(input, options, &files);
    FileWatch watch;
    watch.watch(files);
    const raster::Scene& scene = loaded.scene;
    Controls controls(scene.objects.empty() ? raster::Normals::Auto : scene.objects[0].normals,
                      scene.lights[0].space);
    Window window("Litness: " + input, scene.size);
    Painter painter(std::move(loaded), options.threads);

    // A framebuffer has no vertical sync to wait for, and frames faster than this go unseen.
    constexpr int millisecondsPerFrame = 8;
    bool isStale = true;
    while (!controls.wantsToQuit) {
        const std::uint32_t start = SDL_GetTicks();
        if (watch.hasChanged()) {
            try {
                painter.replaceScene(load(input, options, &files));
            } catch (const raster::Error& error) {
                painter.showError(error.what());
            }
            watch.watch(files);
            isStale = true;
        }
        const bool isMoving = controls.isSpinning() || (painter.isAnimated() && !controls.isPaused);
        if (isStale || isMoving) {
            controls.spinUntil(start, painter.eyeToWorld(controls.pose.camera));
            painter.paint(controls, window);
            controls.setImageHeight(window.height());
        }
        // While nothing moves, this sleeps until there is an event, or it is time to look at the
        // files.
        const int spare = millisecondsPerFrame - static_cast<int>(SDL_GetTicks() - start);
        SDL_WaitEventTimeout(nullptr, isMoving          ? std::max(spare, 0)
                                      : watch.isEmpty() ? -1
                                                        : FileWatch::millisecondsBetweenLooks);
        isStale = false;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            isStale = controls.handle(event) || isStale;
        }
    }
    return Success;
}

}  // namespace litness
