#include <set>

#include "apps/litness/commands.h"
#include "apps/litness/json.h"

namespace litness {
namespace {

// Those of each model, once, as its file gives them.
std::vector<raster::Material> materialsOf(const raster::Scene& scene) {
    std::vector<raster::Material> materials;
    std::set<const raster::Model*> seen;
    for (const raster::Object& object : scene.objects) {
        if (seen.insert(object.model.get()).second) {
            materials.insert(materials.end(), object.model->materials.begin(),
                             object.model->materials.end());
        }
    }
    return materials;
}

Json reportOf(const LoadedScene& loaded) {
    Json materials = Json::array();
    for (const raster::Material& material : materialsOf(loaded.scene)) {
        materials.push_back(
            {{"name", material.name},
             {"color", jsonOf(material.color)},
             {"texture", material.texturePath ? Json(*material.texturePath) : Json()}});
    }
    const raster::Geometry& geometry = loaded.geometry;
    return {{"triangles", geometry.triangleCount()},
            {"draws", geometry.parts.size()},
            {"bounds", Json::array({jsonOf(geometry.lowest), jsonOf(geometry.highest)})},
            {"area", jsonOf(geometry.area())},
            {"flipped_triangles", geometry.flippedTriangles},
            {"materials", materials}};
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
    for (const raster::Material& material : materialsOf(loaded.scene)) {
        fmt::print(
            "material:   {}, color {}{}\n", material.name.empty() ? "unnamed" : material.name,
            textOf(material.color),
            material.texturePath ? ", texture " + *material.texturePath + " (not drawn)" : "");
    }
}

}  // namespace

ExitStatus inspect(const std::string& input, const Options& options) {
    const LoadedScene loaded = load(input, options);
    if (options.json) {
        printJson(reportOf(loaded));
    } else {
        printText(loaded);
    }
    return Success;
}

}  // namespace litness
