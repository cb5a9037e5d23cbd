#include "raster/io/model/gltf/size_check.h"

#include "raster/io/common/input_limits.h"
#include "raster/io/image/texel_count.h"

namespace raster::gltf {
namespace {

// Returns the number of elements in the accessor that `owner[key]` names, or 0 if it names none.
double elementsAt(const File& file, const Json& owner, const char* key) {
    return owner.contains(key)
               ? static_cast<double>(countAt(file.item("accessors", owner[key]), "count"))
               : 0;
}

struct MeshSize {
    double draws = 0, vertices = 0, triangles = 0, morphedVertices = 0;
};

MeshSize sizeOfMesh(const File& file, const Json& mesh) {
    MeshSize size;
    for (const Json& primitive : memberOf(mesh, "primitives")) {
        const double vertices = elementsAt(file, memberOf(primitive, "attributes"), "POSITION");
        const double corners =
            primitive.contains("indices") ? elementsAt(file, primitive, "indices") : vertices;
        // Mode 4 is a list of triangles, and mode 1 a list of lines. In the other modes, each
        // corner adds about one primitive.
        const std::size_t mode = countAt(primitive, "mode", 4);
        size.triangles += std::floor(corners / (mode == 4 ? 3 : mode == 1 ? 2 : 1));
        size.vertices += vertices;
        const auto targets = static_cast<double>(memberOf(primitive, "targets").size());
        morphTargetLimit.check(targets, file.path().string());
        // Flat normals give each corner a vertex of its own.
        size.morphedVertices += targets * (memberOf(primitive, "attributes").contains("NORMAL")
                                               ? vertices
                                               : std::max(vertices, corners));
        ++size.draws;
    }
    return size;
}

double instanceCountOf(const File& file, const Json& node) {
    const Json& attributes = memberOf(extensionIn(node, "EXT_mesh_gpu_instancing"), "attributes");
    return std::max({1.0, elementsAt(file, attributes, "TRANSLATION"),
                     elementsAt(file, attributes, "ROTATION"),
                     elementsAt(file, attributes, "SCALE")});
}

}  // namespace

void checkLimits(const File& file, std::span<const PlacedNode> nodes, const std::string& name) {
    std::map<const Json*, MeshSize> sizes;
    MeshSize held, drawn;
    for (const PlacedNode& placed : nodes) {
        if (!placed.node->contains("mesh")) {
            continue;
        }
        const Json& mesh = file.item("meshes", placed.node->at("mesh"));
        const auto [entry, isNew] = sizes.try_emplace(&mesh);
        MeshSize& size = entry->second;
        if (isNew) {
            size = sizeOfMesh(file, mesh);
            held.vertices += size.vertices;
            held.triangles += size.triangles;
            held.morphedVertices += size.morphedVertices;
        }
        const double instances = instanceCountOf(file, *placed.node);
        drawn.draws += instances * std::max(size.draws, 1.0);
        drawn.triangles += instances * size.triangles;
    }
    triangleLimit.check(held.triangles, name);
    vertexLimit.check(held.vertices, name);
    morphedVertexLimit.check(held.morphedVertices, name);
    drawLimit.check(drawn.draws, name);
    drawnTriangleLimit.check(drawn.triangles, name);
}

void checkTexelLimit(File& file, const std::string& name) {
    std::set<const Json*> seen;
    std::set<std::filesystem::path> paths;
    double texels = 0;
    for (const Json& texture : memberOf(file.root(), "textures")) {
        try {
            const Json& image = file.item("images", texture.at("source"));
            if (!seen.insert(&image).second) {
                continue;
            }
            if (!image.contains("uri")) {
                texels += texelsInImage(name, file.bytesOfView(image.at("bufferView")));
            } else if (const auto bytes = File::bytesInside(image["uri"].get<std::string>())) {
                texels += texelsInImage(name, *bytes);
            } else {
                paths.insert(file.pathOf(image["uri"]));
            }
        } catch (const Malformed&) {
            continue;  // A faulty texture is reported later, and only if a material uses it.
        } catch (const Json::exception&) {
            continue;
        }
    }
    texelLimit.check(texels + texelsInFiles(paths), name);
}

}  // namespace raster::gltf
