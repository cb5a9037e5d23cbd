// Writes scene files at random: shapes, slivers, lines and points in every material and state,
// under every kind of light, from cameras near, far and inside.
#pragma once

#include <map>
#include <string>

namespace raster::test {

// This scene uses the state that most programs use.
std::string randomScene(unsigned seed);

// This scene draws on the whole pipeline, and may have an inset. The result has each file's text by
// its name: `name`.toml, and insets/`name`.toml. If `isPlain` is set, it has no multisampling and
// no sRGB, which some drivers lack.
std::map<std::string, std::string> randomPipelineScene(unsigned seed, const std::string& name,
                                                       bool isPlain = false);

}  // namespace raster::test
