#pragma once

#include "raster/program.h"

namespace raster {

// Lambert's stages in Highway's lanes. Their uniforms are a Lambert, and their varyings are the
// world normal and then, if it is used, the vertex colour.
detail::Stages lambertLaneStages(InstructionSet set, bool useVertexColors);

}  // namespace raster
