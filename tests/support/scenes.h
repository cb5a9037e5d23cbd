// Scenes by the way that a user's go: from an input and --set values.
#pragma once

#include "raster/scene/build_frame.h"
#include "tests/support/expect.h"

namespace raster::test {

struct Loaded {
    Scene scene;
    Geometry geometry;
    std::string warnings;  // a line each

    Frame frame(const Pose& pose = {}) const { return buildFrame(scene, geometry, pose); }

    // By the reference. The default size is odd, so that one pixel lies on the camera's axis.
    Image image(Size size = {33, 33}, const Pose& pose = {}) const;

    const Model& model() const { return *scene.objects.at(0).model; }
};

Loaded load(const std::string& input, const Strings& settings = {});

// The text is saved under this name for as long as it takes to load it.
Loaded loadText(const std::string& name, const std::string& text, const Strings& settings = {});

}  // namespace raster::test
