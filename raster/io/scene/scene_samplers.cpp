#include "raster/io/scene/scene_samplers.h"

#include <algorithm>

#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/io/common/files.h"
#include "raster/io/image/map_images.h"
#include "raster/io/scene/sampler_settings.h"
#include "raster/io/scene/scene_values.h"

namespace raster {
namespace {

constexpr int cubeFaces = 6;

InsetLibrary::Wanted wantedOfScene(const Table& table, const TextureUse& use) {
    InsetLibrary::Wanted wanted{.output = use.isShadow ? InsetRead::depthOutput : 0,
                                .isMultisample = use.kind == TextureKind::Multisample};
    read(table, "output", wanted.output, [](const Value& value) {
        return value.isText() ? value.oneOf<int>({{"depth", InsetRead::depthOutput}})
                              : integerWithin(0, maxColorTargets - 1)(value);
    });
    read(table, "previous", wanted.isPrevious, &Value::boolean);
    return wanted;
}

}  // namespace

std::optional<Value> imageOf(const Table& owner, const std::string& key) {
    const std::optional<Value> image = owner.partsOf(key).find("image");
    return image ? image : owner.plainValueOf(key);
}

std::vector<std::filesystem::path> imagePathsOf(const Value& value, bool areLayers) {
    std::vector<std::filesystem::path> paths;
    for (const Value& item : itemsOf(value)) {
        if (!item.isText()) {
            item.mustBe("an image's path, or six for a cube map");
        }
        paths.push_back(item.path());
    }
    // A list without quotes in --set, such as a.png,b.png, arrives here as one string.
    if (const std::string text = value.isText() ? value.text() : "";
        std::ranges::count(text, ',') == cubeFaces - 1) {
        paths.clear();
        for (std::string_view rest = text; !rest.empty();) {
            paths.push_back(value.pathTo(trimmed(takeUntil(rest, ','))));
        }
    }
    if (paths.empty() || (!areLayers && paths.size() != 1 && paths.size() != cubeFaces)) {
        value.mustBe(
            "one image's path, or six for a cube map: +x, -x, +y, -y, +z, -z (an array of samplers "
            "is set by element, as in maps[0])");
    }
    return paths;
}

Sampler SamplerLibrary::samplerOf(const Table& uniforms, const std::string& key,
                                  std::string_view type, const Sampler& defaults) {
    const Table table = uniforms.partsOf(key);
    Sampler sampler = samplerSettingsOf(
        table, {"image", "srgb", "compare", "output", "previous", "layers", "values", "size"},
        defaults);
    const TextureUse use = TextureUse::ofSampler(type);
    sampler.texture =
        table.find("values") ? textureOfValues(table, use) : textureOf(uniforms, key, use);
    return sampler;
}

std::optional<Map> SamplerLibrary::mapOf(const Table& object, const std::string& key,
                                         Map::Kind kind, bool isSrgbScene) {
    const Table table = object.partsOf(key);
    Map map{samplerSettingsOf(table, {"image", "srgb", "repeat", "output", "previous"})};
    if (const std::optional<Value> image = imageOf(object, key)) {
        map.path = image->path().string();
        ledger_.note(image->path());
        if (std::error_code ignored; !std::filesystem::exists(image->path(), ignored)) {
            ledger_.warnOfMissingTexture(fmt::format("{}: {} {}: there is no such file",
                                                     image->where(), missingTextureWords,
                                                     *map.path));
            return std::nullopt;
        }
    }
    read(table, "repeat", map.transform, [](const Value& value) {
        const std::vector<double> times =
            value.isList() ? value.numbers(2) : std::vector(2, value.number());
        return glm::mat3x2(times[0], 0, 0, times[1], 0, 0);
    });
    map.sampler.texture =
        textureOf(object, key, {.isSrgb = isSrgbScene && Map::holdsColors(kind), .mapKind = kind});
    return map;
}

std::shared_ptr<const Texture> SamplerLibrary::textureOf(const Table& owner, const std::string& key,
                                                         TextureUse use) {
    const Table table = owner.partsOf(key);
    const std::optional<Value> image = imageOf(owner, key);
    if (!image) {
        table.fail(fmt::format(R"("{}" has no "image"; give it a path)", key));
    }
    if (image->isText() && image->text() == "keyboard") {
        return insets_.keyboard();
    }
    const Paths paths = imagePathsOf(*image, use.isLayered());
    if (paths.size() == 1 && extensionOf(paths.front()) == ".toml") {
        const InsetLibrary::Wanted wanted = wantedOfScene(table, use);
        return image->blamedFor([&] { return insets_.textureOf(paths.front(), wanted); });
    }
    for (const char* ofScenes : {"output", "previous"}) {
        if (const std::optional<Value> value = table.find(ofScenes)) {
            value->fail(fmt::format(R"("{}" applies to a scene file, and {} is an image)", ofScenes,
                                    paths.front().string()));
        }
    }
    read(table, "srgb", use.isSrgb, &Value::boolean);
    read(table, "layers", use.layersPerImage, [&](const Value& value) {
        return use.isLayered()
                   ? integerWithin(1, maxTextureLayers)(value)
                   : (value.fail(R"("layers" applies to a sampler3D or a sampler2DArray)"), 0);
    });
    std::shared_ptr<const Texture>& texture = textures_[{paths, use}];
    return texture = texture
                         ? texture
                         : image->blamedFor([&] { return textureOfFiles(paths, use, ledger_); });
}

std::optional<TextureKind> SamplerLibrary::apparentKindOf(const Table& uniforms,
                                                          const std::string& key) {
    const std::optional<Value> image = imageOf(uniforms, key);
    if (uniforms.partsOf(key).find("layers")) {
        return TextureKind::Texture3D;
    }
    if (!image) {
        return uniforms.partsOf(key).find("values") ? std::optional(TextureKind::Texture2D)
                                                    : std::nullopt;
    }
    return imagePathsOf(*image).size() == cubeFaces ? TextureKind::Cube : TextureKind::Texture2D;
}

}  // namespace raster
