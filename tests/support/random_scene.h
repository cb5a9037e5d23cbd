// Writes scene files at random: shapes, slivers, lines and points in every material and state,
// under every kind of light, from cameras near, far and inside.
#pragma once

#include <map>
#include <string>

namespace raster::test {

// This scene uses the state that most programs use.
std::string randomScene(unsigned seed);

// Some drivers lack features, or are wrong whenever they use them, so there are three sets.
enum class Features {
    Basic,  // as Plain, with no geometry shader, instance attribute, clip distance or polygon mode
    Plain,  // without multisampling or sRGB
    Full,
};

// This scene draws on the whole pipeline, and may have an inset. The result has each file's text by
// its name: `name`.toml, and insets/`name`.toml.
std::map<std::string, std::string> randomPipelineScene(unsigned seed, const std::string& name,
                                                       Features features);

}  // namespace raster::test
