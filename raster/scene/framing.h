// Places the camera so that it shows a scene well.
#pragma once

#include <optional>

#include "raster/scene/geometry.h"

namespace raster {

// Makes the camera look from the given side. The azimuth turns it from +z toward +x, and the
// elevation raises it toward +y.
void lookFrom(double azimuthDegrees, double elevationDegrees, Camera& camera);

// Returns the scene's camera, moved as near as it can be with every vertex in the image. That holds
// throughout the models' animations, as far as a few sampled moments can tell.
Camera tightCameraOf(const Scene& scene, const Geometry& geometry);

// If a model is flat and a camera that looks along -z would see it edge-on, this returns the
// direction in which it faces.
std::optional<glm::dvec3> normalIfEdgeOn(const Model& model);

}  // namespace raster
