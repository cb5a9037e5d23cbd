// A user's GLSL in a scene. The uniforms that the user has not set are fed from the scene, by name.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "raster/glsl/names.h"
#include "raster/glsl/shader.h"

namespace raster {

// What a scene knows when it makes a draw call.
struct DrawFacts {
    glm::dmat4 modelToWorld, worldToEye, eyeToClip;
    Size imageSize;
    double seconds;
    glm::dvec4 mouse;
    glm::dvec4 objectColor;
    glm::dvec3 lightColor, lightPosition, toLight;
};

class UserShader {
public:
    // `given` names the uniforms that have been set on `shader`. It warns of those left unset.
    UserShader(GlslShader shader, const std::set<std::string>& given, const Warn& warn);

    // With only what was given, and then with what the scene knows.
    const GlslShader& unfed() const { return shader_; }
    void feed(GlslShader& shader, const DrawFacts& facts) const;

    bool reads(glsl::AttributeName attribute) const;
    bool isFed(glsl::UniformName name) const;
    bool fillsScreen() const { return shader_.fillsScreen(); }

    // The uniforms that the scene feeds, and those that nobody sets.
    bool feeds(std::string_view uniform) const;
    const std::vector<std::string>& unset() const { return unset_; }

    UserShader with(const std::string& uniform, std::span<const double> numbers) const;

private:
    struct Feed {
        GlslUniform uniform;
        std::string path;  // unlike the name, never shared with the stock vertex shader
        glsl::UniformName source;
    };

    GlslShader shader_;
    std::vector<Feed> feeds_;
    std::vector<std::string> unset_;
};

}  // namespace raster
