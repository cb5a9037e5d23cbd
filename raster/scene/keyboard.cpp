#include "raster/scene/keyboard.h"

#include <vector>

namespace raster {

std::shared_ptr<const Texture> Keyboard::texture() const {
    std::vector<float> texels;
    for (const KeySet& row : {held, pressed, toggled}) {
        for (std::size_t code = 0; code < row.size(); ++code) {
            texels.push_back(row[code] ? 1 : 0);
        }
    }
    return Texture::ofFloats({{static_cast<int>(held.size()), 3}, TexelFormat::R8}, texels);
}

}  // namespace raster
