// Reads the uniforms that a scene gives to a shader of the user's own.
#pragma once

#include <map>
#include <set>

#include "raster/io/scene/scene_samplers.h"
#include "raster/scene/material_shader.h"

namespace raster {

// A shader, with a record of the uniforms that have been set on it.
struct ShaderSetup {
    GlslShader shader;
    UserShader::Given given{};
    Presets presets{};  // These set the same values on another variant of the shader.

    template <class Value>
    void set(const std::string& path, const Value& value) {
        shader.set(path, value);
        given.names.insert(shader.find(path)->name);
        presets.emplace_back([=](GlslShader& variant) { setIfDeclared(variant, path, value); });
    }

    // Sets the uniform that tells the size of a sampler's texture, if the shader has one. That is
    // iChannelResolution on Shadertoy, and for u_tex0 it is u_tex0Resolution in glslViewer.
    void setSizeOf(const std::string& samplerPath, const std::shared_ptr<const Texture>& texture);
};

class UniformReader {
public:
    explicit UniformReader(SamplerLibrary& samplers) : samplers_(samplers) {}

    // Sets the uniforms under these keys of a table. `setup` is null if the object has no shader.
    void read(const Table& table, const std::vector<std::string>& keys, ShaderSetup* setup,
              const std::string& prefix = "");

    // Throws Error if a uniform was given that no shader has. A --set that applies to every object
    // is accepted if at least one of their shaders has the uniform.
    void checkAllWereTaken() const;

private:
    void readOne(const Table& table, const std::string& key, const std::string& path,
                 ShaderSetup& setup);

    SamplerLibrary& samplers_;
    // This holds an error message for each uniform's value, keyed by where the value was given.
    // The message is cleared once some shader has taken the value.
    std::map<std::string, std::string> complaints_;
};

}  // namespace raster
