#include "raster/scene/prepared_surface.h"

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "raster/base/parallel.h"
#include "raster/scene/mesh_builder.h"
#include "raster/scene/tangents.h"
#include "raster/scene/topology.h"
#include "raster/scene/user_shader.h"
#include "raster/scene/winding.h"

namespace raster {
namespace {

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

// Returns the surface's mesh with its winding fixed if that is asked for, with normals if it needs
// them, and without unused vertices.
std::shared_ptr<const Mesh> tidyTriangles(const Surface& surface, const Object& object,
                                          const Demands& demands) {
    std::shared_ptr<const Mesh> mesh = surface.mesh;
    if (!object.model->isBuiltIn && object.fixWinding) {
        mesh = std::make_shared<const Mesh>(withFixedWinding(*mesh));
    }
    // withNormals() also drops unused vertices, which would otherwise count towards the bounds.
    // Those of a built-in shape are harmless, since they lie where used ones do. It renumbers the
    // vertices, which gl_VertexID would show, so it is not called just to make normals that no
    // shader reads.
    const bool lacksNormals = (demands.normals || surface.runs.size() > 1) &&
                              (object.normals != Normals::Auto || !hasUsableNormals(*mesh));
    if (lacksNormals || (!object.model->isBuiltIn && hasUnusedVertices(*mesh))) {
        const bool isFlat =
            object.normals == Normals::Auto && surface.isFlatByDefault && lacksNormals;
        mesh = std::make_shared<const Mesh>(
            withNormals(*mesh, isFlat ? Normals::Flat : object.normals, object.creaseDegrees,
                        surface.smoothingGroups));
    }
    return mesh;
}

// Checking the winding takes about as long as making the normals, so the two run side by side.
std::shared_ptr<const Mesh> tidyAndCheck(const Surface& surface, const Object& object,
                                         const Demands& demands, PreparedSurface& prepared,
                                         const Warn& warn) {
    if (object.model->isBuiltIn || object.fixWinding) {
        return tidyTriangles(surface, object, demands);
    }
    const Mesh& given = *surface.mesh;
    std::shared_ptr<const Mesh> tidy;
    const bool isWorthAThread = given.triangles.size() > 10'000 && omp_get_max_threads() > 1;
    forEachInParallel(2, isWorthAThread ? 2 : 1, [&](std::size_t task) {
        if (task == 0) {
            tidy = tidyTriangles(surface, object, demands);
        } else {
            prepared.flippedTriangles = countFlippedTriangles(given);
        }
    });
    // A mesh that has its own normals gets no warning. It is lit as its author meant, and may face
    // inward on purpose, as a room does.
    if (prepared.flippedTriangles == 0 && demands.normals && given.normals.empty() &&
        object.model->surfaces.size() == 1 && isInsideOut(given)) {
        warn(
            fmt::format("{}: it is inside out, so it is dark from outside; turn it with "
                        "--set object.winding=fix",
                        object.model->name));
    }
    return tidy;
}

PreparedSurface prepare(const Surface& surface, const Object& object, const Warn& warn) {
    const Demands demands(surface, object);
    // Vertices that are only neighbours would look unused, so such a mesh is left as it is.
    const bool hasTriangles =
        surface.mesh->primitive() == Primitive::Triangle && surface.mesh->neighbours.empty();
    PreparedSurface prepared;
    std::shared_ptr<const Mesh> mesh =
        hasTriangles ? tidyAndCheck(surface, object, demands, prepared, warn) : surface.mesh;

    const Box box = Box::around(mesh->positions);
    if (hasTriangles && box.liesBeyond(20'000) && object.model->surfaces.size() == 1) {
        warn(
            fmt::format("{}: it lies so far from the origin that floats cannot hold its detail; "
                        "export it nearer, or as OBJ",
                        object.model->name));
    }
    // If a mesh lies far from its origin, the vertex shader adds large numbers that nearly cancel,
    // and floats lose the detail. So the mesh is centred, and its offset is kept in a matrix of
    // doubles.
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
        if (run->sequence &&
            run->triangles != surface.mesh->triangles) {  // It is no longer a strip.
            Mesh plain = *run;
            plain.sequence.reset();
            plain.firstCorners.clear();
            run = std::make_shared<const Mesh>(std::move(plain));
        }
        if (surface.deformation) {
            prepared.deformable = std::make_shared<const DeformableMesh>(
                *run, *surface.deformation,
                object.normals == Normals::Auto && surface.isFlatByDefault ? Normals::Flat
                                                                           : object.normals);
            run = prepared.deformable->mesh();
        }
        prepared.boxes.push_back(Box::around(run->positions));
    }
    return prepared;
}

}  // namespace

Demands::Demands(const Surface& surface, const Object& object)
    : ownPositions(object.model->rig.has_value()) {
    if (object.shader) {
        tangents = object.shader->reads(glsl::AttributeName::Tangent);
        normals = tangents || object.shader->reads(glsl::AttributeName::Normal) ||
                  object.overlays.normals == Overlays::NormalsOf::Vertices;
        ownPositions = true;
        return;
    }
    for (const Surface::Run& run : surface.runs) {
        for (const Layer& layer : object.materials[run.material].layers) {
            if (const auto map = layer.maps.find("clearcoatNormalTexture");
                map != layer.maps.end()) {
                tangents = true;
                tangentsOfSecondSet = map->second.readsSecondSet;
            }
        }
        if (const std::optional<Map>& map = object.materials[run.material].maps[Map::Normal]) {
            tangents = true;
            tangentsOfSecondSet = map->readsSecondSet;
        }
    }
}

const PreparedSurface& PreparedSurfaces::get(const Surface& surface, const Object& object) {
    const auto [entry, isNew] =
        prepared_.try_emplace({surface.mesh.get(), object.normals, object.creaseDegrees,
                               object.fixWinding, Demands(surface, object)});
    if (isNew) {
        entry->second = prepare(surface, object, warn_);
    }
    return entry->second;
}

}  // namespace raster
