#include "raster/io/scene/scene_objects.h"

#include "raster/io/scene/scene_instances.h"
#include "raster/io/scene/scene_materials.h"
#include "raster/io/scene/scene_models.h"
#include "raster/io/scene/scene_shaders.h"
#include "raster/io/scene/scene_values.h"

namespace raster {
namespace {

// These keys are for parts of OpenGL that Litness does not have, so we name them as such.
void refuseOtherStages(const Table& table) {
    for (const std::string& key : table.keys()) {
        const char* stage = key.starts_with("tess")                 ? "tessellation"
                            : key.starts_with("compute")            ? "compute shaders"
                            : key.starts_with("transform_feedback") ? "transform feedback"
                                                                    : nullptr;
        if (stage != nullptr) {
            table.valuesUnder(key).back().fail(fmt::format(
                "Litness does not run {}; it has vertex, geometry and fragment shaders", stage));
        }
    }
}

// Reads an object's transform, instances and other simple keys. Its model, its materials and its
// shader are read later.
Object placedObjectOf(const Table& table, const Warn& warn) {
    refuseOtherStages(table);
    // clang-format off
    table.allowOnly({
        "mesh", "detail", "positions", "indices", "colors", "texcoords", "primitive",
        "animation", "variant",
        "scale", "rotate", "translate", "matrix", "instances",
        "normals", "crease_angle", "winding",
        "color", "shader", "specular", "shininess", "metallic", "roughness", "emissive",
        "texture", "normal_map", "normal_scale", "metallic_roughness_map", "occlusion_map",
        "emissive_map", "specular_map", "opacity_map",
        "cull", "two_sided", "blend", "alpha_cutoff", "depth_test", "depth_write", "polygon_offset",
        "line_width", "point_size", "wireframe", "wire_color", "show_normals", "normal_length",
        "viewport", "scissor", "stencil", "color_mask", "depth_range", "depth_clamp",
        "alpha_to_coverage", "polygon_mode", "provoking_vertex", "clip_distances",
        "vertex_shader", "geometry_shader", "fragment_shader", "uniforms", "bind", "fullscreen",
        "media"});
    // clang-format on
    Object object{.modelToWorld = transformOf(table, warn),
                  .instances = instancesOf(table, warn),
                  .overlays = overlaysOf(table)};
    read(table, "color", object.color, rgbaOf);
    read(table, "normals", object.normals, [](const Value& value) {
        using enum Normals;
        return value.oneOf<Normals>(
            {{"auto", Auto}, {"flat", Flat}, {"smooth", Smooth}, {"crease", Crease}});
    });
    read(table, "crease_angle", object.creaseDegrees, numberWithin(0, 180));
    read(table, "winding", object.fixWinding,
         [](const Value& value) { return value.oneOf<bool>({{"keep", false}, {"fix", true}}); });
    return object;
}

void addDraws(const Object& object, const std::string& where, Ledger& ledger) {
    const auto instances = static_cast<double>(object.instances.size());
    double draws = 0, triangles = 0;
    for (const Model::Placement& placement : object.model->placements) {
        const Surface& surface = object.model->surfaces[placement.surface];
        draws += instances * static_cast<double>(surface.runs.size());
        triangles += instances * object.instances.front().copies.count *
                     static_cast<double>(surface.mesh->primitiveCount());
    }
    const std::string& place = where.empty() ? object.model->name : where;
    ledger.add(drawLimit, draws, place);
    ledger.add(drawnTriangleLimit, triangles, place);
    // Instances share their mesh, but each needs its own lines to show its normals.
    if (object.overlays.normals != Overlays::NormalsOf::None && instances > 1) {
        ledger.add(triangleLimit, triangles, place);
    }
}

}  // namespace

std::vector<Object> objectsOf(const std::vector<Table>& tables, const Scene& head,
                              SamplerLibrary& samplers, const Warn& warn, Ledger& ledger) {
    const bool isSrgbScene = head.srgb;
    checkTexelsOfMaps(tables);
    ModelLibrary models(isSrgbScene ? Encoding::Srgb : Encoding::Linear, ledger, warn);
    ShaderLibrary shaders(static_cast<int>(head.storage.formats.size()), samplers, warn, ledger);
    std::vector<Object> objects;
    objects.reserve(tables.size());
    for (const Table& table : tables) {
        Object& object = objects.emplace_back(placedObjectOf(table, warn));
        warnOfReplaced(table, "fragment_shader", {"shader"}, warn);
        shaders.readShader(table, object);
        // The model is loaded after the simple keys, so that a typo in one of them is reported at
        // once.
        object.model = models.modelOf(table, object);
        readAnimation(table, object);
        if (const auto variant = table.find("variant"); variant && object.model->variants.empty()) {
            variant->fail(object.model->name + " has no variants");
        }
        addDraws(object, table.where(), ledger);
        readMaterials(table, object, samplers, isSrgbScene);
        shaders.connectMaterials(object);
        warnOfMaterials(table, object, warn, ledger);
    }
    shaders.checkUniformsWereTaken();
    return objects;
}

}  // namespace raster
