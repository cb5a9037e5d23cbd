#include "apps/litness/bench/pipeline_workloads.h"

#include <glm/gtc/matrix_transform.hpp>

#include "apps/litness/bench/shader_workloads.h"

namespace litness {
namespace {

glm::dmat4 placed(const glm::dvec3& centre, double scale) {
    return glm::scale(glm::translate(glm::dmat4(1), centre), glm::dvec3(scale));
}

}  // namespace

void makeManyDraws(raster::Scene& cube) {
    const glm::ivec3 counts(25, 20, 20);
    std::vector<raster::Instance>& instances = cube.objects.at(0).instances;
    instances.clear();
    for (int i = 0; i < counts.x * counts.y * counts.z; ++i) {
        const glm::dvec3 cell(glm::ivec3(i, i / counts.x, i / (counts.x * counts.y)) % counts);
        const glm::dvec3 share = (cell + 0.5) / glm::dvec3(counts);
        const glm::dmat4 place = placed(0.08 * (share - 0.5) * glm::dvec3(counts), 0.02);
        instances.push_back({glm::rotate(place, 0.37 * i, {1, 2, 3}), {0.2 + 0.8 * share, 1}});
    }
}

void makeBlend(raster::Scene& quads) {
    raster::Object& object = quads.objects.at(0);
    object.color.a = 0.5f;
    object.materials.at(0).setBlend(raster::Blend::Alpha);
}

void makeShowcase(raster::Scene& sphere) {
    constexpr int side = 7;
    constexpr double radius = 0.17, floorHeight = -0.8;
    const raster::Object pattern = sphere.objects.at(0);
    sphere.objects.clear();
    for (int i = 0; i < side * side; ++i) {
        const glm::dvec2 share = glm::dvec2(glm::ivec2(i % side, i / side)) / (side - 1.0);
        raster::Object& ball = sphere.objects.emplace_back(pattern);
        ball.modelToWorld = placed(
            {2.7 * (share.x - 0.5), floorHeight + radius, 2.7 * (share.y - 0.5) - 0.4}, radius);
        ball.materials.at(0) = {.shading = raster::Shading::Pbr,
                                .color = {0.9, 0.3 + 0.4 * share.x, 0.2, 1},
                                .metallic = share.y,
                                .roughness = 0.1 + 0.8 * share.x,
                                .cull = raster::Cull::Back};
    }
    raster::Object& floor = sphere.objects.emplace_back(floorOf(/*reach=*/6, floorHeight));
    floor.modelToWorld[3].z = -0.4;
    floor.materials.at(0).shading = raster::Shading::Pbr;
    floor.materials.at(0).maps[raster::Map::Color] = {
        .sampler = tiles({0.8, 0.8, 0.75}, {0.25, 0.3, 0.4}), .transform = glm::mat3x2(3)};
    sphere.lights = {{.toLight = {1, 1.5, 1}, .color = glm::vec3(0.8f), .castsShadows = true},
                     {.color = {0.3, 0.4, 0.9},
                      .type = raster::LightType::Point,
                      .position = {-1.5, 0.3, 0.5},
                      .attenuation = {1, 0, 0.5}},
                     {.color = {0.9, 0.6, 0.3},
                      .type = raster::LightType::Spot,
                      .position = {1, 1.5, 0},
                      .direction = {-0.3, -1, -0.2}}};
}

}  // namespace litness
