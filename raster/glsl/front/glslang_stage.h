// glslang's name for each stage.
#pragma once

#include <glslang/Public/ShaderLang.h>

#include "raster/glsl/front/source.h"

namespace raster::glsl {

inline EShLanguage languageOf(Stage stage) {
    return stage == Stage::Vertex     ? EShLangVertex
           : stage == Stage::Geometry ? EShLangGeometry
                                      : EShLangFragment;
}

}  // namespace raster::glsl
