// Checks that a program's stages fit together, and finds the attributes and the colour outputs that
// connect it to the rest of the pipeline.
#pragma once

#include "raster/glsl/front/dialect.h"
#include "raster/glsl/link.h"
#include "raster/glsl/lower/module.h"

namespace raster::glsl {

struct CompiledStage {
    CoreSource source;
    std::shared_ptr<const Module> module;

    // Returns the inputs or outputs that are not built in.
    std::vector<const Variable*> ownVariablesIn(spv::StorageClass storage) const;
};

// Each function throws Error for what cannot work, and notes in `linked` what will not be drawn.
void checkVaryings(const CompiledStage& before, const CompiledStage& after, Linked& linked);
void checkPosition(const CompiledStage& last, Linked& linked);
void findColorOutputs(const CompiledStage& fragment, Linked& linked);
void findAttributes(const CompiledStage& vertex, Linked& linked);

}  // namespace raster::glsl
