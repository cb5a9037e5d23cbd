#include "raster/io/model/gltf/primitives.h"

#include <fmt/format.h>

#include <numeric>

#include "raster/io/model/gltf/accessors.h"
#include "raster/io/model/gltf/compression.h"
#include "raster/io/model/gltf/deformation.h"

namespace raster::gltf {
namespace {

enum class Mode : std::uint8_t {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan
};

void assemble(Mode mode, const std::vector<unsigned>& indices, Mesh& mesh) {
    using enum Mode;
    const std::size_t count = indices.size();
    if (mode == Points) {
        mesh.points = indices;
    } else if (mode < Triangles) {
        for (std::size_t i = 0; i + (mode == LineLoop ? 0 : 1) < count;
             i += mode == Lines ? 2 : 1) {
            mesh.lines.emplace_back(indices[i], indices[(i + 1) % count]);
        }
    } else {
        for (std::size_t i = 0; i + 2 < count; i += mode == Triangles ? 3 : 1) {
            // Every second triangle of a strip runs clockwise, so two of its corners are swapped.
            const std::size_t swap = mode == TriangleStrip ? i % 2 : 0;
            mesh.triangles.emplace_back(indices[mode == TriangleFan ? 0 : i], indices[i + 1 + swap],
                                        indices[i + 2 - swap]);
        }
    }
}

std::size_t dropNotFinite(Mesh& mesh) {
    const auto isBad = [&](unsigned vertex) {
        return glm::any(glm::isnan(mesh.positions[vertex])) ||
               glm::any(glm::isinf(mesh.positions[vertex]));
    };
    return std::erase_if(mesh.points, isBad) +
           std::erase_if(mesh.lines,
                         [&](glm::uvec2 ends) { return isBad(ends.x) || isBad(ends.y); }) +
           std::erase_if(mesh.triangles,
                         [&](glm::uvec3 at) { return isBad(at.x) || isBad(at.y) || isBad(at.z); });
}

// Moves each unused vertex onto a used one, so that it cannot enlarge the model's bounds. Lines and
// points need this, because only triangle meshes have unused vertices removed later.
void moveUnusedVertices(Mesh& mesh) {
    std::vector<bool> isUsed(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.primitiveCount(); ++i) {
        isUsed[mesh.cornersOf(i).x] = isUsed[mesh.cornersOf(i).y] = true;
    }
    for (std::size_t i = 0; i < isUsed.size(); ++i) {
        mesh.positions[i] = mesh.positions[isUsed[i] ? i : mesh.cornersOf(0).x];
    }
}

Mesh verticesOf(const ReadAttribute& read) {
    Mesh mesh;
    const auto take = [&](const char* name, auto& list) {
        const std::vector<glm::vec4> values = read(name);
        list.assign(values.begin(), values.end());
    };
    take("POSITION", mesh.positions);
    take("NORMAL", mesh.normals);
    take("COLOR_0", mesh.colors);
    take("TEXCOORD_0", mesh.texcoords);
    take("TEXCOORD_1", mesh.texcoords1);
    if (!mesh.normals.empty()) {
        take("TANGENT", mesh.tangents);
    }
    // glTF's v axis runs down the image, and ours runs up.
    for (std::vector<glm::vec2>* set : {&mesh.texcoords, &mesh.texcoords1}) {
        for (glm::vec2& texcoord : *set) {
            texcoord.y = 1 - texcoord.y;
        }
    }
    return mesh;
}

}  // namespace

Surface surfaceOf(File& file, const Json& primitive, std::size_t& dropped,
                  std::set<std::string>& undrawn) {
    const Json& attributes = primitive.at("attributes");
    if (!attributes.contains("POSITION")) {
        return {std::make_shared<const Mesh>(), {}};
    }
    const Json& compressed = extensionIn(primitive, "KHR_draco_mesh_compression");
    DracoMesh draco = compressed.empty() ? DracoMesh() : decodeDraco(file, primitive);
    std::size_t vertexCount = 0;
    const ReadAttribute read = [&](const std::string& name) {
        if (!attributes.contains(name)) {
            return std::vector<glm::vec4>();
        }
        std::vector<glm::vec4> values = draco.attributes.contains(name)
                                            ? std::move(draco.attributes[name])
                                            : vectorsOf(file, attributes[name]);
        vertexCount = name == "POSITION" ? values.size() : vertexCount;
        if (values.size() != vertexCount) {
            throw Malformed(fmt::format("a mesh has {} positions but {} of {}", vertexCount,
                                        values.size(), name));
        }
        return values;
    };
    Mesh mesh = verticesOf(read);
    const std::shared_ptr<const Deformation> deformation =
        deformationOf(file, primitive, vertexCount, read, undrawn);
    if (deformation) {
        mesh.fileVertices.resize(vertexCount);
        std::iota(mesh.fileVertices.begin(), mesh.fileVertices.end(), 0);
    }

    std::vector<unsigned> indices = std::move(draco.indices);
    if (compressed.empty() && primitive.contains("indices")) {
        indices = indicesOf(file, primitive["indices"]);
    } else if (compressed.empty()) {
        indices.resize(mesh.positions.size());
        std::iota(indices.begin(), indices.end(), 0);
    }
    if (!indices.empty() && std::ranges::max(indices) >= mesh.positions.size()) {
        throw Malformed(fmt::format("a mesh names vertex {}, but has {}, counted from 0",
                                    std::ranges::max(indices), mesh.positions.size()));
    }
    const std::size_t mode = countAt(primitive, "mode", static_cast<std::size_t>(Mode::Triangles));
    if (mode > static_cast<std::size_t>(Mode::TriangleFan)) {
        throw Malformed(fmt::format("there is no primitive mode {}", mode));
    }
    assemble(compressed.empty() ? static_cast<Mode>(mode) : Mode::Triangles, indices, mesh);
    dropped += dropNotFinite(mesh);
    if (mesh.primitive() != Primitive::Triangle) {
        moveUnusedVertices(mesh);
    }
    const bool isFlat = mesh.normals.empty();
    return {.mesh = std::make_shared<const Mesh>(std::move(mesh)),
            .runs = {},
            .isFlatByDefault = isFlat,
            .deformation = deformation};
}

}  // namespace raster::gltf
