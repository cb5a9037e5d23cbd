#include "raster/scene/posed_scene.h"

#include <algorithm>

#include "raster/scene/material_shader.h"
#include "raster/scene/overlays.h"

namespace raster {
namespace {

std::shared_ptr<const MeshPose> meshPoseOf(const Model::Placement& placement, const Rig& rig,
                                           const RigPose& pose) {
    MeshPose made{.jointMatrices = {},
                  .morphWeights = pose.morphWeights[rig.branches[placement.branch].node]};
    if (placement.skin) {
        for (const auto& [branch, meshToJoint] : rig.skins[*placement.skin]) {
            made.jointMatrices.push_back(pose.branchToModel[branch] * meshToJoint);
        }
    }
    return std::make_shared<const MeshPose>(std::move(made));
}

bool bendsItsOwnMesh(const Part& part) {
    return !part.shader && (!part.materialShader || part.materialShader->bendsMeshes());
}

}  // namespace

void setPose(std::span<Part> parts, const Object& object, const RigPose& pose) {
    for (Part& part : parts) {
        const Model::Placement& placement = object.model->placements[part.source.placement];
        // The joints alone place a skinned mesh, and its own node's transform is ignored.
        part.meshToWorld = object.modelToWorld *
                           object.instances[part.source.instance].instanceToModel *
                           (placement.skin ? glm::dmat4(1) : pose.branchToModel[placement.branch]) *
                           placement.surfaceToBranch;
        if (part.deformable) {
            part.pose = meshPoseOf(placement, *object.model->rig, pose);
            part.box = part.deformable->boxIn(*part.pose);
            part.isMirroredBySkin = part.deformable->isMirroredIn(*part.pose);
        }
    }
}

Part withMeshBent(Part part) {
    if (part.deformable) {
        part.mesh = std::make_shared<const Mesh>(part.deformable->bent(*part.pose));
        part.deformable.reset();
    }
    return part;
}

PosedScene::PosedScene(const Scene& scene, const Geometry& geometry, double seconds, Bend bend)
    : scene_(scene), geometry_(geometry) {
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        if (const Object& object = scene.objects[index]; object.model->rig) {
            const RigPose pose =
                object.model->rig->poseAt(object.animation, scene.seconds + seconds);
            moveParts(index, pose, bend);
            moveLightsAndCamera(index, pose);
        }
    }
}

void PosedScene::moveParts(std::size_t object, const RigPose& pose, Bend bend) {
    Geometry& geometry = movedGeometry_ ? *movedGeometry_ : movedGeometry_.emplace(geometry_);
    const auto objectOf = [](const Part& part) { return part.source.object; };
    const std::span<Part> parts = std::ranges::equal_range(geometry.parts, object, {}, objectOf);
    setPose(parts, scene_.objects[object], pose);

    const bool hasOverlays = std::erase_if(geometry.overlays, [&](const Part& part) {
                                 return objectOf(part) == object;
                             }) > 0;
    for (Part& part : parts) {
        if (bend == Bend::All || hasOverlays || !bendsItsOwnMesh(part)) {
            part = withMeshBent(part);
        }
        for (const glm::dvec4& corner : part.box.cornersUnder(part.meshToWorld)) {
            geometry.sphere.movedRadius =
                std::max(geometry.sphere.movedRadius,
                         glm::distance(glm::dvec3(corner), geometry.sphere.centre));
        }
    }
    addOverlays(scene_.objects[object].overlays, parts, geometry.overlays);
}

void PosedScene::moveLightsAndCamera(std::size_t index, const RigPose& pose) {
    const Object& object = scene_.objects[index];
    const auto isOnIt = [&](const std::optional<Mount>& mount) {
        return object.animation && mount && mount->object == index;
    };
    if (!isOnIt(scene_.camera.mount) &&
        std::ranges::none_of(scene_.lights, isOnIt, &Light::mount)) {
        return;
    }
    Scene& scene = movedScene_ ? *movedScene_ : movedScene_.emplace(scene_);
    const RigPose rest = object.model->rig->poseAt(std::nullopt, 0);
    // Returns the motion since the rest pose, in the space to which `fromModel` leads.
    const auto motionOf = [&](const Mount& mount, const glm::dmat4& fromModel) {
        const glm::dmat4 before = fromModel * rest.branchToModel[mount.branch];
        return glm::determinant(before) == 0
                   ? glm::dmat4(1)
                   : fromModel * pose.branchToModel[mount.branch] * glm::inverse(before);
    };
    for (Light& light : scene.lights) {
        if (isOnIt(light.mount)) {
            light = light.transformedBy(motionOf(*light.mount, light.space == LightSpace::Model
                                                                   ? glm::dmat4(1)
                                                                   : object.modelToWorld));
        }
    }
    if (isOnIt(scene.camera.mount)) {
        const glm::dmat4 motion = motionOf(*scene.camera.mount, object.modelToWorld);
        if (glm::determinant(motion) != 0) {
            scene.camera = scene.camera.transformedBy(motion);
        }
    }
}

}  // namespace raster
