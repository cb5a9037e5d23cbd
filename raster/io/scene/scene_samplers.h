// Reads the textures that a scene gives to sampler uniforms and to a material's maps. A texture is
// written as the path of an image or of a scene, as a list of paths, or as a table with the key
// `image` and further settings.
#pragma once

#include <map>

#include "raster/io/scene/scene_insets.h"
#include "raster/io/scene/texture_files.h"

namespace raster {

// Returns the value that names a texture's image. That is `owner[key]` itself, or its `image` if it
// is a table.
std::optional<Value> imageOf(const Table& owner, const std::string& key);

// Returns one path, or six for a cube map, or any number if they are layers.
std::vector<std::filesystem::path> imagePathsOf(const Value& value, bool areLayers = false);

class SamplerLibrary {
public:
    SamplerLibrary(Ledger& ledger, InsetLibrary& insets) : ledger_(ledger), insets_(insets) {}

    // Returns the sampler that `uniforms[key]` describes, for a uniform of a GLSL type such as
    // "sampler2D". An image is read only once, however many samplers name it.
    Sampler samplerOf(const Table& uniforms, const std::string& key, std::string_view type,
                      const Sampler& defaults = {});

    // Returns the map that `object[key]` describes. If its image is missing, this warns and returns
    // nothing.
    std::optional<Map> mapOf(const Table& object, const std::string& key, Map::Kind kind,
                             bool isSrgbScene);

    // Returns the kind of texture that `uniforms[key]` looks like, or nothing if it is not given. A
    // Shadertoy needs this, because it does not declare its channels.
    static std::optional<TextureKind> apparentKindOf(const Table& uniforms, const std::string& key);

    InsetLibrary& insets() { return insets_; }

private:
    using Paths = std::vector<std::filesystem::path>;

    std::shared_ptr<const Texture> textureOf(const Table& owner, const std::string& key,
                                             TextureUse use);

    Ledger& ledger_;
    InsetLibrary& insets_;
    std::map<std::pair<Paths, TextureUse>, std::shared_ptr<const Texture>> textures_;
};

}  // namespace raster
