// The materials of an OBJ file. Assimp is told only their names, since it loses a map's options
// and cannot say which values a file gave.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>

#include "raster/io/model_images.h"

namespace raster {

class Lines;

class MtlLibrary {
public:
    // Returns a library of the same names and nothing else. Throws Error, with the line.
    std::string add(std::string_view bytes, const std::filesystem::path& path);

    // White if it is not defined. Its images are looked for beside its library, and then in
    // `modelFolder`.
    Material materialNamed(const std::string& name, const std::filesystem::path& modelFolder,
                           ModelImages& images, const Warn& warn) const;

private:
    struct NamedMap {
        std::string file;
        glm::vec2 scale{1}, offset{0};
        bool isClamped = false;
        float bumpScale = 1;
    };

    struct Definition {
        Material material;
        std::filesystem::path folder;
        std::optional<float> dissolve{}, transparency{};
        std::array<std::optional<NamedMap>, Map::KindCount> maps{};
        std::vector<std::string> undrawnMaps{};
    };

    static NamedMap mapIn(std::string_view arguments);
    static void define(Definition& definition, const std::string& keyword,
                       std::string_view arguments, const Lines& lines);

    std::map<std::string, Definition> definitions_;
};

}  // namespace raster
