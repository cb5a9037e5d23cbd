// Reads the keys of a texture's table that say how it is filtered and wrapped.
#pragma once

#include <string_view>
#include <vector>

#include "raster/io/settings/settings.h"
#include "raster/texture.h"

namespace raster {

// Returns a sampler that has no texture yet. Throws Error if the table has a key that is neither a
// setting nor among `otherKeys`.
Sampler samplerSettingsOf(const Table& table, std::vector<std::string_view> otherKeys,
                          Sampler defaults = {});

}  // namespace raster
