// Makes the draws of a captured frame. Draws that have the same vertices share a mesh, and each
// program is compiled once.
#pragma once

#include <variant>

#include "raster/glsl/shader.h"
#include "raster/io/frame/stored_textures.h"

namespace raster {

class StoredDraws {
public:
    // This keeps all three references.
    StoredDraws(const manifest::Manifest& manifest, const StoredTextures& textures,
                const ReadPart& readPart)
        : manifest_(manifest), textures_(textures), readPart_(readPart) {}

    // Returns the draw, or a sentence on why Litness cannot make it. Throws Error if the file is
    // damaged.
    std::variant<DrawCall, std::string> drawOf(const manifest::DrawEntry& entry, int colorTargets);

private:
    using Compiled = std::variant<GlslShader, std::string>;

    const Compiled& shaderOf(const manifest::DrawEntry& entry, int colorTargets);
    std::shared_ptr<const Mesh> meshOf(const manifest::DrawEntry& entry);
    std::vector<VertexAttribute> attributesOf(const manifest::DrawEntry& entry, bool ofInstances);

    const manifest::Manifest& manifest_;
    const StoredTextures& textures_;
    const ReadPart& readPart_;
    std::map<std::pair<int, int>, Compiled> shaders_;
    std::map<std::string, std::shared_ptr<const Mesh>> meshes_;
    std::map<std::string, std::shared_ptr<const std::vector<std::byte>>> buffers_;
    std::size_t vertexCount_ = 0;
};

}  // namespace raster
