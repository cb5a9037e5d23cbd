// Compiles a material's GLSL file, which is either built in or a user's copy of a built-in one. The
// file holds both the vertex and the fragment shader. It is compiled once for each set of features
// that it is drawn with, and raster/shaders/parts/surface.glsl tests the macros for those features.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "raster/scene/material.h"
#include "raster/scene/user_shader.h"

namespace raster {

struct MaterialFeatures {
    int lightCount = 0, shadowCount = 0, cubeShadowCount = 0;
    bool hasEnvironment = false;
    std::string defines{};  // the #define lines from definesOf()
    std::vector<std::string_view> mistakeMacros{};

    static std::string definesOf(const Material& material, const Mesh& mesh);
    auto operator<=>(const MaterialFeatures&) const = default;
};

class MaterialShader {
public:
    explicit MaterialShader(GlslFile file, glsl::Bind bind = {});

    // Returns a copy that applies these presets after its own. The two share their compiled
    // variants.
    MaterialShader with(Presets presets) const;
    static const MaterialShader& builtIn(Shading shading);

    // Returns whether the file has the line `#pragma litness material`.
    static bool isMaterial(const GlslFile& file);
    static GlslSources sourcesOf(const GlslFile& file, const MaterialFeatures& features = {});

    // Returns whether this file can make the mistake that one of Mistakes::materialMacros() names.
    bool canMakeMistake(std::string_view macro) const;

    // Returns whether this file has the code for skins and morph targets. An old copy may not.
    bool bendsMeshes() const;

    // Returns the variant for these features, and compiles it on first use. Throws Error.
    const UserShader& variantFor(const MaterialFeatures& features) const;

    // Returns the variant with one light and no other feature. While a scene is being loaded, this
    // one stands in for all the variants.
    const UserShader& prototype() const { return variantFor({.lightCount = 1}); }
    static std::set<std::string> uniformsSetByScene();

    // Call this last, so that the user's values override the material's.
    void applyPresets(GlslShader& shader) const;

private:
    struct Variants {
        GlslFile file;
        glsl::Bind bind;
        std::mutex mutex{};
        std::map<MaterialFeatures, UserShader> compiled{};
    };

    std::shared_ptr<Variants> variants_;
    Presets presets_;
};

// These two functions set a material's uniforms, and skip any that the shader does not declare.
template <class Value>
void setIfDeclared(GlslShader& shader, std::string_view name, const Value& value) {
    if (shader.find(name)) {
        shader.set(name, value);
    }
}
void setMaterial(GlslShader& shader, const Material& material);

}  // namespace raster
