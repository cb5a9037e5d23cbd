// The [[object]] tables of a scene file.
#pragma once

#include <vector>

#include "raster/io/scene_file.h"
#include "raster/io/settings.h"
#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

// Objects that name the same shape or file share one Model.
std::vector<Object> objectsOf(const std::vector<Table>& tables, const Warn& warn, FilesRead& files);

}  // namespace raster
