#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace raster {

// Throws Error, with the path and the system's reason.
std::string readFile(const std::filesystem::path& path);

// Replaces the file whole or not at all. Throws Error, with the path and the system's reason.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

// The file that a model in `folder` means by `name`, which may have been written on a system with
// backslashes, no letter case, and other folders.
std::optional<std::filesystem::path> findNamedFile(const std::filesystem::path& folder,
                                                   std::string name);

// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

}  // namespace raster
