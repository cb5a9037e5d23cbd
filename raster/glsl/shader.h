// A vertex, a fragment and perhaps a geometry shader in GLSL, for all three renderers:
//
//   raster::GlslShader toon({.vertex = {{"toon.vert", vertexText}},
//                            .fragment = {"toon.frag", fragmentText}});
//   toon.set("modelToClip", matrix);
//   toon.set("lights[0].color", {1, 0.9, 0.8});
//   draw.shader = toon.shader();
//
// docs/shaders.md has the dialects, the names of the attributes, and the limits.
#pragma once

#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "raster/glsl/front/public_types.h"
#include "raster/program.h"
#include "raster/texture.h"
#include "raster/warn.h"

namespace raster {

namespace glsl {
struct Linked;
}

// Copies of a GlslShader share the compiled code, and each has its own uniforms. Setting a uniform
// does not recompile anything, except for the first anisotropic sampler in each place.
class GlslShader {
public:
    // Compiles and links the shaders. Throws an Error that names the file and the line.
    explicit GlslShader(const GlslSources& sources, const Warn& warn = {});

    std::vector<GlslUniform> uniforms() const;

    // Returns the uniform that a path names, if there is one. The path may end in an array index.
    std::optional<GlslUniform> find(std::string_view path) const;

    // Sets a uniform. A matrix is given column by column, and an array takes any number of whole
    // elements. A uniform that is never set has its initializer's value, or else zero, and a
    // sampler that is never set reads opaque black. These throw Error if there is no such uniform,
    // or if the value does not fit it.
    void set(std::string_view path, std::span<const double> numbers);
    void set(std::string_view path, const Sampler& sampler);

    void set(std::string_view path, std::initializer_list<double> numbers) {
        set(path, std::span(numbers));
    }
    void set(std::string_view path, double number) { set(path, {number}); }

    // This overload takes any of GLM's vectors and matrices.
    template <class Glm>
        requires requires { Glm::length(); }
    void set(std::string_view path, const Glm& value) {
        const auto* first = glm::value_ptr(value);
        set(path, std::vector<double>(first, first + sizeof value / sizeof *first));
    }

    // Returns the current value of a uniform, or of one element of an array. Throws Error as set()
    // does.
    std::vector<double> get(std::string_view path) const;

    // Returns a Shader for a draw, with a copy of the uniforms' current values.
    Shader shader() const;

    // Returns whether the stock vertex shader maps the mesh's x and y, from -1 to 1, to the whole
    // screen.
    bool fillsScreen() const;

    // These two are not part of the public interface. The second gives each sampler whose texture
    // is in the map another one, of the same kind and format.
    const glsl::Linked& linked() const { return *linked_; }
    void replaceTextures(const std::map<const Texture*, std::shared_ptr<const Texture>>& textures);

private:
    class Programs;

    std::shared_ptr<const glsl::Linked> linked_;
    std::shared_ptr<Programs> programs_;
    std::vector<std::uint32_t> words_;
    std::vector<Sampler> samplers_;
};

// Returns false if Litness was built without LLVM. The fast renderer then interprets GLSL, which is
// slower.
bool compilesGlslToMachineCode();

}  // namespace raster
