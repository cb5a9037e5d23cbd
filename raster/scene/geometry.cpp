#include "raster/scene/geometry.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <map>
#include <tuple>

#include "raster/scene/mesh_builder.h"
#include "raster/scene/overlays.h"
#include "raster/scene/tangents.h"
#include "raster/scene/topology.h"
#include "raster/scene/user_shader.h"
#include "raster/scene/winding.h"

namespace raster {
namespace {

struct PreparedSurface {
    std::vector<std::shared_ptr<const Mesh>> runs;
    std::vector<Box> boxes;  // of each run
    glm::dmat4 meshToSurface{1};
    std::size_t flippedTriangles = 0;
};

std::vector<std::shared_ptr<const Mesh>> splitIntoRuns(const std::shared_ptr<const Mesh>& mesh,
                                                       const std::vector<Surface::Run>& runs) {
    if (runs.size() == 1) {
        return {mesh};
    }
    std::vector<std::shared_ptr<const Mesh>> meshes;
    MeshBuilder builder(*mesh);
    Corner corner = 0;
    for (const Surface::Run& run : runs) {
        for (std::size_t i = 0; i < 3 * run.triangleCount; ++i, ++corner) {
            builder.addCorner(vertexAt(*mesh, corner), mesh->normals[vertexAt(*mesh, corner)]);
        }
        meshes.push_back(std::make_shared<const Mesh>(builder.take()));
    }
    return meshes;
}

bool hasUnusedVertices(const Mesh& mesh) {
    std::vector<bool> isUsed(mesh.positions.size());
    for (const glm::uvec3& triangle : mesh.triangles) {
        isUsed[triangle.x] = isUsed[triangle.y] = isUsed[triangle.z] = true;
    }
    return std::ranges::count(isUsed, false) > 0;
}

// What an object's shader or materials ask of a mesh.
struct Demands {
    bool normals = true, tangents = false, tangentsOfSecondSet = false;
    bool ownPositions = false;  // A user's shader may compute with them, so they must not be moved.

