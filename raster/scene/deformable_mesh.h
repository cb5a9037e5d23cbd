// A mesh that a skin or morph targets bend. The vertex shader does the bending, in
// shaders/parts/pose.glsl, and this class gives it its inputs. It can also do the same work on the
// CPU, for bounds and for shaders that do not bend the mesh themselves.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "raster/glsl/shader.h"
#include "raster/mesh.h"
#include "raster/scene/box.h"
#include "raster/scene/normals.h"

namespace raster {

// How a mesh can bend, as its file gives it. Each list that is not empty has an entry for each of
// the file's vertices.
struct Deformation {
    // Each vertex follows four of a skin's joints, by these weights. A second set adds four more.
    struct Influences {
        std::vector<glm::uvec4> joints;
        std::vector<glm::vec4> weights;
    };
    // A morph target holds what is added to the vertices when its weight is 1.
    struct MorphTarget {
        std::vector<glm::vec3> positions, normals, tangents;
    };

    std::vector<Influences> influences;
    std::vector<MorphTarget> targets;
};

struct MeshPose {
    std::vector<glm::dmat4>
        jointMatrices;                 // from the mesh's space to the model's; empty if no skin
    std::vector<double> morphWeights;  // Weights that are left out are 0.
};

class DeformableMesh {
public:
    // `prepared.fileVertices` says which of the file's vertices each of its own was copied from.
    // `normals` says how its normals were made, where Auto means that they were read from the file.
    DeformableMesh(Mesh prepared, const Deformation& deformation, Normals normals);

    // This is the mesh before it is bent, with the joints and weights as attributes.
    const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }

    // These two give the macros and the uniforms of pose.glsl.
    std::string definesFor(const MeshPose& pose) const;
    void setOn(GlslShader& shader, const MeshPose& pose) const;

    Mesh bent(const MeshPose& pose) const;

    // Returns whether the skin mirrors the mesh, which reverses its triangles' winding.
    bool isMirroredIn(const MeshPose& pose) const;

    // Returns a box that holds the bent mesh. It is quick to find, and may be too large.
    Box boxIn(const MeshPose& pose) const;

private:
    enum Offset { OfPosition, OfNormal, OfTangent, OffsetCount };

    void takeInfluences(const Deformation& deformation, Mesh& mesh);
    void takeTargets(const Deformation& deformation, const Mesh& mesh);
    std::size_t indexOf(std::size_t vertex, std::size_t target, Offset offset) const {
        return (target * vertexCount_ + vertex) * OffsetCount + offset;
    }

    std::size_t vertexCount_;
    Normals normals_;
    std::shared_ptr<const Mesh> mesh_;
    Box box_;

    // The shader gets only the joints that this mesh uses, and `influences_` counts among those.
    struct UsedJoint {
        unsigned inSkin;
        Box box{};  // around the vertices that follow it
    };
    std::vector<UsedJoint> joints_;
    std::vector<Deformation::Influences> influences_;

    std::vector<Box> targetBoxes_;  // around each target's offsets of positions
    std::vector<glm::vec4> offsets_;
    Sampler offsetMap_;  // holds `offsets_`, row after row
};

}  // namespace raster
