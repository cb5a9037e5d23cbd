#include "raster/io/model/assimp/model.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "raster/error.h"
#include "raster/io/common/files.h"
#include "raster/io/model/assimp/check_3ds.h"
#include "raster/io/model/assimp/files.h"

namespace raster {
namespace {

Material materialOf(const aiMaterial& source, const std::filesystem::path& path,
                    ModelImages& images) {
    Material material{.name = source.GetName().C_Str()};
    // Assimp makes up a grey material for a model that has none. Such a model is white here.
    aiColor3D color(1, 1, 1);
    if (material.name != AI_DEFAULT_MATERIAL_NAME && material.name != "%%%DEFAULT") {
        source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    }
    material.color = {color.r, color.g, color.b, 1};
    if (aiString name; source.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
        material.maps[Map::Color] = images.colorMapNamed(path.parent_path(), name.C_Str());
    }
    return material;
}

void addFacesOf(const aiMesh& mesh, const std::string& name, SurfaceBuilder& builder) {
    const FaceAttributes has{.normals = mesh.HasNormals(),
                             .colors = mesh.HasVertexColors(0),
                             .texcoords = mesh.HasTextureCoords(0)};
    const auto toVec3 = [](const aiVector3D& v) { return glm::vec3(v.x, v.y, v.z); };
    builder.startPart(mesh.mMaterialIndex);
    std::vector<FaceCorner> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        corners.clear();
        for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices)) {
            FaceCorner& corner = corners.emplace_back();
            corner.position = toVec3(mesh.mVertices[vertex]);
            if (has.normals) {
                corner.normal = toVec3(mesh.mNormals[vertex]);
            }
            if (has.colors) {
                const aiColor4D& color = mesh.mColors[0][vertex];
                corner.color = {color.r, color.g, color.b, color.a};
            }
            if (has.texcoords) {
                corner.texcoord = toVec3(mesh.mTextureCoords[0][vertex]);
            }
        }
        if (corners.size() > cornerLimit.most) {
            cornerLimit.check(static_cast<double>(corners.size()), name);
        }
        builder.addFace(corners, has);
    }
}

// A list of meshes that have the same transform. They are joined into one surface, so that normals
// can be smoothed across the seams between them.
struct MeshGroup {
    glm::dmat4 toModel;
    std::vector<unsigned> meshes;
};

std::vector<MeshGroup> groupsOf(const aiNode& root) {
    std::vector<MeshGroup> groups;
    std::vector<std::pair<const aiNode*, glm::dmat4>> waiting{{&root, glm::dmat4(1)}};
    while (!waiting.empty()) {
        const auto [node, parentToModel] = waiting.back();
        waiting.pop_back();
        // Assimp's matrices are stored row by row.
        const glm::dmat4 toModel =
            parentToModel * glm::dmat4(glm::transpose(glm::make_mat4(node->mTransformation[0])));
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
            if (groups.empty() || groups.back().toModel != toModel) {
                groups.push_back({toModel, {}});
            }
            groups.back().meshes.push_back(mesh);
        }
        for (unsigned child = node->mNumChildren; child-- > 0;) {
            waiting.emplace_back(node->mChildren[child], toModel);
        }
    }
    return groups;
}

void addSurfaces(const aiScene& scene, Model& model, SkippedFaces& skipped) {
    std::map<std::vector<unsigned>, std::size_t> surfaceOfMeshes;
    for (const MeshGroup& group : groupsOf(*scene.mRootNode)) {
        const auto [entry, isNew] =
            surfaceOfMeshes.try_emplace(group.meshes, model.surfaces.size());
        if (isNew) {
            SurfaceBuilder builder(skipped);
            for (const unsigned mesh : group.meshes) {
                addFacesOf(*scene.mMeshes[mesh], model.name, builder);
            }
            model.surfaces.push_back(std::move(builder).take());
        }
        if (!std::isfinite(glm::determinant(group.toModel) + glm::length(group.toModel[3]))) {
            throw Error(fmt::format("{}: a node's transform is not finite; export the model again",
                                    model.name));
        }
        if (!model.surfaces[entry->second].runs.empty()) {
            model.placements.push_back({entry->second, group.toModel});
        }
    }
}

// Converts the materials that some triangle uses, and renumbers the runs to match. That leaves out
// the default material that Assimp adds to every model.
void addMaterials(const aiScene& scene, const std::filesystem::path& path, ModelImages& images,
                  Model& model) {
    std::map<std::size_t, std::size_t> ourIndex;
    for (Surface& surface : model.surfaces) {
        for (Surface::Run& run : surface.runs) {
            const auto [entry, isNew] = ourIndex.try_emplace(run.material, model.materials.size());
            if (isNew) {
                model.materials.push_back(
                    materialOf(*scene.mMaterials[run.material], path, images));
            }
            run.material = entry->second;
        }
    }
}

}  // namespace

bool hasAssimp() {
    return true;
}

Model readWithAssimp(std::string_view bytes, const std::filesystem::path& path, ModelImages& images,
                     Ledger& ledger, SkippedFaces& skipped) {
    Assimp::Importer importer;
    const std::string extension = extensionOf(path);
    // For an unknown extension, Assimp would guess the format from the contents. It could then read
    // an OBJ or a PLY file, with none of the checks that our own readers make.
    if (!importer.IsExtensionSupported(extension)) {
        throw Error(path.string() +
                    ": its name gives no format of model; end it in .obj, .stl, .ply, .gltf, .glb "
                    "or .3ds, a scene's in .toml, or a captured frame's in .litness");
    }
    auto* files = new AssimpFiles(
        path, extension == ".3ds" ? checked3ds(bytes, path.string()) : bytes, ledger);
    importer.SetIOHandler(files);  // The importer owns it from here on.
    // A 3DS file has no normals, and those that Assimp makes up round off a box's corners.
    const unsigned steps =
        aiProcess_ValidateDataStructure | (extension == ".3ds" ? aiProcess_DropNormals : 0U);
    const aiScene* scene = importer.ReadFile(files->modelName(), steps);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const std::string_view cause = importer.GetErrorString();
        if (cause.ends_with(std::bad_alloc().what())) {
            failForMemory(path.string());
        }
        throw Error(fmt::format(
            "{}: cannot read this model ({}); check that it is a whole OBJ, STL, PLY, glTF, GLB or "
            "3DS file, or export it again",
            path.string(), cause));
    }

    Model model{.name = path.string()};
    addSurfaces(*scene, model, skipped);
    addMaterials(*scene, path, images, model);
    return model;
}

}  // namespace raster
