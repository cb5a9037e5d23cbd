// A shader's output may have fewer channels than its target, as when a vec3 is written to an RGBA
// texture. OpenGL leaves the other channels undefined (3.3 core, 3.9.2). The twin's shaders are
// rewritten to fill them as ours do, but any other renderer may store anything there.
#pragma once

#include "glcheck/judge/picture.h"

namespace glcheck {

// Returns a bit for each channel of the colour buffer that one of the pass's draws leaves
// undefined.
unsigned undefinedChannelsOf(const raster::RenderPass& pass, int buffer);

// These copy those channels from our picture into the other, so that they cannot differ.
void copyUndefinedChannels(const raster::RenderPass& pass, const PassImages& ours,
                           PassImages& theirs);
void copyUndefinedChannels(const raster::RenderPass& pass, const raster::Image& ours,
                           raster::Image& theirs);

}  // namespace glcheck
