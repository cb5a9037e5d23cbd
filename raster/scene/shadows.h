// Sets up shadow mapping. A shadow map holds the depths that a light sees, so it is drawn by a
// camera at the light. It has few texels to spare, so that camera is fitted tightly around the
// parts that can cast a shadow.
#pragma once

#include "raster/scene/geometry.h"

namespace raster {

struct Shadow {
    Light light;                          // in world space
    std::vector<CameraMatrices> cameras;  // A point light has one for each face of a cube map.
    std::shared_ptr<const Texture> map;
};

// Only opaque, visible triangles cast shadows. Blended surfaces and full-screen shaders do not.
bool castsShadow(const Part& part);

// `light` must be in world space, and `spin` is Pose::spin.
Shadow shadowOf(const Light& light, const Geometry& geometry, const glm::dmat4& spin);

}  // namespace raster
