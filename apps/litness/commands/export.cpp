// `litness export` writes a scene as plain numbers, for another renderer to draw. docs/diff.md
// describes the files.
#include <fmt/format.h>

#include <functional>
#include <glm/matrix.hpp>

#include "apps/litness/commands/commands.h"
#include "apps/litness/commands/outputs.h"
#include "apps/litness/common/json.h"
#include "glcheck/report/findings.h"
#include "raster/io/common/files.h"
#include "raster/io/image/png.h"
#include "raster/math/rgba8.h"
#include "raster/trace/frame_inspector.h"

namespace litness {
namespace {

using namespace raster;

template <class Matrix>
Json columnsOf(const Matrix& matrix) {
    Json numbers;
    for (int column = 0; column < Matrix::length(); ++column) {
        for (int row = 0; row < Matrix::col_type::length(); ++row) {
            numbers.push_back(jsonOf(static_cast<float>(matrix[column][row])));
        }
    }
    return numbers;
}

// Each corner has one index for all its attributes, so the simplest reader will do.
std::string objOf(const Mesh& mesh) {
    std::string text;
    const auto out = std::back_inserter(text);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vertex vertex = mesh.vertex(i);
        fmt::format_to(out, "v {} {} {}", vertex.position.x, vertex.position.y, vertex.position.z);
        text += mesh.colors.empty()
                    ? ""
                    : fmt::format(" {} {} {}", vertex.color.r, vertex.color.g, vertex.color.b);
        fmt::format_to(out, "\nvt {} {}\nvn {} {} {}\n", vertex.texcoord.x, vertex.texcoord.y,
                       vertex.normal.x, vertex.normal.y, vertex.normal.z);
    }
    for (const glm::uvec3& corners : mesh.triangles) {
        fmt::format_to(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", corners.x + 1, corners.y + 1,
                       corners.z + 1);
    }
    for (const glm::uvec2& ends : mesh.lines) {
        fmt::format_to(out, "l {} {}\n", ends.x + 1, ends.y + 1);
    }
    for (const unsigned point : mesh.points) {
        fmt::format_to(out, "p {}\n", point + 1);
    }
    return text;
}

Image imageOf(const Texture& texture) {
    Image image;
    image.resize(texture.size());
    for (int row = 0; row < image.size.height; ++row) {
        for (int x = 0; x < image.size.width; ++x) {
            image.at(x, row) = toRgba8(texture.valueAt(x, image.size.height - 1 - row));
        }
    }
    return image;
}

Json lightsJsonOf(const Lighting& lighting) {
    Json all = Json::array();
    for (const Light& light : lighting.lights) {
        Json json{{"type", lightTypeNames[static_cast<int>(light.type)]},
                  {"color", jsonOf(light.color)}};
        if (light.type == LightType::Directional) {
            json["to_light"] = jsonOf(glm::vec3(light.toLight));
        } else {
            json.update({{"position", jsonOf(glm::vec3(light.position))},
                         {"attenuation", jsonOf(glm::vec3(light.attenuation))},
                         {"range", std::isfinite(light.range) ? jsonOf(light.range) : Json()}});
        }
        if (light.type == LightType::Spot) {
            json.update({{"direction", jsonOf(glm::vec3(light.direction))},
                         {"cone", {light.innerDegrees, light.outerDegrees}}});
        }
        json["shadows"] = light.castsShadows;
        all.push_back(json);
    }
    return all;
}

// Describes the draws, and lists the files that they need. It writes nothing.
class Exporter {
public:
    struct File {
        std::string name;
        std::function<void(const std::filesystem::path&)> write;
    };

    explicit Exporter(const trace::FrameInspector& inspector) : inspector_(inspector) {}

    const std::vector<File>& files() const { return files_; }

