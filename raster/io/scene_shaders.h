// An [[object]]'s own GLSL: vertex_shader, fragment_shader, [object.uniforms] and [object.bind].
#pragma once

#include <map>
#include <memory>
#include <set>

#include "raster/io/scene_samplers.h"
#include "raster/scene/user_shader.h"

namespace raster {

class ShaderLibrary {
public:
    ShaderLibrary(const Warn& warn, FilesRead& files);

    // Null if the object has none. Objects that name the same files share the compiled code.
    std::shared_ptr<const UserShader> shaderOf(const Table& object);

    // Throws Error for a uniform that no shader has taken. A --set for every object needs only one.
    void checkUniformsWereTaken() const;

private:
    struct Target {
        GlslShader* shader;  // null for an object without
        std::set<std::string> given{};
    };

    GlslShader compiled(const Table& object, const Value& fragment);
    void setUniforms(const Table& table, const std::string& prefix, Target& target);
    void setUniform(const Table& table, const std::string& key, const std::string& path,
                    Target& target);

    Warn warnOnce_;
    FilesRead& files_;
    SamplerLibrary samplers_;
    std::map<std::string, GlslShader> shaders_;
    std::map<std::string, std::string>
        complaints_;  // for each value, by its place; empty once taken
};

}  // namespace raster
