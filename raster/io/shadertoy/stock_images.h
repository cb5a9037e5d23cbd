// The site's stock images, cube maps and volumes are not ours to ship. These functions read them
// from a folder of the user's, or make a stand-in of the same kind.
#pragma once

#include <filesystem>
#include <memory>

#include "raster/io/common/ledger.h"
#include "raster/io/shadertoy/toy_file.h"

namespace raster::shadertoy {

// Returns the channel's file if it lies in the folder, directly or under media/a as on the site.
std::optional<std::filesystem::path> findStockFile(const Channel& channel,
                                                   const std::filesystem::path& folder,
                                                   Ledger& ledger);

// Returns the paths of a cube map's faces. The site adds _1 to _5 to the name of the first.
std::vector<std::filesystem::path> facesOf(const std::filesystem::path& first);

// Reads one of the site's .bin files. Throws Error.
std::shared_ptr<const Texture> readVolume(const std::filesystem::path& path, Ledger& ledger);

std::shared_ptr<const Texture> standInFor(const Channel& channel);

}  // namespace raster::shadertoy
