#include "raster/frame.h"

#include <fmt/core.h>

#include "raster/error.h"

namespace raster {

void Frame::validate() const {
    if (!size.isDrawable()) {
        throw Error(fmt::format("the frame is {}x{}; each side must be from 1 to {} pixels",
                                size.width, size.height, maxImageSide));
    }
    for (std::size_t i = 0; i < draws.size(); ++i) {
        if (!draws[i].mesh) {
            throw Error(fmt::format("draw {} has no mesh", i));
        }
        if (!draws[i].shader.program) {
            throw Error(
                fmt::format("draw {} has no shader; use makeShader() or lambertShader()", i));
        }
    }
}

}  // namespace raster
