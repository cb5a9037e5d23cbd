#include "raster/io/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "raster/error.h"
#include "raster/text.h"

namespace raster {
namespace fs = std::filesystem;

namespace {

std::error_code lastError() {
    return {errno, std::generic_category()};
}

std::optional<fs::path> findIgnoringCase(fs::path path, const fs::path& relative) {
    std::error_code ignored;
    for (const fs::path& step : relative) {
        fs::path next = path / step;
        if (!fs::exists(next, ignored)) {
            for (const auto& entry : fs::directory_iterator(path.empty() ? "." : path, ignored)) {
                if (lowerCase(entry.path().filename().string()) == lowerCase(step.string())) {
                    next = path / entry.path().filename();
                }
            }
        }
        path = next;
    }
    return fs::is_regular_file(path, ignored) ? std::optional(path) : std::nullopt;
}

}  // namespace

std::string readFile(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    std::string bytes(error ? 0 : size, '\0');
    if (!error && !std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
        error = lastError();
    }
    if (error) {
        throw Error(fmt::format("{}: cannot read it: {}; check the path and its permissions",
                                path.string(), error.message()));
    }
    return bytes;
}

void writeFile(const fs::path& path, std::string_view bytes) {
    const fs::path partial = fmt::format("{}.{}.partial", path.string(), getpid());
    std::ofstream file(partial, std::ios::binary);
    file << bytes;
    file.close();
    std::error_code error = file ? std::error_code() : lastError();
    if (file) {
        fs::rename(partial, path, error);
    }
    if (error) {
        std::error_code ignored;
        fs::remove(partial, ignored);
        throw Error(
            fmt::format("{}: cannot write it: {}; check that its folder exists and has room",
                        path.string(), error.message()));
    }
}

std::optional<fs::path> findNamedFile(const fs::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    std::erase(name, '"');
    const std::optional<fs::path> found = findIgnoringCase(folder, name);
    return found ? found : findIgnoringCase(folder, fs::path(name).filename());
}

std::string extensionOf(const fs::path& path) {
    return lowerCase(path.extension().string());
}

}  // namespace raster