    Json drawOf(const DrawCall& draw, const trace::Origin& origin) {
        const Part& part = *origin.part;
        const Material& material = *part.material;
        const Lighting lighting = inspector_.lightingOf(origin);
        const bool isOwn = part.shader || part.materialShader;
        const Shading shading = part.mesh->normals.empty() ? Shading::Unlit : material.shading;
        return {
            {"object", part.source.object},
            {"mesh",
             fileOf(part.mesh.get(), "mesh", ".obj",
                    [mesh = part.mesh](const auto& path) { writeFile(path, objOf(*mesh)); })},
            {"model_to_world", columnsOf(origin.meshToWorld)},
            {"model_to_clip", columnsOf(inspector_.camera().eyeToClip *
                                        inspector_.camera().worldToEye * origin.meshToWorld)},
            {"normal_to_world", columnsOf(normalMatrixOf(origin.meshToWorld))},
            {"cull", raster::cullNames[static_cast<int>(draw.cull)]},
            {"front_face",
             draw.frontFace == Winding::Clockwise ? "clockwise" : "counter-clockwise"},
            {"blend", blendNames[static_cast<int>(draw.blend)]},
            {"depth_test", compareNames[static_cast<int>(draw.depth.test)]},
            {"depth_write", draw.depth.write},
            {"shader", isOwn ? "own" : shadingNames[static_cast<int>(shading)]},
            {"color", jsonOf(part.tint * material.color)},
            {"emissive", jsonOf(material.emissive)},
            {"specular",
             jsonOf(material.specular.value_or(glm::vec3(shading == Shading::Gouraud ? 0 : 0.5f)))},
            {"shininess", jsonOf(material.shininess.value_or(32))},
            {"metallic", jsonOf(material.metallic.value_or(0))},
            {"roughness", jsonOf(material.roughness.value_or(0.5f))},
            {"two_sided", material.isTwoSided},
            {"alpha_cutoff", material.alphaCutoff ? jsonOf(*material.alphaCutoff) : Json()},
            {"maps", mapsOf(material)},
            {"lights", lightsJsonOf(lighting)},
            {"ambient", jsonOf(lighting.ambient)}};
    }

private:
    Json mapsOf(const Material& material) {
        Json maps = Json::object();
        for (std::size_t kind = 0; kind < mapKindNames.size(); ++kind) {
            if (const std::optional<Map>& map = material.maps[kind];
                map && !map->sampler.texture->isOfPass()) {
                const Sampler& sampler = map->sampler;
                maps[std::string(mapKindNames[kind])] = {
                    {"image", fileOf(sampler.texture.get(), "texture", ".png",
                                     [texture = sampler.texture](const auto& path) {
                                         writePng(path, imageOf(*texture));
                                     })},
                    {"srgb", sampler.texture->format() == Texture::Format::Srgb8},
                    {"filter", sampler.mip != MipFilter::None      ? "trilinear"
                               : sampler.magnify == Filter::Linear ? "bilinear"
                                                                   : "nearest"},
                    {"wrap", Json::array({raster::wrapNames[static_cast<int>(sampler.wrapU)],
                                          raster::wrapNames[static_cast<int>(sampler.wrapV)]})},
                    {"transform", columnsOf(map->transform)}};
            }
        }
        return maps;
    }

    // Returns the file name for a mesh or texture. One that several draws share is written only
    // once.
    std::string fileOf(const void* source, const std::string& kind, std::string_view extension,
                       decltype(File::write) write) {
        const auto [entry, isNew] = names_.try_emplace(source);
        if (isNew) {
            entry->second = fmt::format("{}-{}{}", kind, counts_[kind]++, extension);
            files_.push_back({entry->second, std::move(write)});
        }
        return entry->second;
    }

    const trace::FrameInspector& inspector_;
    std::vector<File> files_;
    std::map<const void*, std::string> names_;
    std::map<std::string, int> counts_;
};

}  // namespace

ExitStatus exportScene(const std::string& input, const Options& options,
                       const std::string& folder) {
    FilesRead inputs;
    const FrameSource source = load(input, options, &inputs);
    const LoadedScene& loaded = source.sceneFor("export");
    const Scene& scene = loaded.scene;
    FastRenderer renderer({.threads = options.threads});
    const trace::FrameInspector inspector(buildFrame(scene, loaded.geometry), renderer, scene,
                                          loaded.geometry);
    Json json{{"size", {scene.size.width, scene.size.height}},
              {"background", jsonOf(scene.background)},
              {"samples", scene.samples},
              {"srgb", scene.srgb},
              {"world_to_eye", columnsOf(inspector.camera().worldToEye)},
              {"eye_to_clip", columnsOf(inspector.camera().eyeToClip)},
              {"eye", jsonOf(glm::vec3(glm::inverse(inspector.camera().worldToEye)[3]))},
              {"draws", Json::array()}};
    Exporter exporter(inspector);
    for (std::size_t i = 0; i < inspector.frame().draws.size(); ++i) {
        if (const std::optional<trace::Origin> origin = inspector.originOf(i)) {
            json["draws"].push_back(exporter.drawOf(inspector.frame().draws[i], *origin));
        }
    }
    const auto hasShader = [&](const char* name) {
        return std::ranges::any_of(json["draws"],
                                   [&](const Json& draw) { return draw["shader"] == name; });
    };
    if (scene.environment || !scene.insets.empty() || hasShader("own") || hasShader("pbr")) {
        printWarning(
            "environments, which pbr always has, scenes as textures and your own shaders are not "
            "exported; --set object.shader=lambert gives a scene that is whole");
    }

    // Whatever can refuse the export does so before the folder is touched.
    const Image expected = renderer.render(inspector.frame());
    std::vector<Exporter::File> files = exporter.files();
    files.push_back({"expected.png", [&](const auto& path) { writePng(path, expected); }});
    files.push_back(
        {"scene.json", [&](const auto& path) { writeFile(path, json.dump(1) + '\n'); }});
    const InputGuard guard(inputs);
    for (const Exporter::File& file : files) {
        guard.checkOutput(std::filesystem::path(folder) / file.name, "--out");
    }
    glcheck::makeFolder(folder);
    for (const Exporter::File& file : files) {
        file.write(std::filesystem::path(folder) / file.name);
    }
    return Success;
}

}  // namespace litness
