#include "raster/io/mtl.h"

#include <fmt/format.h>
#include <algorithm>

#include "raster/io/files.h"
#include "raster/io/obj_statements.h"

namespace raster {
namespace {

const std::map<std::string, Map::Kind, std::less<>> kindOfMap{
    {"map_kd", Map::Color},    {"map_d", Map::Opacity},  {"map_ks", Map::Specular},
    {"map_ke", Map::Emissive}, {"norm", Map::Normal},    {"map_kn", Map::Normal},
    {"bump", Map::Normal},     {"map_bump", Map::Normal}};

float takeNumber(std::string_view& arguments, const Lines& lines) {
    std::string text;
    lines.appendNumber(text, takeWord(arguments));
    return static_cast<float>(numberIn<double>(trimmed(text)).value_or(0));
}

// One number stands for all three.
glm::vec3 colorIn(std::string_view arguments, const Lines& lines) {
    glm::vec3 color(takeNumber(arguments, lines));
    if (!arguments.empty()) {
        color.g = takeNumber(arguments, lines);
        color.b = takeNumber(arguments, lines);
    }
    return color;
}

}  // namespace

// The name follows the options, as in "-s 2 2 wood.png". Each has one value, and some may have more
// numbers.
MtlLibrary::NamedMap MtlLibrary::mapIn(std::string_view arguments) {
    constexpr std::array options{"-blendu", "-blendv",  "-bm",  "-boost", "-cc",
                                 "-clamp",  "-imfchan", "-mm",  "-o",     "-s",
                                 "-t",      "-texres",  "-type"};
    NamedMap map;
    for (std::string_view ahead = arguments;; ahead = arguments) {
        const std::string option = lowerCase(takeWord(ahead));
        if (std::ranges::count(options, option) == 0) {
            map.file = trimmed(arguments);
            return map;
        }
        const std::size_t mostValues = option == "-o" || option == "-s" || option == "-t" ? 3
                                       : option == "-mm"                                  ? 2
                                                                                          : 1;
        std::vector<std::string_view> values;
        for (std::string_view word = takeWord(ahead);
             values.empty() || (values.size() < mostValues && numberIn<float>(word));
             word = takeWord(ahead)) {
            values.push_back(word);
            arguments = ahead;
        }
        const auto numberAt = [&](std::size_t i, float ifMissing) {
            return numberIn<float>(i < values.size() ? values[i] : "").value_or(ifMissing);
        };
        if (option == "-s") {
            map.scale = {numberAt(0, 1), numberAt(1, 1)};
        } else if (option == "-o") {
            map.offset = {numberAt(0, 0), numberAt(1, 0)};
        } else if (option == "-bm") {
            map.bumpScale = numberAt(0, 1);
        } else if (option == "-clamp") {
            map.isClamped = lowerCase(values[0]) == "on";
        }
    }
}

void MtlLibrary::define(Definition& definition, const std::string& keyword,
                        std::string_view arguments, const Lines& lines) {
    Material& material = definition.material;
    if (const auto kind = kindOfMap.find(keyword); kind != kindOfMap.end()) {
        definition.maps[kind->second] = mapIn(arguments);
    } else if (keyword == "map_pr" || keyword == "map_pm" || keyword == "disp") {
        definition.undrawnMaps.push_back(keyword);
    } else if (arguments.starts_with("spectral") || arguments.starts_with("xyz") ||
               arguments.starts_with("-halo")) {
        return;
    } else if (keyword == "kd") {
        material.color = {colorIn(arguments, lines), 1};
    } else if (keyword == "ks") {
        material.specular = colorIn(arguments, lines);
    } else if (keyword == "ke") {
        material.emissive = colorIn(arguments, lines);
    } else if (keyword == "ns") {
        material.shininess = std::max(takeNumber(arguments, lines), 1.0f);
    } else if (keyword == "pm") {
        material.metallic = takeNumber(arguments, lines);
    } else if (keyword == "pr") {
        material.roughness = takeNumber(arguments, lines);
    } else if (keyword == "d") {
        definition.dissolve = takeNumber(arguments, lines);
    } else if (keyword == "tr") {
        definition.transparency = takeNumber(arguments, lines);
    }
}

std::string MtlLibrary::add(std::string_view bytes, const std::filesystem::path& path) {
    const std::string fileName = path.string();
    Lines lines(bytes, fileName);
    std::string names = "\n";
    Definition* current = nullptr;
    forEachStatement(lines, [&](std::string_view keyword, std::string_view arguments) {
        if (lowerCase(keyword) == "newmtl") {
            const std::string name(arguments);
            current = &(definitions_[name] = {{.name = name}, path.parent_path()});
            names += "newmtl " + name + '\n';
        } else if (current != nullptr && !arguments.empty()) {
            define(*current, lowerCase(keyword), arguments, lines);
        }
    });
    return names;
}

Material MtlLibrary::materialNamed(const std::string& name,
                                   const std::filesystem::path& modelFolder, ModelImages& images,
                                   const Warn& warn) const {
    const auto found = definitions_.find(name);
    if (found == definitions_.end()) {
        return {.name = name};
    }
    const Definition& definition = found->second;
    Material material = definition.material;
    if (!definition.undrawnMaps.empty()) {
        warn(fmt::format(R"(the material "{}" is drawn without its {})", name,
                         fmt::join(definition.undrawnMaps, " and ")));
    }
    for (int kind = 0; kind < Map::KindCount; ++kind) {
        const std::optional<NamedMap>& named = definition.maps[kind];
        if (!named) {
            continue;
        }
        const std::filesystem::path path =
            findNamedFile(definition.folder, named->file)
                .value_or(findNamedFile(modelFolder, named->file)
                              .value_or(definition.folder / named->file));
        if (std::optional<Map>& map = material.maps[kind] =
                images.mapInFile(path, static_cast<Map::Kind>(kind))) {
            map->transform = {{named->scale.x, 0}, {0, named->scale.y}, named->offset};
            map->sampler.wrapU = map->sampler.wrapV = named->isClamped ? Wrap::Clamp : Wrap::Repeat;
            material.normalScale = kind == Map::Normal ? named->bumpScale : material.normalScale;
        }
    }

    // Exporters write black where a map takes the colour's place.
    if (definition.maps[Map::Color] && glm::vec3(material.color) == glm::vec3(0)) {
        material.color = glm::vec4(1);
    }
    if (material.maps[Map::Emissive] && material.emissive == glm::vec3(0)) {
        material.emissive = glm::vec3(1);
    }
    // Some have opacity backwards, and nobody models what cannot be seen at all.
    const float alpha = definition.dissolve.value_or(1 - definition.transparency.value_or(0));
    if (alpha > 0 && alpha < 1) {
        material.color.a = alpha;
        material.setBlend(Blend::Alpha);
    } else if (material.maps[Map::Opacity]) {
        material.alphaCutoff = 0.5f;
    }
    return material;
}

}  // namespace raster
