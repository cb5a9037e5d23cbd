#include "raster/io/scene/scene_file.h"

#include <algorithm>

#include "raster/io/common/files.h"
#include "raster/io/scene/scene_camera.h"
#include "raster/io/scene/scene_environment.h"
#include "raster/io/scene/scene_head.h"
#include "raster/io/scene/scene_lights.h"
#include "raster/io/scene/scene_objects.h"
#include "raster/io/scene/scene_values.h"
#include "raster/io/scene/shader_files.h"
#include "raster/scene/material_shader.h"

namespace raster {
namespace {

Table tableOfInput(const std::string& input, Ledger& ledger) {
    if (extensionOf(input) == ".toml") {
        return tableOfSceneFile(input, ledger);
    }
    const std::optional<ShaderPaths> shader = shaderPathsOf(input);
    if (!shader) {
        return Table::ofOneObject({{"mesh", input}});
    }
    std::vector<std::pair<std::string, std::string>> keys{{"fragment_shader", shader->fragment}};
    for (const auto& [key, path] :
         {std::pair{"vertex_shader", shader->vertex}, {"geometry_shader", shader->geometry}}) {
        if (path) {
            keys.emplace_back(key, *path);
        }
    }
    return Table::ofOneObject(keys);
}

Table rootOf(const std::string& input, const std::vector<std::string>& settings, Ledger& ledger) {
    Table root = tableOfInput(input, ledger);
    for (const std::string& setting : settings) {
        root.override(setting);
    }
    return root;
}

void readMistakes(const Table& table, Scene& scene, const Warn& warn) {
    std::vector<std::string_view> keys;
    std::ranges::transform(mistakeKinds, std::back_inserter(keys), &MistakeKind::key);
    table.allowOnly(keys);
    const auto isMadeSomewhere = [&](std::string_view macro) {
        return std::ranges::any_of(scene.objects, [&](const Object& object) {
            return !object.shader &&
                   (!object.materialShader || object.materialShader->canMakeMistake(macro));
        });
    };
    for (const MistakeKind& kind : mistakeKinds) {
        const std::optional<Value> value = table.find(kind.key);
        Mistakes alone;
        alone.*kind.isMade = scene.mistakes.*kind.isMade = value && value->boolean();
        if (!std::ranges::all_of(alone.materialMacros(), isMadeSomewhere)) {
            warn(fmt::format(
                R"({}: "{}" has no effect on a shader of your own; make the mistake in its text)",
                value->where(), kind.key));
        }
    }
}

// Reads a scene and all the scenes that are its textures.
class SceneReader {
public:
    SceneReader(const Table& root, const std::string& name, const Warn& warn, Ledger& ledger)
        : root_(root),
          name_(name),
          warn_(warn),
          ledger_(ledger),
          head_(mainHeadOf(root)),
          insets_(name, head_, std::bind_front(&SceneReader::completed, this), warn, ledger),
          samplers_(ledger, insets_) {}

    // A scene that follows the image's size is that image when it is the main one.
    static Scene mainHeadOf(const Table& root) {
        Scene head = headOf(root, /*isSrgbByDefault=*/false);
        head.storage.scale.reset();
        return head;
    }

    Scene read() {
        Scene scene = completed(head_, root_, name_);
        if (extensionOf(name_) != ".toml" && scene.objects.size() == 1) {
            faceIfEdgeOn(root_, scene);
        }
        insets_.finish(scene);
        return scene;
    }

private:
    Scene completed(Scene scene, const Table& root, const std::string& name) {
        scene.camera = cameraOf(root.table("camera"), warn_);
        readEnvironment(root, scene, ledger_);
        scene.objects = objectsOf(root.tables("object"), scene, samplers_, warn_, ledger_);
        if (scene.objects.empty()) {
            warn_(fmt::format("{}: the scene has no [[object]], so only the background is drawn",
                              name));
        }
        readMistakes(root.table("mistakes"), scene, warn_);
        takeModelCamera(root.table("camera"), scene);
        fitCamera(root.table("camera"), scene);
        scene.lights = lightsOf(root, scene.objects, warn_, ledger_);
        return scene;
    }

    const Table& root_;
    const std::string& name_;
    const Warn& warn_;
    Ledger& ledger_;
    Scene head_;
    InsetLibrary insets_;
    SamplerLibrary samplers_;
};

}  // namespace

Scene loadScene(const std::string& input, const std::vector<std::string>& settings,
                const Warn& warn, FilesRead* filesRead) {
    // A shader that objects share, or a --set that applies to all of them, would give the same
    // warning many times.
    std::set<std::string> said;
    const Warn warnOnce = [&](const std::string& message) {
        if (said.insert(message).second) {
            warn(message);
        }
    };
    FilesRead unwanted;
    Ledger ledger(filesRead != nullptr ? *filesRead : unwanted, warnOnce);
    Scene scene = withinMemory(input, [&] {
        return SceneReader(rootOf(input, settings, ledger), input, warnOnce, ledger).read();
    });
    scene.missingTextures.assign(ledger.missingTextures.begin(), ledger.missingTextures.end());
    scene.notDrawn.assign(ledger.notDrawn.begin(), ledger.notDrawn.end());
    return scene;
}

std::string sceneFileOf(const std::string& input, const std::vector<std::string>& settings,
                        const std::vector<std::string>& removed,
                        const std::filesystem::path& folder) {
    FilesRead unwanted;
    Ledger ledger(unwanted);
    Table root = rootOf(input, settings, ledger);
    root.override(fmt::format("version={}", sceneFormatVersion));
    return root.asFile(folder, removed);
}

}  // namespace raster
