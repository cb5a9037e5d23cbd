// A program's shaders, compiled from GLSL and linked by the OpenGL driver.
#pragma once

#include "glcheck/gl/mesh.h"
#include "glcheck/gl/samplers.h"
#include "glcheck/gl/uniforms.h"
#include "raster/program.h"

namespace glcheck {

class GlProgram {
public:
    // Throws raster::Error, with the driver's log, if there is no GLSL or the driver refuses it.
    explicit GlProgram(const raster::detail::Program& program);

    // Binds the program, its uniforms and its textures. Throws raster::Error if a uniform's value
    // has the wrong number of components.
    void use(const raster::Shader& shader, TextureUnits& units, TextureStore& textures) const;

    const std::vector<VertexInput>& inputs() const { return inputs_; }

private:
    GlObject program_;
    GlUniforms uniforms_;
    std::vector<VertexInput> inputs_;
};

}  // namespace glcheck
