// Reads an [[object]] whose fragment shader is a Shadertoy's JSON. The object gets the Image tab,
// and every buffer and the cube map become insets.
#pragma once

#include "raster/io/scene/scene_uniforms.h"

namespace raster {

// Returns the Image tab's shader. `sources` has the object's other settings for it.
ShaderSetup readShadertoy(const Table& object, const Value& file, const GlslSources& sources,
                          SamplerLibrary& samplers, UniformReader& uniforms, const Warn& warn,
                          Ledger& ledger);

// Notes in `sources` whether a channel is a cube map or a volume.
void declareChannel(std::string_view channel, TextureKind kind, GlslSources& sources);

}  // namespace raster
