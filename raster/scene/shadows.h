// A shadow map is the depths that a light sees, so each needs a camera at its light. Its texels are
// few, so that camera is aimed closely at what can cast a shadow.
#pragma once

#include "raster/scene/geometry.h"

namespace raster {

struct Shadow {
    Light light;  // in world space
    CameraMatrices camera;
    std::shared_ptr<const Texture> map;
};

// What is seen through casts none.
bool castsShadow(const Part& part);

// `light` is in world space, and `spin` is the pose's.
Shadow shadowOf(const Light& light, const Geometry& geometry, const glm::dmat4& spin);

}  // namespace raster
