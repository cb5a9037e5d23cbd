// A program's GLSL, compiled by the driver.
#pragma once

#include <map>
#include <string>

#include "glcheck/gl/object.h"
#include "raster/program.h"

namespace glcheck {

class GlProgram {
public:
    // Throws raster::Error, with the driver's log, if there is no GLSL or the driver refuses it.
    explicit GlProgram(const raster::detail::Program& program);

    // Binds the program and sets the shader's uniforms. Throws raster::Error for a wrong size.
    void use(const raster::Shader& shader) const;

private:
    void set(std::string_view name, std::span<const float> value) const;

    struct Uniform {
        GLint location;
        GLenum type;
    };
    GlObject program_;
    std::map<std::string, Uniform, std::less<>> uniforms_;
};

}  // namespace glcheck
