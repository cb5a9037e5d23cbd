#include "raster/io/load.h"

#include "raster/error.h"
#include "raster/io/common/input_limits.h"
#include "raster/io/frame/captured_frame.h"
#include "raster/io/scene/scene_file.h"
#include "raster/scene/build_frame.h"

namespace raster {

Frame loadFrame(const std::string& input, const std::vector<std::string>& settings,
                const Warn& warn) {
    const Warn report = warn ? warn : [](const std::string& /*message*/) {};
    if (isCapturedFrameFile(input)) {
        refuseSettings(input, settings);
        Frame frame = readCapturedFrame(input)->frame;
        std::ranges::for_each(frame.notDrawn, report);
        return frame;
    }
    const Scene scene = loadScene(input, settings, report);
    return withinMemory(input,
                        [&] { return buildFrame(scene, prepareGeometry(scene.objects, report)); });
}

}  // namespace raster
