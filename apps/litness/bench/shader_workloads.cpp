#include "apps/litness/bench/shader_workloads.h"

#include <fmt/core.h>

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "apps/litness/bench/embedded_glsl.h"
#include "apps/litness/common/input.h"
#include "raster/math/rgba8.h"
#include "raster/scene/shapes.h"
#include "raster/scene/user_shader.h"

namespace litness {
namespace {

constexpr double turn = 2 * std::numbers::pi;

void use(raster::Object& object, const raster::GlslShader& shader,
         const std::set<std::string>& given) {
    object.shader =
        std::make_shared<const raster::UserShader>(shader, raster::UserShader::Given{given});
    object.shader->warnOfUnset(printWarning);
}

}  // namespace

raster::Sampler tiles(glm::dvec3 light, glm::dvec3 dark) {
    constexpr int side = 1024;
    raster::Image image;
    image.resize({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const auto wave = [](int at, int count) { return std::sin(turn * count * at / side); };
            const double tile = glm::smoothstep(-0.1, 0.1, wave(x, 4) * wave(y, 4));
            const double grain =
                0.08 * wave(x + 2 * y, 37) * wave(y, 23) + 0.04 * wave(3 * x - y, 61);
            image.at(x, y) = raster::toRgba8({glm::mix(dark, light, tile) + grain, 1});
        }
    }
    return {raster::Texture::of(image)};
}

raster::Object floorOf(double reach, double height) {
    return {.model = std::make_shared<const raster::Model>(
                raster::Model::ofMesh("floor", raster::planeMesh(), raster::Cull::Back)),
            .modelToWorld = {reach, 0, 0, 0, 0, 0, -reach, 0, 0, 1, 0, 0, 0, height, 0, 1}};
}

void makeLights(raster::Scene& quad) {
    raster::GlslShader shader({.fragment = {"lights.frag", embedded::lights}});
    std::set<std::string> given;
    const auto set = [&](const std::string& path, const glm::dvec3& value) {
        shader.set(path, value);
        given.insert(path);
    };
    for (int i = 0; i < 8; ++i) {
        const double angle = turn * i / 8;
        set(fmt::format("lights[{}].position", i),
            {1.9 * std::cos(angle), 1.1 * std::sin(angle), 0.8});
        set(fmt::format("lights[{}].color", i),
            0.5 + 0.5 * glm::cos(angle + glm::dvec3(0, 1, 2) * turn / 3.0));
    }
    use(quad.objects.at(0), shader, given);
}

void makeRaymarch(raster::Scene& plane) {
    use(plane.objects.at(0),
        raster::GlslShader({.fragment = {"raymarch.frag", embedded::raymarch}}), {});
}

void makeTextured(raster::Scene& sphere) {
    constexpr double reach = 200;
    sphere.camera.far = 2 * reach;
    sphere.objects.push_back(floorOf(reach, -1));

    raster::GlslShader shader({.fragment = {"textured.frag", embedded::textured}});
    shader.set("albedo", tiles({0.85, 0.55, 0.3}, {0.4, 0.2, 0.15}));
    shader.set("repeats", 2);
    use(sphere.objects.front(), shader, {"albedo", "repeats"});
    shader.set("albedo", tiles({0.8, 0.8, 0.75}, {0.25, 0.3, 0.4}));
    shader.set("repeats", reach / 2);
    use(sphere.objects.back(), shader, {"albedo", "repeats"});
}

}  // namespace litness