    Demands(const Surface& surface, const Object& object) {
        if (object.shader) {
            tangents = object.shader->reads(glsl::AttributeName::Tangent);
            normals = tangents || object.shader->reads(glsl::AttributeName::Normal) ||
                      object.overlays.normals == Overlays::NormalsOf::Vertices;
            ownPositions = true;
            return;
        }
        for (const Surface::Run& run : surface.runs) {
            if (const std::optional<Map>& map = object.materials[run.material].maps[Map::Normal]) {
                tangents = true;
                tangentsOfSecondSet = map->readsSecondSet;
            }
        }
    }
    auto operator<=>(const Demands&) const = default;
};

// With its winding checked or mended, its normals, and no unused vertex.
std::shared_ptr<const Mesh> tidyTriangles(const Surface& surface, const Object& object,
                                          PreparedSurface& prepared, const Warn& warn) {
    const Demands demands(surface, object);
    std::shared_ptr<const Mesh> mesh = surface.mesh;
    if (!object.model->isBuiltIn) {
        if (object.fixWinding) {
            mesh = std::make_shared<const Mesh>(withFixedWinding(*mesh));
        } else {
            prepared.flippedTriangles = countFlippedTriangles(*mesh);
            // With normals of its own it is lit as its author meant, as a room may be.
            if (prepared.flippedTriangles == 0 && demands.normals && mesh->normals.empty() &&
                object.model->surfaces.size() == 1 && isInsideOut(*mesh)) {
                warn(
                    fmt::format("{}: it is inside out, so it is dark from outside; turn it with "
                                "--set object.winding=fix",
                                object.model->name));
            }
        }
    }
    // This also drops unused vertices, which would count towards the bounds. A built-in shape's
    // lie where used ones do. It numbers the vertices anew, which gl_VertexID would show, so a
    // shader that needs no normals gets none.
    const bool lacksNormals = (demands.normals || surface.runs.size() > 1) &&
                              (object.normals != Normals::Auto || !hasUsableNormals(*mesh));
    if (lacksNormals || (!object.model->isBuiltIn && hasUnusedVertices(*mesh))) {
        mesh =
            std::make_shared<const Mesh>(withNormals(*mesh, object.normals, object.creaseDegrees));
    }
    return mesh;
}

PreparedSurface prepare(const Surface& surface, const Object& object, const Warn& warn) {
    const Demands demands(surface, object);
    const bool hasTriangles = surface.mesh->primitive() == Primitive::Triangle;
    PreparedSurface prepared;
    std::shared_ptr<const Mesh> mesh =
        hasTriangles ? tidyTriangles(surface, object, prepared, warn) : surface.mesh;

    const Box box = Box::around(mesh->positions);
    if (hasTriangles && box.liesBeyond(20'000) && object.model->surfaces.size() == 1) {
        warn(
            fmt::format("{}: it lies so far from the origin that floats cannot hold its detail; "
                        "export it nearer, or as OBJ",
                        object.model->name));
    }
    // Floats would lose a mesh that lies far from its origin in the sum that brings it back into
    // view. The offset is better kept in a matrix of doubles.
    if (box.liesBeyond(8) && !demands.ownPositions) {
        const glm::vec3 offset = box.centre();
        Mesh centred = *mesh;
        for (glm::vec3& position : centred.positions) {
            position -= offset;
        }
        mesh = std::make_shared<const Mesh>(std::move(centred));
        prepared.meshToSurface = glm::translate(glm::dmat4(1), glm::dvec3(offset));
    }
    prepared.runs = splitIntoRuns(mesh, surface.runs);
    for (std::shared_ptr<const Mesh>& run : prepared.runs) {
        if (demands.tangents && run->tangents.empty() && !run->normals.empty()) {
            run = std::make_shared<const Mesh>(withTangents(*run, demands.tangentsOfSecondSet));
        }
        prepared.boxes.push_back(Box::around(run->positions));
    }
    return prepared;
}

// Objects that treat a surface alike share the result, and so do the renderers' caches.
class PreparedSurfaces {
public:
    explicit PreparedSurfaces(const Warn& warn) : warn_(warn) {}

    const PreparedSurface& get(const Surface& surface, const Object& object) {
        const auto [entry, isNew] =
            prepared_.try_emplace({surface.mesh.get(), object.normals, object.creaseDegrees,
                                   object.fixWinding, Demands(surface, object)});
        if (isNew) {
            entry->second = prepare(surface, object, warn_);
        }
        return entry->second;
    }

private:
    const Warn& warn_;
    std::map<std::tuple<const Mesh*, Normals, double, bool, Demands>, PreparedSurface> prepared_;
};

using Materials = std::vector<std::shared_ptr<const Material>>;

Materials materialsOf(const Object& object) {
    Materials materials;
    for (Material material : object.materials) {
        // Pushed back, so that the lines that lie on the faces win the depth test.
        if (object.overlays.wireframe == Overlays::Wireframe::Over) {
            material.depth.slopeOffset += 2 * material.lineWidth;
            material.depth.stepOffset += 16;
        }
        materials.push_back(std::make_shared<const Material>(std::move(material)));
    }
    return materials;
}

// Returns how many of the instance's triangles are flipped.
std::size_t addParts(const Object& object, Part::Source source, PreparedSurfaces& surfaces,
                     std::vector<Part>& parts) {
    const Model& model = *object.model;
    const Instance& instance = object.instances[source.instance];
    std::size_t flipped = 0;
    for (const Model::Placement& placement : model.placements) {
        const Surface& surface = model.surfaces[placement.surface];
        const PreparedSurface& prepared = surfaces.get(surface, object);
        flipped += prepared.flippedTriangles;
        for (std::size_t run = 0; run < surface.runs.size(); ++run) {
            source.material = surface.runs[run].material;
            parts.push_back({.mesh = prepared.runs[run],
                             .meshToWorld = object.modelToWorld * instance.instanceToModel *
                                            placement.surfaceToModel * prepared.meshToSurface,
                             .objectToWorld = object.modelToWorld,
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

// `parts` are those of this object.
void style(std::span<Part> parts, const Object& object) {
    const Materials materials = materialsOf(object);
    for (Part& part : parts) {
        part.tint = object.color * object.instances[part.source.instance].color;
        part.material = materials[part.source.material];
        part.shader = object.shader;
        part.materialShader = object.materialShader;
    }
}

// Every vertex of a prepared mesh is used.
void measureBounds(Geometry& geometry) {
    const bool hasOnlyBackdrops = std::ranges::all_of(geometry.parts, &Part::isBackdrop);
    const auto forEachWorldPosition = [&](auto visit) {
        for (const Part& part : geometry.parts) {
            if (part.isBackdrop() && !hasOnlyBackdrops) {
                continue;
            }
            for (const glm::vec3& position : part.mesh->positions) {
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

}  // namespace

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

bool Part::isBackdrop() const {
    return shader && shader->fillsScreen();
}

std::size_t Geometry::triangleCount() const {
    std::size_t count = 0;
    for (const Part& part : parts) {
        count += part.mesh->triangles.size();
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
