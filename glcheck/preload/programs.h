// Records a draw's program: the text of its shaders, and the values of its uniforms and samplers.
#pragma once

#include <memory>

#include "glcheck/preload/texture_table.h"

namespace glcheck::preload {

// A program may delete its shaders as soon as they are linked, so their text is kept from then on,
// long before the frame.
struct LinkedProgram {
    std::map<GLenum, std::string> sources;  // by stage
    bool placesItsUniforms = false;         // Some have a location in the text, so need no lookup.

    bool mentions(std::string_view word) const {
        return std::ranges::any_of(sources, [&](const auto& source) {
            return source.second.find(word) != std::string::npos;
        });
    }
};

// The names that a program has given glGetUniformLocation(). An array's name has no index.
struct UniformLookups {
    std::set<std::string> found, missed;
};

// These may be called from any thread. currentProgram() throws Unsupported.
void noteOutputBinding(GLuint program, const std::string& output, unsigned location,
                       unsigned index);
void noteLink(GLuint program);
void noteUniformLookup(GLuint program, std::string_view uniform, bool isFound);
UniformLookups lookupsOf(GLuint program);
std::vector<raster::manifest::Note> failedLinks();
std::shared_ptr<const LinkedProgram> currentProgram();

// What a uniform's or an attribute's type is made of.
struct ValueType {
    GLenum scalar = GL_FLOAT;  // or GL_INT or GL_UNSIGNED_INT, which is also a bool's
    int rows = 1, columns = 1;
};
// Returns nothing for a sampler, or for a type that GLSL 3.30 lacks.
std::optional<ValueType> valueTypeOf(GLenum type);

// Fills in the draw's uniforms and samplers from the current program. Throws Unsupported.
void readUniforms(const LinkedProgram& program, TextureTable& textures,
                  raster::manifest::DrawEntry& draw);

// Adds one sampler that reads this texture unit. `type` is that of its uniform.
void readSampler(const std::string& name, GLenum type, int unit, TextureTable& textures,
                 raster::manifest::DrawEntry& draw);

}  // namespace glcheck::preload
