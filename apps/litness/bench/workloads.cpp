#include "apps/litness/bench/workloads.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <glm/gtc/matrix_transform.hpp>

#include "apps/litness/bench/pass_workloads.h"
#include "apps/litness/bench/pipeline_workloads.h"
#include "apps/litness/bench/shader_workloads.h"
#include "raster/error.h"
#include "raster/io/scene/scene_file.h"
#include "raster/scene/build_frame.h"
#include "raster/scene/shapes.h"

namespace litness {
namespace {

struct Recipe {
    std::string name;
    std::string input;
    std::vector<std::string> settings;
    int quadLayers = 0;  // If above 0, this many quads replace the input's mesh.
    void (*finish)(raster::Scene&) = nullptr;
};

const char* const bunnyPath = "/usr/share/glmark2/models/bunny.obj";

std::vector<Recipe> recipes() {
    return {
        {"fill", "plane", {}, 1},
        {"overdraw", "plane", {}, 8},
        {"sphere-4k", "sphere", {"object.detail=32,64"}},
        {"bunny", bunnyPath, {"object.normals=smooth"}},
        {"sphere-260k", "sphere", {"object.detail=256,512"}},
        {"sphere-2m", "sphere", {"object.detail=724,1448"}},
        {"lights-8", "plane", {}, 1, makeLights},
        {"raymarch", "plane", {}, 0, makeRaymarch},
        {"textured", "sphere", {"object.detail=32,64"}, 0, makeTextured},
        {"many-draws", "cube", {}, 0, makeManyDraws},
        {"blend", "plane", {}, 8, makeBlend},
        {"msaa", bunnyPath, {"object.normals=smooth", "image.samples=4"}},
        {"showcase", "sphere", {"object.detail=72,144"}, 0, makeShowcase},
        {"deferred", "sphere", {"camera.eye=0,1.6,2.6"}, 0, makeDeferred},
        {"instanced", "sphere", {"object.detail=5,8", "camera.eye=0,1.2,2.8"}, 0, makeInstanced}};
}

// Returns quads that each fill the screen. They run from back to front, so every one passes the
// depth test.
raster::Model quads(int layers) {
    const raster::Mesh square = raster::planeMesh();
    raster::Mesh mesh;
    for (int layer = 0; layer < layers; ++layer) {
        for (const glm::uvec3& triangle : square.triangles) {
            mesh.triangles.push_back(triangle + static_cast<unsigned>(mesh.positions.size()));
        }
        for (const glm::vec3& corner : square.positions) {
            mesh.positions.emplace_back(2.4 * corner.x, 1.4 * corner.y,
                                        0.01 * (layer + 1 - layers));
            mesh.normals.emplace_back(corner.x, corner.y, 1);
        }
    }
    return raster::Model::ofMesh("quads", mesh, raster::Cull::Back);
}

}  // namespace

raster::Frame Workload::frame(int number) const {
    const glm::dmat4 spin =
        isFlat ? glm::rotate(glm::dmat4(1), 0.02 * std::sin(0.1 * number), {0, 0, 1})
               : glm::rotate(glm::dmat4(1), 0.01 * number, {0, 1, 0});
    return source.frameAt({.spin = spin, .seconds = number / 60.0});
}

std::vector<std::string> workloadNames() {
    std::vector<std::string> names;
    for (const Recipe& recipe : recipes()) {
        names.push_back(recipe.name);
    }
    return names;
}

std::string_view setOf(const std::string& name) {
    const std::vector<std::string> names = workloadNames();
    const auto found = std::ranges::find(names, name);
    return found == names.end()                            ? ""
           : found < std::ranges::find(names, "lights-8")  ? "Lambert set"
           : found >= std::ranges::find(names, "deferred") ? "pipeline set"
                                                           : "shader set";
}

std::optional<Workload> loadWorkload(const std::string& name, const Options& options,
                                     raster::FilesRead* filesRead) {
    const std::vector<Recipe> all = recipes();
    const auto recipe = std::ranges::find(all, name, &Recipe::name);
    if (recipe == all.end() || options.captured) {
        try {
            return Workload{load(name, options, filesRead)};
        } catch (const raster::Error& error) {
            if (std::filesystem::path(name).has_extension()) {
                throw;
            }
            throw raster::Error(fmt::format("{}. The workloads are {}", error.what(),
                                            fmt::join(workloadNames(), ", ")));
        }
    }
    if (recipe->input == bunnyPath && !std::filesystem::exists(bunnyPath)) {
        printWarning(
            fmt::format("skipped {}: {} is missing; install glmark2-data", name, bunnyPath));
        return std::nullopt;
    }

    std::vector<std::string> settings{"image.size=1920,1080", "camera.eye=0,0,3", "camera.near=0.1",
                                      "camera.far=10", "object.cull=back"};
    settings.insert(settings.end(), recipe->settings.begin(), recipe->settings.end());
    settings.insert(settings.end(), options.settings.begin(), options.settings.end());
    raster::Scene scene = raster::loadScene(recipe->input, settings, printWarning, filesRead);
    if (recipe->quadLayers > 0) {
        scene.objects.at(0).model =
            std::make_shared<const raster::Model>(quads(recipe->quadLayers));
    }
    if (recipe->finish != nullptr) {
        recipe->finish(scene);
    }
    return Workload{FrameSource(prepared(std::move(scene))), recipe->quadLayers > 0};
}

}  // namespace litness
