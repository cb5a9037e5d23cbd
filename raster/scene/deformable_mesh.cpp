#include "raster/scene/deformable_mesh.h"

#include <fmt/core.h>

#include <bit>
#include <map>

#include "raster/scene/material_shader.h"
#include "raster/scene/normals.h"

namespace raster {
namespace {

constexpr int offsetMapWidth = 4096;  // pose.glsl has the same number.

glm::vec3 unitOrZero(const glm::dvec3& v) {
    return glm::length(v) > 0 ? glm::normalize(v) : v;
}

// Returns, for each vertex, the average normal of the faces that use it.
std::vector<glm::vec3> normalsFromFaces(const Mesh& mesh, bool isMirrored = false) {
    std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3(0));
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            sums[mesh.triangles[triangle][corner]] +=
                faceCross(mesh, triangle) * (isMirrored ? -1.0 : 1.0);
        }
    }
    std::vector<glm::vec3> normals(sums.size());
    std::ranges::transform(sums, normals.begin(), unitOrZero);
    return normals;
}

}  // namespace

DeformableMesh::DeformableMesh(Mesh prepared, const Deformation& deformation, Normals normals)
    : vertexCount_(prepared.positions.size()),
      normals_(prepared.triangles.empty() ? Normals::Auto : normals),
      box_(Box::around(prepared.positions)) {
    takeInfluences(deformation, prepared);
    if (!deformation.targets.empty()) {
        takeTargets(deformation, prepared);
    }
    mesh_ = std::make_shared<const Mesh>(std::move(prepared));
}

void DeformableMesh::takeInfluences(const Deformation& deformation, Mesh& mesh) {
    std::map<unsigned, unsigned> placeOf;  // of each joint in `joints_`
    for (const Deformation::Influences& given : deformation.influences) {
        Deformation::Influences& own = influences_.emplace_back();
        for (std::size_t vertex = 0; vertex < vertexCount_; ++vertex) {
            const unsigned inFile = mesh.fileVertices[vertex];
            own.weights.push_back(given.weights[inFile]);
            own.joints.emplace_back(0);
            for (int i = 0; i < 4; ++i) {
                if (given.weights[inFile][i] == 0) {
                    continue;
                }
                const auto [place, isNew] =
                    placeOf.try_emplace(given.joints[inFile][i], joints_.size());
                if (isNew) {
                    joints_.push_back({place->first});
                }
                own.joints.back()[i] = place->second;
                joints_[place->second].box.include(mesh.positions[vertex]);
            }
        }
        const std::size_t set = influences_.size() - 1;
        mesh.attributes.push_back(VertexAttribute::of(fmt::format("joints{}", set), own.joints));
        mesh.attributes.push_back(VertexAttribute::of(fmt::format("weights{}", set), own.weights));
    }
}

void DeformableMesh::takeTargets(const Deformation& deformation, const Mesh& mesh) {
    const std::size_t rows =
        indexOf(0, deformation.targets.size(), OfPosition) / offsetMapWidth + 1;
    offsets_.resize(rows * offsetMapWidth, glm::vec4(0));
    const std::vector<glm::vec3> restingNormals = normalsFromFaces(mesh);
    for (const Deformation::MorphTarget& given : deformation.targets) {
        const std::size_t target = targetBoxes_.size();
        const auto take = [&](const std::vector<glm::vec3>& list, Offset offset) {
            for (std::size_t vertex = 0; vertex < vertexCount_ && !list.empty(); ++vertex) {
                offsets_[indexOf(vertex, target, offset)] = {list[mesh.fileVertices[vertex]], 0};
            }
        };
        take(given.positions, OfPosition);
        take(given.normals, OfNormal);
        take(given.tangents, OfTangent);

        Box& box = targetBoxes_.emplace_back();
        Mesh morphed{.positions = mesh.positions, .triangles = mesh.triangles};
        for (std::size_t vertex = 0; vertex < vertexCount_; ++vertex) {
            const glm::vec3 offset = offsets_[indexOf(vertex, target, OfPosition)];
            box.include(offset);
            morphed.positions[vertex] += offset;
        }
        if (normals_ != Normals::Auto) {
            const std::vector<glm::vec3> normals = normalsFromFaces(morphed);
            for (std::size_t vertex = 0; vertex < vertexCount_; ++vertex) {
                offsets_[indexOf(vertex, target, OfNormal)] = {
                    normals[vertex] - restingNormals[vertex], 0};
            }
        }
    }
    offsetMap_ = {.texture = Texture::ofFloats(
                      {{offsetMapWidth, static_cast<int>(rows)}, TexelFormat::Rgba32f},
                      {&offsets_[0].x, 4 * offsets_.size()}),
                  .mip = MipFilter::None};
}

