#include "raster/scene/build_frame.h"

#include "raster/scene/feedback.h"
#include "raster/scene/inset_passes.h"
#include "raster/scene/not_drawn.h"

namespace raster {

Frame buildFrame(const Scene& scene, const Geometry& geometry, const Pose& pose) {
    Frame frame{.size = scene.size,
                .background = scene.background,
                .samples = scene.samples,
                .srgb = scene.srgb,
                .mistakes = scene.mistakes,
                .missingTextures = scene.missingTextures,
                .notDrawn = scene.notDrawn};
    const Pose now = scene.feedback ? Feedback::atWholeFrame(scene, pose) : pose;
    RealTextures textures =
        scene.feedback ? scene.feedback->texturesBefore(scene, geometry, now) : RealTextures();
    addKeyboard(scene, now, textures);
    addInsetPasses(scene, geometry, now, InsetsFor::TheImage, textures, frame.passes);
    frame.draws = drawsOf({scene, geometry, now, scene.size, textures}, frame.passes);
    frame.notDrawn = notDrawnIn(frame, static_cast<int>(scene.storage.formats.size()));
    return frame;
}

std::vector<const Part*> drawnParts(const Scene& scene, const Geometry& geometry,
                                    const Pose& pose) {
    return partsInOrder({scene, geometry, pose, scene.size, {}});
}

void addKeyboard(const Scene& scene, const Pose& pose, RealTextures& textures) {
    if (scene.keyboardStandIn) {
        Keyboard keyboard = pose.keyboard;
        keyboard.held |= scene.keysDown;
        keyboard.toggled ^= scene.keysDown;
        keyboard.pressed |=
            (scene.seconds + pose.seconds) * framesPerSecond < 0.5 ? scene.keysDown : KeySet();
        textures[scene.keyboardStandIn.get()] = keyboard.texture();
    }
}

}  // namespace raster
