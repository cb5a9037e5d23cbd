#include "raster/scene/geometry.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <limits>
#include <map>
#include <tuple>

#include "raster/scene/mesh_builder.h"
#include "raster/scene/tangents.h"
#include "raster/scene/topology.h"
#include "raster/scene/user_shader.h"
#include "raster/scene/winding.h"

namespace raster {
namespace {

struct Box {
    glm::dvec3 lowest{std::numeric_limits<double>::infinity()};
    glm::dvec3 highest{-std::numeric_limits<double>::infinity()};

    void include(const glm::dvec3& point) {
        lowest = glm::min(lowest, point);
        highest = glm::max(highest, point);
    }
    glm::dvec3 centre() const { return (lowest + highest) / 2.0; }
    bool liesBeyond(double sizes) const {
        return glm::length(centre()) > sizes * glm::distance(lowest, highest);
    }
};

struct PreparedSurface {
    std::vector<std::shared_ptr<const Mesh>> runs;
    glm::dmat4 meshToSurface{1};
    std::size_t flippedTriangles = 0;
};

Box boxOf(const Mesh& mesh) {
    Box box;
    for (const glm::vec3& position : mesh.positions) {
        box.include(position);
    }
    return box;
}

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

// What an object's shader asks of a mesh.
struct Demands {
    bool normals = true, tangents = false;
    bool ownPositions = false;  // A user's shader may compute with them, so they must not be moved.

    explicit Demands(const UserShader* shader) {
        if (shader != nullptr) {
            tangents = shader->reads(glsl::AttributeName::Tangent);
            normals = tangents || shader->reads(glsl::AttributeName::Normal);
            ownPositions = true;
        }
    }
    auto operator<=>(const Demands&) const = default;
};

PreparedSurface prepare(const Surface& surface, const Object& object, const Warn& warn) {
    const Demands demands(object.shader.get());
    PreparedSurface prepared;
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
    const Box box = boxOf(*mesh);
    if (box.liesBeyond(20'000) && object.model->surfaces.size() == 1) {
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
        run = demands.tangents ? std::make_shared<const Mesh>(withTangents(*run)) : run;
    }
    return prepared;
}

// Objects that treat a surface alike share the result, and so do the renderers' caches.
class PreparedSurfaces {
public:
    explicit PreparedSurfaces(const Warn& warn) : warn_(warn) {}

    const PreparedSurface& get(const Surface& surface, const Object& object) {
        const auto [entry, isNew] =
            prepared_.try_emplace({&surface, object.normals, object.creaseDegrees,
                                   object.fixWinding, Demands(object.shader.get())});
        if (isNew) {
            entry->second = prepare(surface, object, warn_);
        }
        return entry->second;
    }

private:
    const Warn& warn_;
    std::map<std::tuple<const Surface*, Normals, double, bool, Demands>, PreparedSurface> prepared_;
};

// Returns how many of the instance's triangles are flipped.
std::size_t addParts(const Object& object, const Instance& instance, PreparedSurfaces& surfaces,
                     std::vector<Part>& parts) {
    const Model& model = *object.model;
    std::size_t flipped = 0;
    for (const Model::Placement& placement : model.placements) {
        const Surface& surface = model.surfaces[placement.surface];
        const PreparedSurface& prepared = surfaces.get(surface, object);
        flipped += prepared.flippedTriangles;
        for (std::size_t run = 0; run < surface.runs.size(); ++run) {
            const Material& material = model.materials[surface.runs[run].material];
            parts.push_back({.mesh = prepared.runs[run],
                             .meshToWorld = object.modelToWorld * instance.instanceToModel *
                                            placement.surfaceToModel * prepared.meshToSurface,
                             .objectToWorld = object.modelToWorld,
                             .color = object.color * instance.color * material.color,
                             .cull = object.cull.value_or(material.cull),
                             .shader = object.shader});
        }
    }
    return flipped;
}

bool isBackdrop(const Part& part) {
    return part.shader && part.shader->fillsScreen();
}

// Every vertex of a prepared mesh lies on one of its triangles.
void measureBounds(Geometry& geometry) {
    const bool hasOnlyBackdrops = std::ranges::all_of(geometry.parts, isBackdrop);
    const auto forEachWorldPosition = [&](auto visit) {
        for (const Part& part : geometry.parts) {
            if (isBackdrop(part) && !hasOnlyBackdrops) {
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
    for (const Object& object : objects) {
        for (const Instance& instance : object.instances) {
            flippedByModel[object.model->name] +=
                addParts(object, instance, surfaces, geometry.parts);
        }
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

std::size_t Geometry::triangleCount() const {
    std::size_t count = 0;
    for (const Part& part : parts) {
        count += part.mesh->triangles.size();
    }
    return count;
}

double Geometry::area() const {
    double sum = 0;
    for (const Part& part : parts) {
        const glm::dmat3 crossToWorld = cofactorsOf(part.meshToWorld);
        for (std::size_t triangle = 0; triangle < part.mesh->triangles.size(); ++triangle) {
            sum += glm::length(crossToWorld * faceCross(*part.mesh, triangle)) / 2;
        }
    }
    return sum;
}

}  // namespace raster
