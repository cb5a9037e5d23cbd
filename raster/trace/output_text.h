// Describes the last stages of a fragment's story: its tests, blending, and the value that is
// stored.
#pragma once

#include "raster/trace/story_text.h"

namespace raster::trace {

Section outputSectionOf(const RenderPass& pass, const PixelStory& story,
                        const FragmentStory& fragment, Detail detail);

// Returns a stored value: as bytes if its format packs them, and otherwise as numbers.
std::string textOf(const TexelWords& words, TexelFormat format);

}  // namespace raster::trace
