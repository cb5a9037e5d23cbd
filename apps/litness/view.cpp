#include <SDL_timer.h>

#include <algorithm>

#include "apps/litness/commands.h"
#include "apps/litness/viewer/painter.h"

namespace litness {

ExitStatus view(const std::string& input, const Options& options) {
    LoadedScene loaded = load(input, options);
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
        if (isStale || controls.isSpinning()) {
            controls.spinUntil(start, painter.eyeToWorld(controls.pose.camera));
            painter.paint(controls, window);
        }
        // While nothing moves, this sleeps until there is an event.
        const int spare = millisecondsPerFrame - static_cast<int>(SDL_GetTicks() - start);
        SDL_WaitEventTimeout(nullptr, controls.isSpinning() ? std::max(spare, 0) : -1);
        isStale = false;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            isStale = controls.handle(event) || isStale;
        }
    }
    return Success;
}

}  // namespace litness
