// `litness inspect` prints what was loaded: the triangles, bounds, winding, lights and materials.
#include <fmt/format.h>
#include <map>

#include "apps/litness/commands/commands.h"
#include "apps/litness/common/json.h"

namespace litness {
namespace {

Json reportOf(const raster::Material& material, bool hasOwnShader) {
    Json maps = Json::object();
    for (std::size_t kind = 0; kind < raster::mapKindNames.size(); ++kind) {
        if (const std::optional<raster::Map>& map = material.maps[kind]) {
            maps[std::string(raster::mapKindNames[kind])] = map->path ? Json(*map->path) : Json();
        }
    }
    return {
        {"name", material.name},
        {"shader", hasOwnShader ? "own" : raster::shadingNames[static_cast<int>(material.shading)]},
        {"color", jsonOf(glm::vec3(material.color))},
        {"alpha", jsonOf(material.color.a)},
        {"blend", raster::blendNames[static_cast<int>(material.blend)]},
        {"texture", maps.value("color", Json())},
        {"maps", maps}};
}

// The materials of objects that share a model and treat it alike are listed only once.
Json materialsOf(const raster::Scene& scene) {
    Json all = Json::array();
    std::map<const raster::Model*, std::vector<Json>> seen;
    for (const raster::Object& object : scene.objects) {
        Json own = Json::array();
        for (const raster::Material& material : object.materials) {
            own.push_back(reportOf(material, object.shader || object.materialShader));
        }
        if (std::vector<Json>& earlier = seen[object.model.get()];
            std::ranges::count(earlier, own) == 0) {
            all.insert(all.end(), own.begin(), own.end());
            earlier.push_back(own);
        }
    }
    return all;
}

Json animationsOf(const raster::Scene& scene) {
    Json all = Json::array();
    for (std::size_t object = 0; object < scene.objects.size(); ++object) {
        const std::optional<raster::Rig>& rig = scene.objects[object].model->rig;
        for (std::size_t number = 0; rig && number < rig->animations.size(); ++number) {
            all.push_back({{"object", object},
                           {"number", number},
                           {"name", rig->animations[number].name},
                           {"seconds", jsonOf(rig->animations[number].seconds)},
                           {"playing", scene.objects[object].animation == number}});
        }
    }
    return all;
}

std::vector<std::string> variantsOf(const raster::Scene& scene) {
    std::vector<std::string> all;
    for (const raster::Object& object : scene.objects) {
        std::ranges::copy_if(
            object.model->variants, std::back_inserter(all),
            [&](const std::string& name) { return std::ranges::count(all, name) == 0; });
    }
    return all;
}

// Returns the scene with its geometry, and the bounds of that, as they are at the scene's time.
// Returns nothing if no model in it can move.
std::optional<LoadedScene> posed(const LoadedScene& resting) {
    const raster::PosedScene moved(resting.scene, resting.geometry, 0,
                                   raster::PosedScene::Bend::All);
    if (&moved.geometry() == &resting.geometry || resting.geometry.parts.empty()) {
        return std::nullopt;
    }
    LoadedScene now{resting.scene, moved.geometry()};
    raster::measureBounds(now.geometry);
    return now;
}

Json reportOf(const LoadedScene& loaded) {
    const raster::Geometry& geometry = loaded.geometry;
    return {{"triangles", geometry.triangleCount()},
            {"draws", geometry.parts.size()},
            {"bounds", Json::array({jsonOf(geometry.lowest), jsonOf(geometry.highest)})},
            {"area", jsonOf(geometry.area())},
            {"flipped_triangles", geometry.flippedTriangles},
            {"lights", loaded.scene.lights.size()},
            {"materials", materialsOf(loaded.scene)},
            {"animations", animationsOf(loaded.scene)},
            {"variants", variantsOf(loaded.scene)}};
}

std::string textOf(const glm::dvec3& v) {
    return fmt::format("({:.7g}, {:.7g}, {:.7g})", v.x, v.y, v.z);
}

void printText(const LoadedScene& loaded) {
    const raster::Geometry& geometry = loaded.geometry;
    fmt::print("triangles:  {}\n", geometry.triangleCount());
    fmt::print("draws:      {}\n", geometry.parts.size());
    fmt::print("bounds:     {} to {}\n", textOf(geometry.lowest), textOf(geometry.highest));
    fmt::print("area:       {:g}\n", geometry.area());
    fmt::print("winding:    {}\n",
               geometry.flippedTriangles == 0
                   ? "consistent"
                   : fmt::format("inconsistent, with {} flipped", geometry.flippedTriangles));
    fmt::print("lights:     {}\n", loaded.scene.lights.size());
    for (const Json& material : materialsOf(loaded.scene)) {
        const std::string name = material["name"];
        fmt::print("material:   {}, {}, color ({})", name.empty() ? "unnamed" : name,
                   material["shader"].get<std::string>(),
                   fmt::join(material["color"].get<std::vector<float>>(), ", "));
        for (const auto& [kind, path] : material["maps"].items()) {
            fmt::print(", {} map {}", kind,
                       path.is_null() ? "inside the model" : path.get<std::string>());
        }
        fmt::print("\n");
    }
    for (const Json& animation : animationsOf(loaded.scene)) {
        fmt::print("animation:  {} \"{}\", {:g} s{}\n", animation["number"].get<int>(),
                   animation["name"].get<std::string>(), animation["seconds"].get<double>(),
                   animation["playing"] == true ? ", playing" : "");
    }
    for (const std::string& variant : variantsOf(loaded.scene)) {
        fmt::print("variant:    {}\n", variant);
    }
}

}  // namespace

ExitStatus inspect(const std::string& input, const Options& options) {
    const FrameSource source = load(input, options);
    if (source.captured() != nullptr) {
        inspectCaptured(source, options);
        return Success;
    }
    const LoadedScene& resting = source.sceneFor("inspect");
    const std::optional<LoadedScene> moved = posed(resting);
    const LoadedScene& loaded = moved ? *moved : resting;
    if (options.json) {
        printJson(reportOf(loaded));
    } else {
        printText(loaded);
    }
    return Success;
}

}  // namespace litness
