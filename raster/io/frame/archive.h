// A captured frame is stored as a zip file. Its parts are looked up by name inside the zip and are
// never unpacked, so no name in it can lead to another file.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace raster {

// Returns the bytes of the part with this name. Throws Error if there is none.
using ReadPart = std::function<std::string(const std::string& name)>;

// Throws Error if the file is not a whole zip, or if its parts are too large.
ReadPart partsOfZip(const std::filesystem::path& path);

// Reads the parts from the folder in which they were recorded.
ReadPart partsOfFolder(const std::filesystem::path& folder);

// Stores every file under the folder. If that fails, an older zip is left as it was. Throws Error.
void writeZip(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace raster
