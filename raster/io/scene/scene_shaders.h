// Reads the keys that give an [[object]] its own GLSL: the files of its stages, and [object.bind].
#pragma once

#include <map>
#include <memory>

#include "raster/io/scene/scene_uniforms.h"
#include "raster/scene/scene.h"

namespace raster {

// Returns the value that names the object's fragment shader file. That is `fragment_shader`, or
// else `shader` if it is not the name of a built-in material.
std::optional<Value> fragmentShaderOf(const Table& object);

class ShaderLibrary {
public:
    ShaderLibrary(int colorTargets, SamplerLibrary& samplers, const Warn& warn, Ledger& ledger)
        : colorTargets_(colorTargets),
          samplers_(samplers),
          uniforms_(samplers),
          warn_(warn),
          ledger_(ledger) {}

    // Sets the object's `shader` or its `materialShader`, if the table names one, and the uniforms
    // of its instances. Objects that name the same files share the compiled code.
    void readShader(const Table& table, Object& object);

    // Lets the object's shader take maps and values from the object's materials, which must have
    // been read. Then it warns of the uniforms that are still unset.
    void connectMaterials(Object& object);

    void checkUniformsWereTaken() const { uniforms_.checkAllWereTaken(); }

private:
    struct Compiled {
        GlslShader shader;
        // If the file is an edited material, this holds it, and `shader` is its prototype.
        std::optional<MaterialShader> material{};
    };

    GlslSources settingsOf(const Table& table, const Object& object) const;
    void readOtherStages(const Table& table, GlslSources& sources);
    const Compiled& compiled(const Table& table, const Value& fragment, GlslSources sources);
    void readInstanceUniforms(const Table& table, Object& object, ShaderSetup* setup);
    void warnOfUnset(const UserShader& shader);

    int colorTargets_;
    SamplerLibrary& samplers_;
    UniformReader uniforms_;
    const Warn& warn_;
    Ledger& ledger_;
    std::map<std::string, Compiled> shaders_;
};

}  // namespace raster
