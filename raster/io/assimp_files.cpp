#include "raster/io/assimp_files.h"

#include <assimp/MemoryIOWrapper.h>
#include <fmt/core.h>

#include <utility>

#include "raster/error.h"
#include "raster/io/files.h"
#include "raster/io/tidy.h"
#include "raster/text.h"

namespace raster {
namespace fs = std::filesystem;

AssimpFiles::AssimpFiles(const fs::path& model, const Warn& warn)
    : model_(model), modelName_(model.filename().string()), warn_(warn) {
    contents_[modelName_] = read(model);
}

std::string AssimpFiles::read(const fs::path& path) {
    std::string bytes = readFile(path);
    const std::string name = path.string();
    const std::string extension = extensionOf(path);
    if (path == model_ && trimmed(bytes).empty()) {
        throw Error(fmt::format("{}: the file is empty; save or download it again", name));
    }
    if (extension == ".obj") {
        return tidyObj(bytes, name, origin_);
    }
    if (extension == ".mtl") {
        return mtlLibrary_.add(bytes, path);
    }
    if (extension == ".stl") {
        return tidyStl(std::move(bytes), name);
    }
    if (extension == ".ply") {
        return tidyPly(bytes, name);
    }
    return bytes;
}

std::optional<fs::path> AssimpFiles::find(const std::string& name) const {
    return findNamedFile(model_.parent_path(), name);
}

void AssimpFiles::throwIfFailed() const {
    if (failure_) {
        throw Error(*failure_);
    }
}

bool AssimpFiles::Exists(const char* name) const {
    return contents_.contains(name) || find(name);
}

Assimp::IOStream* AssimpFiles::Open(const char* name, const char* /*mode*/) {
    if (!contents_.contains(name)) {
        const std::optional<fs::path> path = find(name);
        if (!path) {
            // Assimp goes on to try other spellings, and the model's own name with ".mtl".
            if (extensionOf(name) == ".mtl" && !std::exchange(warnedOfLibrary_, true)) {
                warn_(fmt::format(
                    "{}: its material library \"{}\" is missing; put it beside the model",
                    model_.string(), name));
            }
            return nullptr;
        }
        try {
            contents_[name] = read(*path);
        } catch (const Error& error) {
            failure_ = error.what();
            return nullptr;
        }
    }
    const std::string& bytes = contents_[name];
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
}

void AssimpFiles::Close(Assimp::IOStream* stream) {
    delete stream;
}

}  // namespace raster
