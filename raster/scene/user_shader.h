// A user's GLSL shader in a scene. Uniforms that the user has not set are recognized by their
// names, such as `time`, and are fed with values from the scene.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "raster/glsl/names.h"
#include "raster/glsl/shader.h"
#include "raster/scene/material_inputs.h"
#include "raster/scene/scene.h"

namespace raster {

namespace glsl {
struct UniformField;
}

// The values that a scene can feed to the uniforms of one draw call.
struct DrawFacts {
    glm::dmat4 modelToWorld, worldToEye, eyeToClip;
    Size imageSize;
    double seconds;
    glm::dvec4 mouse;
    glm::dvec2 pointer;
    glm::dvec4 objectColor;
    glm::dvec3 lightColor, lightPosition, toLight;
};

class UserShader {
public:
    // A uniform that tells a texture's size. If the texture is a stand-in, the size can change from
    // one frame to the next.
    struct TextureSize {
        std::string path;
        int rows;
        std::shared_ptr<const Texture> texture;

        std::vector<double> numbersFor(const Texture& real) const;
    };

    struct Given {
        std::set<std::string> names;        // the uniforms that are already set on the shader
        std::set<std::string> byInstances;  // those that some instances set for themselves
        std::vector<TextureSize> textureSizes;
    };

    UserShader(GlslShader shader, const Given& given);

    // Returns a copy that also takes each map and value that at least one of these materials has.
    UserShader withInputsFrom(std::span<const Material> materials) const;

    // Warns of any uniform that is neither given nor fed.
    void warnOfUnset(const Warn& warn) const;

    // unfed() returns the shader with only the given uniforms set. feed() sets the scene's values
    // on a copy of it.
    const GlslShader& unfed() const { return shader_; }
    void feed(GlslShader& shader, const DrawFacts& facts) const;
    void feed(GlslShader& shader, const Material& material) const;
    void feedSizes(GlslShader& shader, const RealTextures& textures) const;

    bool reads(glsl::AttributeName attribute) const;
    bool isFed(glsl::UniformName name) const;
    bool isFed(glsl::MaterialName name) const;
    bool fillsScreen() const { return shader_.fillsScreen(); }

    // feeds() says whether the scene sets a uniform, and unset() lists those that nobody sets.
    bool feeds(std::string_view uniform) const;
    const std::vector<std::string>& unset() const { return unset_; }

    UserShader with(const std::string& uniform, std::span<const double> numbers) const;

private:
    struct Feed {
        GlslUniform uniform;
        // This identifies the uniform even if the default vertex shader has one of the same name.
        std::string path;
        glsl::UniformName source;
    };

    void chooseSourceOf(const glsl::UniformField& field);

    GlslShader shader_;
    std::vector<Feed> feeds_;
    // The first list has the uniforms that a material could set, and the second those that one
    // does.
    std::vector<MaterialInput> possibleInputs_, materialInputs_;
    std::vector<TextureSize> textureSizes_;
    std::vector<std::string> unset_;
};

}  // namespace raster
