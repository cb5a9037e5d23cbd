// The texture units through which a draw reads its textures.
#pragma once

#include <span>
#include <vector>

#include "glcheck/gl/texture.h"
#include "raster/glsl/lower/uniforms.h"

namespace glcheck {

class TextureUnits {
public:
    // Binds the first sampler to texture unit 0, the second to unit 1, and so on. `slots` say how
    // the shader declares them. Throws raster::Error if the driver cannot read them as asked.
    void bind(std::span<const raster::Sampler> samplers,
              std::span<const raster::glsl::SamplerSlot> slots, TextureStore& textures);

private:
    struct Unit {
        std::optional<GlObject> sampler;
        bool isAnisotropic = false;
    };
    std::vector<Unit> samplers_;
};

}  // namespace glcheck
