// Textures in the driver's memory, and the units through which a draw reads them.
#pragma once

#include <span>
#include <vector>

#include "glcheck/gl/object.h"
#include "raster/derived_cache.h"
#include "raster/texture/texture.h"

namespace glcheck {

class TextureUnits {
public:
    // Each sampler goes to the unit of its own number.
    void bind(std::span<const raster::Sampler> samplers);

    void dropUnused() { textures_.dropUnused(); }

private:
    raster::DerivedCache<raster::Texture, GlObject> textures_;
    std::vector<GlObject> samplers_;
};

}  // namespace glcheck
