// Reads the [camera] table of a scene file.
#pragma once

#include "raster/io/settings/settings.h"
#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

Camera cameraOf(const Table& table, const Warn& warn);

// Takes the settings that the table does not give from a camera in a glTF model. That is the camera
// that `from_model` names. Without that key it is the model's first camera, provided that the model
// is the only object and the table does not place the camera.
void takeModelCamera(const Table& table, Scene& scene);

// Moves the camera close if the table asks for a tight fit. The scene must have its objects.
void fitCamera(const Table& table, Scene& scene);

// For a scene of one model that was given alone: if that is flat and would be invisible, this moves
// the camera round to face it.
void faceIfEdgeOn(const Table& root, Scene& scene);

}  // namespace raster
