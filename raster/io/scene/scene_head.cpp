#include "raster/io/scene/scene_head.h"

#include <algorithm>

#include "raster/io/model/gltf/model.h"
#include "raster/io/scene/scene_values.h"

namespace raster {
namespace {

void checkVersion(const Table& root) {
    if (const auto version = root.find("version");
        version && version->integer() != sceneFormatVersion) {
        version->fail(fmt::format(
            "this Litness reads scenes of version {}, not {}; a later one needs a newer Litness",
            sceneFormatVersion, version->integer()));
    }
}

bool namesGltf(const Table& object) {
    const std::optional<Value> mesh = object.find("mesh");
    return mesh && mesh->isText() && gltf::isGltf(mesh->text());
}

TexelFormat formatOf(const Value& value, bool isDepth) {
    std::vector<std::string_view> names;
    std::vector<TexelFormat> formats;
    for (const FormatInfo& info : texelFormats()) {
        if (info.isDepth == isDepth) {
            names.push_back(info.name);
            formats.push_back(info.format);
        }
    }
    return formats[value.indexAmong(names)];
}

void readStorage(const Table& image, Scene& scene) {
    InsetStorage& storage = scene.storage;
    if (const std::optional<Value> formats = image.find("format")) {
        storage.formats.clear();
        for (const Value& format : itemsOf(*formats)) {
            storage.formats.push_back(formatOf(format, /*isDepth=*/false));
        }
        if (std::ssize(storage.formats) > maxColorTargets) {
            formats->mustBe(fmt::format("a list of at most {} formats", maxColorTargets));
        }
    }
    if (scene.srgb) {
        std::ranges::replace(storage.formats, TexelFormat::Rgba8, TexelFormat::Srgb8);
    }
    read(image, "depth_format", storage.depthFormat,
         [](const Value& value) { return formatOf(value, /*isDepth=*/true); });
    read(image, "mipmaps", storage.hasMipmaps, &Value::boolean);
    read(image, "scale", storage.scale, numberWithin(0.001, 8));
}

void readImageKeys(const Table& image, Scene& scene) {
    image.allowOnly({"size", "background", "samples", "srgb", "tone_map", "format", "depth_format",
                     "mipmaps", "scale"});
    read(image, "size", scene.size, sizeOf);
    read(image, "background", scene.background, rgbaOf);
    read(image, "samples", scene.samples, [](const Value& value) {
        if (value.integer() != 1 && value.integer() != 4) {
            value.mustBe("1 or 4");
        }
        return value.integer();
    });
    read(image, "srgb", scene.srgb, &Value::boolean);
    read(image, "tone_map", scene.isToneMapped, [](const Value& value) {
        return value.oneOf<bool>({{"none", false}, {"neutral", true}});
    });
    readStorage(image, scene);
}

}  // namespace

Table tableOfSceneFile(const std::filesystem::path& path, Ledger& ledger) {
    return Table::ofFile(path, ledger.read(path, sceneFileSizeLimit));
}

Scene headOf(const Table& root, bool isSrgbByDefault) {
    // The version is checked first, because a later version may have keys that are unknown here.
    checkVersion(root);
    root.allowOnly({"version", "time", "keys_down", "image", "camera", "light", "environment",
                    "object", "mistakes"});
    Scene scene{.srgb = isSrgbByDefault || std::ranges::any_of(root.tables("object"), namesGltf)};
    read(root, "time", scene.seconds, &Value::number);
    if (const std::optional<Value> keys = root.find("keys_down")) {
        for (const Value& code : itemsOf(*keys)) {
            scene.keysDown.set(integerWithin(0, 255)(code));
        }
    }
    readImageKeys(root.table("image"), scene);
    return scene;
}

}  // namespace raster
