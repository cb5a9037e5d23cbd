#include "raster/glsl/optimize/optimize.h"

#include "raster/glsl/ir/builder.h"

namespace raster::glsl {

Code optimized(const Code& code, bool sharesLoopBudget) try {
    return withBranchesChosen(withLeanMerges(sharesLoopBudget ? withSharedLoopBudget(code) : code));
} catch (const TooLarge&) {
    return code;
}

}  // namespace raster::glsl
