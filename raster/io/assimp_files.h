// Assimp gets every file through this, so it is the one place where names are resolved and text
// is tidied.
#pragma once

#include <assimp/IOSystem.hpp>
#include <filesystem>
#include <glm/vec3.hpp>
#include <map>
#include <optional>
#include <string>

#include "raster/io/mtl.h"
#include "raster/warn.h"

namespace raster {

class AssimpFiles final : public Assimp::IOSystem {
public:
    // Reads the model at once, and throws Error if it is missing, empty or plainly malformed.
    AssimpFiles(const std::filesystem::path& model, const Warn& warn);

    // What Assimp must ask for. With no folder in it, other files' names come as they were written.
    const std::string& modelName() const { return modelName_; }

    const MtlLibrary& mtlLibrary() const { return mtlLibrary_; }

    // Assimp would swallow an exception, so one from a file that the model names is kept for this.
    void throwIfFailed() const;

    // Once Assimp has read them, so that they are not held while its scene is copied.
    void forgetContents() { contents_.clear(); }

    // Where the origin of the coordinates that Assimp has read lies in the model.
    const glm::dvec3& origin() const { return origin_; }

    bool Exists(const char* name) const override;
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

private:
    std::optional<std::filesystem::path> find(const std::string& name) const;
    std::string read(const std::filesystem::path& path);

    std::filesystem::path model_;
    std::string modelName_;
    const Warn& warn_;
    std::map<std::string, std::string> contents_;  // by the name that Assimp asked for
    MtlLibrary mtlLibrary_;
    glm::dvec3 origin_{0};
    bool warnedOfLibrary_ = false;
    std::optional<std::string> failure_;
};

}  // namespace raster