std::string DeformableMesh::definesFor(const MeshPose& pose) const {
    std::string defines = normals_ == Normals::Flat ? "#define BENT_FLAT_FACES 1\n" : "";
    if (!pose.jointMatrices.empty()) {
        // The count is rounded up, so that many meshes can share one compiled shader.
        defines += fmt::format("#define JOINT_COUNT {}\n#define JOINT_SETS {}\n",
                               std::bit_ceil(std::max<std::size_t>(joints_.size(), 16)),
                               influences_.size());
    }
    if (!targetBoxes_.empty()) {
        defines += fmt::format("#define MORPH_TARGET_COUNT {}\n", targetBoxes_.size());
    }
    return defines;
}

void DeformableMesh::setOn(GlslShader& shader, const MeshPose& pose) const {
    if (!pose.jointMatrices.empty()) {
        std::vector<double> numbers;
        for (const UsedJoint& joint : joints_) {
            const glm::dmat4 rows = glm::transpose(pose.jointMatrices[joint.inSkin]);
            numbers.insert(numbers.end(), glm::value_ptr(rows), glm::value_ptr(rows) + 12);
        }
        setIfDeclared(shader, "jointRows", std::span<const double>(numbers));
    }
    if (!targetBoxes_.empty()) {
        std::vector<double> weights = pose.morphWeights;
        weights.resize(targetBoxes_.size());
        setIfDeclared(shader, "morphWeights", std::span<const double>(weights));
        setIfDeclared(shader, "morphOffsets", offsetMap_);
        setIfDeclared(shader, "vertexCount", static_cast<double>(vertexCount_));
    }
}

Mesh DeformableMesh::bent(const MeshPose& pose) const {
    Mesh mesh = *mesh_;
    const std::size_t targets = std::min(targetBoxes_.size(), pose.morphWeights.size());
    for (std::size_t vertex = 0; vertex < vertexCount_; ++vertex) {
        const auto morphed = [&](glm::dvec3 value, Offset offset) {
            for (std::size_t target = 0; target < targets; ++target) {
                value += pose.morphWeights[target] *
                         glm::dvec3(offsets_[indexOf(vertex, target, offset)]);
            }
            return value;
        };
        glm::dmat4 skin(pose.jointMatrices.empty() ? 1 : 0);
        for (const auto& [joints, weights] : influences_) {
            for (int i = 0; i < 4 && !pose.jointMatrices.empty(); ++i) {
                skin += double{weights[vertex][i]} *
                        pose.jointMatrices[joints_[joints[vertex][i]].inSkin];
            }
        }
        mesh.positions[vertex] = skin * glm::dvec4(morphed(mesh.positions[vertex], OfPosition), 1);
        if (!mesh.normals.empty()) {
            mesh.normals[vertex] =
                unitOrZero(normalMatrixOf(skin) * morphed(mesh.normals[vertex], OfNormal));
        }
        if (!mesh.tangents.empty()) {
            glm::vec4& tangent = mesh.tangents[vertex];
            tangent = {unitOrZero(glm::dmat3(skin) * morphed(tangent, OfTangent)),
                       glm::determinant(skin) < 0 ? -tangent.w : tangent.w};
        }
    }
    if (normals_ == Normals::Flat && !mesh.normals.empty()) {
        mesh.normals = normalsFromFaces(mesh, isMirroredIn(pose));
    }
    return mesh;
}

bool DeformableMesh::isMirroredIn(const MeshPose& pose) const {
    return !pose.jointMatrices.empty() &&
           glm::determinant(pose.jointMatrices[joints_[0].inSkin]) < 0;
}

// A skinned vertex is a weighted average of the places to which its joints would take it, so it
// lies within any box that holds all those places.
Box DeformableMesh::boxIn(const MeshPose& pose) const {
    const auto morphed = [&](Box box) {
        for (std::size_t i = 0; i < std::min(targetBoxes_.size(), pose.morphWeights.size()); ++i) {
            const glm::dvec3 a = pose.morphWeights[i] * targetBoxes_[i].lowest,
                             b = pose.morphWeights[i] * targetBoxes_[i].highest;
            box = {box.lowest + glm::min(a, b), box.highest + glm::max(a, b)};
        }
        return box;
    };
    if (pose.jointMatrices.empty()) {
        return morphed(box_);
    }
    Box all;
    for (const auto& [inSkin, box] : joints_) {
        for (const glm::dvec4& corner : morphed(box).cornersUnder(pose.jointMatrices[inSkin])) {
            all.include(corner);
        }
    }
    return all;
}

}  // namespace raster
