// Opens a .gltf or .glb file, and gives its JSON and the buffers that it refers to. Section numbers
// in this folder are those of the glTF 2.0 specification.
#pragma once

#include <filesystem>
#include <glm/glm.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "raster/io/common/ledger.h"

namespace raster::gltf {

using Json = nlohmann::json;

// These return an empty object if the member is missing, so a caller can loop over the result or
// look inside it without checking first.
const Json& memberOf(const Json& object, const char* key);
const Json& extensionIn(const Json& object, const char* name);

// These read a count or an index, which must be a whole number that is not negative.
std::size_t countOf(const Json& number);
std::size_t countAt(const Json& object, const char* key, std::size_t ifMissing = 0);

template <int Size, class Number>
glm::vec<Size, Number> vectorAt(const Json& object, const char* key,
                                glm::vec<Size, Number> vector) {
    for (int i = 0; i < Size && object.contains(key); ++i) {
        vector[i] = object[key].at(i);
    }
    return vector;
}

// The functions in this folder report a fault in the file by throwing this, or one of the JSON
// library's exceptions. loadModel() turns both into an Error that names the file.
class Malformed : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class File {
public:
    File(const std::filesystem::path& path, Ledger& ledger);
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    const std::filesystem::path& path() const { return path_; }
    const Json& root() const { return root_; }
    // Returns an item from one of the file's top-level lists, such as "nodes".
    const Json& item(const char* list, const Json& index) const;

    // Returns the bytes of a buffer view, decompressed. They stay valid for as long as the File
    // lives.
    std::string_view bytesOfView(const Json& index);

    // A URI either holds its data or names a file. bytesInside() returns the data of a "data:" URI,
    // and nothing for any other. pathOf() returns the path of the file that a URI names, even if
    // that file is missing.
    static std::optional<std::string> bytesInside(std::string_view uri);
    std::filesystem::path pathOf(const std::string& uri) const;

private:
    std::string_view rangeOf(const Json& view);
    std::string_view bytesOfBuffer(const Json& index);

    std::filesystem::path path_;
    Ledger& ledger_;
    std::string bytes_;
    std::string_view binaryChunk_;
    Json root_;
    std::map<std::size_t, std::string> buffers_, decompressedViews_;
};

}  // namespace raster::gltf
