// Gives each texture read and derivative the errors that a correct driver might make in it.
// OpenGL lets a driver approximate the level of detail (3.3 core, 3.8.11), and GPUs filter with
// weights of about 8 bits. The profile says how large those errors may be.
#pragma once

#include <vector>

#include "glcheck/profile/profile.h"
#include "glcheck/trial/noise.h"
#include "raster/glsl/lower/listener.h"
#include "raster/glsl/lower/uniforms.h"

namespace glcheck {

class TextureErrors {
public:
    using Value = raster::glsl::Value;
    using Values = raster::glsl::Values;

    // The code reads the state of each sampler from uniform words, which start at `firstWord`.
    TextureErrors(Noise& noise, const Profile::Texturing& limits,
                  const raster::glsl::UniformLayout& uniforms, int firstWord);

    // Returns those words for one sampler.
    static constexpr int wordsPerSampler = 8;
    static std::array<float, wordsPerSampler> wordsOf(const raster::Sampler& sampler,
                                                      const Profile::Texturing& limits);

    Values read(raster::glsl::TextureRead read) const;
    Value derivative(Value value, int axis, Value difference) const;

private:
    enum Word {
        LastMipLevel,
        FilterError,
        ErrorPerMipLevel,
        IsSrgb,
        IsFloat,
        LodBias,
        MinLod,
        LacksAlpha
    };

    Value wordOf(const raster::glsl::TextureRead& read, Word word) const;
    Value sideOf(const raster::glsl::TextureRead& read, int axis) const;
    Value errorIn(Value coordinates, int stream) const;
    Value signIn(Value coordinates, int stream) const;
    Values filteredAnisotropically(const raster::glsl::TextureRead& read, Value coordinates) const;
    Values withFilterError(const raster::glsl::TextureRead& read, Value coordinates, Value mipLevel,
                           Values color) const;

    const Noise& noise_;
    Profile::Texturing limits_;
    const raster::glsl::UniformLayout& uniforms_;
    int firstWord_;
    Value strength_;  // It is 1 or -1, or 0 in a trial without texture errors.
    Value isUniform_, uniformShare_, quadChoice_, isAnisotropic_;
};

}  // namespace glcheck
