#include "apps/litness/bench/pass_workloads.h"

#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "apps/litness/bench/embedded_glsl.h"
#include "apps/litness/bench/shader_workloads.h"
#include "raster/scene/geometry.h"
#include "raster/scene/shapes.h"
#include "raster/scene/user_shader.h"

namespace litness {
namespace {

// Adds an inset of 16-bit floats with these objects, and returns a sampler for each of its outputs.
std::vector<raster::Sampler> addInset(raster::Scene& main, std::vector<raster::Object> objects,
                                      int outputs, double scale) {
    raster::Scene scene{
        .background = glm::vec4(0), .camera = main.camera, .objects = std::move(objects)};
    scene.storage = {.formats = std::vector(outputs, raster::TexelFormat::Rgba16f), .scale = scale};
    const int id = static_cast<int>(main.insets.size()) + 1;
    std::vector<raster::Sampler> samplers;
    for (int output = 0; output < outputs; ++output) {
        const auto standIn = raster::Texture::ofTarget(
            insetLayoutOf(scene, output, raster::TextureKind::Texture2D, main.size));
        main.insetReads.push_back({.inset = id, .output = output, .standIn = standIn});
        samplers.push_back(
            {.texture = standIn, .wrapU = raster::Wrap::Clamp, .wrapV = raster::Wrap::Clamp});
    }
    const auto geometry = std::make_shared<const raster::Geometry>(
        prepareGeometry(scene.objects, [](const std::string& /*none*/) {}));
    main.insets.push_back(
        {id, {{std::make_shared<const raster::Scene>(std::move(scene)), geometry}}});
    return samplers;
}

// Returns an object that covers the screen.
raster::Object screenWith(raster::GlslShader shader,
                          const std::map<std::string, raster::Sampler>& samplers) {
    for (const auto& [name, sampler] : samplers) {
        shader.set(name, sampler);
    }
    return {
        .model = std::make_shared<const raster::Model>(
            raster::Model::ofMesh("screen", raster::planeMesh(), raster::Cull::None)),
        .shader = std::make_shared<const raster::UserShader>(shader, raster::UserShader::Given())};
}

raster::GlslShader fullScreenShader(const char* name, const char* text) {
    return raster::GlslShader({.fragment = {name, text}, .fillsScreen = true});
}

}  // namespace

void makeDeferred(raster::Scene& sphere) {
    std::vector<raster::Object> objects{sphere.objects.at(0),
                                        floorOf(/*reach=*/6, /*height=*/-0.3)};
    objects[0].instances.clear();
    for (int i = 0; i < 7 * 7; ++i) {
        const glm::dvec3 centre = 0.7 * glm::dvec3(glm::ivec3(i % 7 - 3, 0, i / 7 - 4));
        objects[0].instances.push_back(
            {glm::scale(glm::translate(glm::dmat4(1), centre), glm::dvec3(0.25))});
    }
    objects[0].shader = objects[1].shader = std::make_shared<const raster::UserShader>(
        raster::GlslShader({.fragment = {"surfaces.frag", embedded::surfaces}, .colorTargets = 3}),
        raster::UserShader::Given());
    const std::vector<raster::Sampler> surfaces = addInset(sphere, objects, 3, 1);

    const raster::Sampler lit = addInset(
        sphere,
        {screenWith(
            fullScreenShader("lit.frag", embedded::lit),
            {{"positions", surfaces[0]}, {"normals", surfaces[1]}, {"albedos", surfaces[2]}})},
        1, 1)[0];
    raster::Sampler bloom = lit;
    raster::GlslShader blur = fullScreenShader("blur.frag", embedded::blur);
    for (const double isAcross : {1, 0}) {
        blur.set("direction", {isAcross, 1 - isAcross});
        blur.set("threshold", isAcross);
        bloom = addInset(sphere, {screenWith(blur, {{"source", bloom}})}, 1, 0.5)[0];
    }
    sphere.objects = {screenWith(fullScreenShader("tone_map.frag", embedded::toneMap),
                                 {{"lit", lit}, {"bloom", bloom}})};
}

void makeInstanced(raster::Scene& sphere) {
    std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): it must repeat.
    const auto fraction = [&] { return static_cast<float>(random() % 10'000) / 10'000; };
    std::vector<glm::mat4> matrices(100'000);
    for (glm::mat4& matrix : matrices) {
        matrix = glm::rotate(glm::mat4(1), glm::radians(360 * fraction()), {0, 1, 0});
        matrix = glm::translate(matrix, {0.8f + 1.2f * fraction(), 0.4f * fraction() - 0.2f, 0});
        matrix = glm::rotate(matrix, 3 * fraction(), {0.4f, 0.6f, 0.8f});
        matrix = glm::scale(matrix, glm::vec3(0.002f + 0.006f * fraction()));
    }
    raster::Object& rocks = sphere.objects.at(0);
    rocks.instances.at(0).copies = {static_cast<int>(matrices.size()),
                                    std::make_shared<const std::vector<raster::VertexAttribute>>(
                                        1, raster::VertexAttribute::of("rockToModel", matrices))};
    rocks.shader = std::make_shared<const raster::UserShader>(
        raster::GlslShader({.vertex = {{"instanced.vert", embedded::instanced}},
                            .fragment = {"rocks.frag", embedded::rocks},
                            .attributes = {"rockToModel"}}),
        raster::UserShader::Given());
}

}  // namespace litness
