#include "raster/scene/geometry.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>

#include "raster/scene/overlays.h"
#include "raster/scene/posed_scene.h"
#include "raster/scene/prepared_surface.h"
#include "raster/scene/topology.h"
#include "raster/scene/user_shader.h"

namespace raster {
namespace {

using Materials = std::vector<std::shared_ptr<const Material>>;

Materials materialsOf(const Object& object) {
    Materials materials;
    for (Material material : object.materials) {
        // A polygon offset pushes the faces back, so that the wireframe wins the depth test.
        if (object.overlays.wireframe == Overlays::Wireframe::Over) {
            material.depth.slopeOffset += 2 * material.lineWidth;
            material.depth.stepOffset += 16;
        }
        materials.push_back(std::make_shared<const Material>(std::move(material)));
    }
    return materials;
}

// Adds the parts of one instance, and returns how many of its triangles are wound the wrong way.
std::size_t addParts(const Object& object, Part::Source source, PreparedSurfaces& surfaces,
                     std::vector<Part>& parts) {
    const Model& model = *object.model;
    const Instance& instance = object.instances[source.instance];
    std::size_t flipped = 0;
    for (source.placement = 0; source.placement < model.placements.size(); ++source.placement) {
        const Model::Placement& placement = model.placements[source.placement];
        const Surface& surface = model.surfaces[placement.surface];
        const PreparedSurface& prepared = surfaces.get(surface, object);
        flipped += prepared.flippedTriangles;
        for (std::size_t run = 0; run < surface.runs.size(); ++run) {
            source.material = surface.runs[run].material;
            parts.push_back({.mesh = prepared.runs[run],
                             .meshToWorld = object.modelToWorld * instance.instanceToModel *
                                            placement.surfaceToModel * prepared.meshToSurface,
                             .objectToWorld = object.modelToWorld,
                             .deformable = prepared.deformable,
                             .box = prepared.boxes[run],
                             .isConvex = model.isConvex,
                             .isHidden = object.overlays.wireframe == Overlays::Wireframe::Only &&
                                         !surface.mesh->triangles.empty(),
                             .source = source});
            source.firstTriangle += prepared.runs[run]->primitiveCount();
        }
    }
    return flipped;
}

// Gives each of an object's parts its tint, its material and its shader.
void style(std::span<Part> parts, const Object& object) {
    const Materials materials = materialsOf(object);
    for (Part& part : parts) {
        const Instance& instance = object.instances[part.source.instance];
        part.tint = object.color * instance.color;
        part.uniforms = instance.uniforms;
        part.copies = instance.copies;
        part.material = materials[part.source.material];
        part.shader = object.shader;
        part.materialShader = object.materialShader;
    }
}

}  // namespace

// A prepared mesh has no unused vertices, so every position counts towards the bounds.
void measureBounds(Geometry& geometry) {
    const bool isAllFullScreen = std::ranges::all_of(geometry.parts, &Part::isFullScreen);
    const auto forEachWorldPosition = [&](auto visit) {
        for (const Part& part : geometry.parts) {
            if (part.isFullScreen() && !isAllFullScreen) {
                continue;
            }
            const auto mesh = part.deformable ? withMeshBent(part).mesh : part.mesh;
            for (const glm::vec3& position : mesh->positions) {
                visit(glm::dvec3(part.meshToWorld * glm::dvec4(position, 1)));
            }
        }
    };
    Box box;
    forEachWorldPosition([&](const glm::dvec3& position) { box.include(position); });
    double radius = 0;
    forEachWorldPosition([&](const glm::dvec3& position) {
        radius = std::max(radius, glm::distance(position, box.centre()));
    });
    geometry.lowest = box.lowest;
    geometry.highest = box.highest;
    geometry.sphere = {box.centre(), radius > 0 ? radius : 1};
}

Geometry prepareGeometry(const std::vector<Object>& objects, const Warn& warn) {
    Geometry geometry;
    PreparedSurfaces surfaces(warn);
    std::map<std::string, std::size_t> flippedByModel;
    for (std::size_t index = 0; index < objects.size(); ++index) {
        const Object& object = objects[index];
        const std::size_t first = geometry.parts.size();
        for (std::size_t instance = 0; instance < object.instances.size(); ++instance) {
            flippedByModel[object.model->name] +=
                addParts(object, {index, instance}, surfaces, geometry.parts);
        }
        const std::span<Part> parts = std::span(geometry.parts).subspan(first);
        style(parts, object);
        if (object.model->rig) {
            setPose(parts, object, object.model->rig->poseAt(std::nullopt, 0));
        }
        addOverlays(object.overlays, parts, geometry.overlays);
    }
    for (const auto& [name, flipped] : flippedByModel) {
        geometry.flippedTriangles += flipped;
        if (flipped > 0) {
            warn(fmt::format(
                "{}: inconsistent winding: {} {} flipped, so the lighting may be patchy; repair it "
                "with winding = \"fix\" or --set object.winding=fix",
                name, flipped, flipped == 1 ? "triangle is" : "triangles are"));
        }
    }
    if (!geometry.parts.empty()) {
        measureBounds(geometry);
    }
    return geometry;
}

void restyle(Geometry& geometry, const std::vector<Object>& objects) {
    for (std::size_t index = 0; index < objects.size(); ++index) {
        style(std::ranges::equal_range(geometry.parts, index, {},
                                       [](const Part& part) { return part.source.object; }),
              objects[index]);
    }
}

bool Part::isFullScreen() const {
    return shader && shader->fillsScreen();
}

std::size_t Geometry::triangleCount() const {
    std::size_t count = 0;
    for (const Part& part : parts) {
        count += part.mesh->triangles.size() * part.copies.count;
    }
    return count;
}

double Part::area() const {
    const glm::dmat3 crossToWorld = cofactorsOf(meshToWorld);
    double sum = 0;
    for (std::size_t triangle = 0; triangle < mesh->triangles.size(); ++triangle) {
        sum += glm::length(crossToWorld * faceCross(*mesh, triangle)) / 2;
    }
    return sum;
}

double Geometry::area() const {
    double sum = 0;
    for (const Part& part : parts) {
        sum += part.area();
    }
    return sum;
}

}  // namespace raster
