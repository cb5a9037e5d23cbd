// Compiles the programs of a captured frame, each only once, and gives them each draw's uniforms.
#pragma once

#include <variant>

#include "raster/glsl/shader.h"
#include "raster/io/frame/manifest.h"

namespace raster {

// What a draw's shaders are made from, apart from the manifest.
struct ShaderInputs {
    std::map<std::string, std::string> texts;              // by the name of their part
    std::vector<std::shared_ptr<const Texture>> textures;  // in the order of Manifest::textures
};

class StoredPrograms {
public:
    // This keeps a reference to the manifest.
    StoredPrograms(const manifest::Manifest& manifest, ShaderInputs inputs)
        : manifest_(&manifest), inputs_(std::move(inputs)) {}

    const ShaderInputs& inputs() const { return inputs_; }

    // Replaces the text of one shader. Its program is compiled again when it is next asked for.
    void setText(const std::string& part, std::string text);

    // Returns the draw's shader, or a sentence on why Litness cannot make it. Throws Error if the
    // entry refers to something that does not exist.
    std::variant<GlslShader, std::string> shaderOf(const manifest::DrawEntry& entry,
                                                   int colorTargets);

private:
    using Compiled = std::variant<GlslShader, std::string>;

    Compiled compile(const manifest::DrawEntry& entry, int colorTargets) const;

    const manifest::Manifest* manifest_;
    ShaderInputs inputs_;
    std::map<std::pair<int, int>, Compiled> compiled_;  // by program and number of colour targets
};

}  // namespace raster
