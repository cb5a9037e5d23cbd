// Reads the keys of a scene file that describe its image and its time. Other scenes need to know
// these before the scene's objects have been read.
#pragma once

#include "raster/io/common/ledger.h"
#include "raster/io/settings/settings.h"
#include "raster/scene/scene.h"

namespace raster {

inline constexpr int sceneFormatVersion = 1;

Table tableOfSceneFile(const std::filesystem::path& path, Ledger& ledger);

// Returns a scene that has no objects yet. Throws Error.
Scene headOf(const Table& root, bool isSrgbByDefault);

}  // namespace raster
