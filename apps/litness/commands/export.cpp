// `litness export` writes a scene as plain numbers, for another renderer to draw. docs/diff.md
// describes the files.
#include <fmt/format.h>

#include <functional>
#include <glm/matrix.hpp>

#include "apps/litness/commands/commands.h"
#include "apps/litness/commands/export_programs.h"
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
    ExportedFiles files;

    explicit Exporter(const trace::FrameInspector& inspector) : inspector_(inspector) {}

    Json drawOf(const DrawCall& draw, const trace::Origin& origin) {
        const Part& part = *origin.part;
        const Material& material = *part.material;
        const Lighting lighting = inspector_.lightingOf(origin);
        const bool isOwn = part.shader || part.materialShader;
        const Shading shading = part.mesh->normals.empty() ? Shading::Unlit : material.shading;
        return {
            {"object", part.source.object},
            {"mesh",
             files.add(part.mesh.get(), "mesh", ".obj",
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
            {"ambient", jsonOf(lighting.ambient)},
            {"program", draw.shader.program->linked && (isOwn || shading == Shading::Pbr ||
                                                        inspector_.scene()->environment)
                            ? programJsonOf(draw, files)
                            : Json()}};
    }

private:
    Json mapsOf(const Material& material) {
        Json maps = Json::object();
        for (std::size_t kind = 0; kind < mapKindNames.size(); ++kind) {
            if (const std::optional<Map>& map = material.maps[kind];
                map && !map->sampler.texture->isOfPass()) {
                Json& json = maps[std::string(mapKindNames[kind])] = settingsJsonOf(map->sampler);
                json["image"] = files.addImage(map->sampler.texture);
                json["transform"] = columnsOf(map->transform);
            }
        }
        return maps;
    }

    const trace::FrameInspector& inspector_;
};

}  // namespace

ExitStatus exportScene(const std::string& input, const Options& options,
                       const std::string& folder) {
    FilesRead inputs;
    const FrameSource source = load(input, options, &inputs);
    const LoadedScene& loaded = source.sceneFor("export");
    const Scene& scene = loaded.scene;
    if (scene.isToneMapped) {
        throw Error(input +
                    ": export describes only the image's own pass; add --set image.tone_map=none");
    }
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
              {"environment", nullptr},
              {"draws", Json::array()}};
    Exporter exporter(inspector);
    // The render pass's draws read the textures that the earlier passes have drawn.
    const std::span<const DrawCall> draws = inspector.renderPass().draws;
    for (std::size_t i = 0; i < draws.size(); ++i) {
        if (const std::optional<trace::Origin> origin = inspector.originOf(i)) {
            json["draws"].push_back(exporter.drawOf(draws[i], *origin));
        } else {
            json["environment"] = programJsonOf(draws[i], exporter.files);
        }
    }

    // Whatever can refuse the export does so before the folder is touched.
    const Image expected = renderer.render(inspector.frame());
    auto& files = exporter.files.all;
    files.emplace_back("expected.png", [&](const auto& path) { writePng(path, expected); });
    files.emplace_back("scene.json",
                       [&](const auto& path) { writeFile(path, json.dump(1) + '\n'); });
    const InputGuard guard(inputs);
    for (const auto& [name, write] : files) {
        guard.checkOutput(std::filesystem::path(folder) / name, "--out");
    }
    glcheck::makeFolder(folder);
    for (const auto& [name, write] : files) {
        write(std::filesystem::path(folder) / name);
    }
    return Success;
}

}  // namespace litness
