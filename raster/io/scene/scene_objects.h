// Reads the [[object]] tables of a scene file.
#pragma once

#include <vector>

#include "raster/io/common/ledger.h"
#include "raster/io/scene/scene_samplers.h"
#include "raster/io/settings/settings.h"
#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

// `head` is the scene that the objects are for.
std::vector<Object> objectsOf(const std::vector<Table>& tables, const Scene& head,
                              SamplerLibrary& samplers, const Warn& warn, Ledger& ledger);

}  // namespace raster
