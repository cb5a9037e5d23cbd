// Reads the keys of an [[object]] that set the pipeline's fixed-function state.
#pragma once

#include "raster/io/settings/settings.h"
#include "raster/scene/material.h"

namespace raster {

// Changes only what the table names.
void readPipelineState(const Table& object, Material& material);

}  // namespace raster
