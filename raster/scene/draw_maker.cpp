#include "raster/scene/draw_maker.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "raster/scene/environment.h"
#include "raster/shaders/lambert.h"

namespace raster {
namespace {

// Returns the projection matrix, scaled if need be so that w stays near 1 even in a scene that is
// measured in nanometres or light years. Clip coordinates mean the same at any positive scale, and
// a power of two changes only a float's exponent, so the picture is unchanged.
glm::dmat4 withModestW(const CameraMatrices& camera, const BoundingSphere& scene) {
    const glm::dvec4 wRow = glm::transpose(camera.eyeToClip * camera.worldToEye)[3];
    const double greatestW = std::abs(glm::dot(wRow, glm::dvec4(scene.centre, 1))) +
                             glm::length(glm::dvec3(wRow)) * scene.radius;
    const int exponent = greatestW > 0 ? std::ilogb(greatestW) : 0;
    return camera.eyeToClip * (std::abs(exponent) > 12 ? std::ldexp(1.0, -exponent) : 1);
}

// Returns the point from which shaders measure world positions. For a scene that lies far from the
// world's origin it is the scene's centre, since floats could not otherwise hold the detail.
glm::dvec3 originFor(const BoundingSphere& scene) {
    return glm::length(scene.centre) > 16 * scene.radius ? scene.centre : glm::dvec3(0);
}

// Returns the eye's position relative to `origin`. The eye is the point whose clip x, y and w are
// all zero. An orthographic camera's eye is infinitely far away, so it is a direction with w = 0.
glm::dvec4 eyeOf(const CameraMatrices& camera, const glm::dvec3& origin) {
    const glm::dvec4 inEyeSpace = glm::inverse(camera.eyeToClip) * glm::dvec4(0, 0, -1, 0);
    const glm::dvec4 eye = glm::inverse(glm::translate(camera.worldToEye, origin)) * inEyeSpace;
    return eye.w != 0 ? eye / eye.w : glm::normalize(eye);
}

// Lines and points that have no normals cannot be lit.
Shading shadingOf(const Part& part) {
    return part.mesh->normals.empty() ? Shading::Unlit : part.material->shading;
}

std::string poseDefinesOf(const Part& part) {
    return part.deformable ? part.deformable->definesFor(*part.pose) : "";
}

}  // namespace

DrawMaker::DrawMaker(const Setting& setting)
    : setting_(setting),
      spin_(rotationAbout(setting.view.geometry.sphere.centre, setting.view.pose.spin)),
      eyeToClip_(withModestW(setting.camera, setting.view.geometry.sphere)),
      origin_(originFor(setting.view.geometry.sphere)) {}

DrawCall DrawMaker::drawOf(const Part& part) {
    lightAs(part);
    const glm::dmat4 meshToWorld = spin_ * part.meshToWorld;
    const Material& material = *part.material;
    // A transform that mirrors the mesh makes its counter-clockwise triangles run clockwise.
    const bool isMirrored =
        (glm::determinant(glm::dmat3(meshToWorld)) < 0) != part.isMirroredBySkin;
    DrawCall draw = setting_.isForShadowMap
                        ? DrawCall{.clipDistances = material.otherState.clipDistances}
                        : material.otherState;
    draw.mesh = part.mesh;
    draw.shader = shaderOf(part, meshToWorld);
    draw.instances = part.copies;
    draw.cull = material.cull;
    draw.frontFace = isMirrored ? Winding::Clockwise : Winding::CounterClockwise;
    draw.blend = material.blend;
    draw.depth =
        setting_.isForShadowMap ? DepthState{.slopeOffset = 1, .stepOffset = 32} : material.depth;
    draw.lineWidth = material.lineWidth;
    draw.pointSize = material.pointSize;
    return draw;
}

// Brings the lights into world space for this part's object. A light in model space moves with the
// object, so the result differs from one object to the next.
void DrawMaker::lightAs(const Part& part) {
    if (setting_.isForShadowMap ||
        (litPart_ != nullptr && litPart_->objectToWorld == part.objectToWorld)) {
        return;
    }
    litPart_ = &part;
    prepared_.reset();
    lighting_ = {setting_.view.scene.lights, spin_ * part.objectToWorld,
                 glm::inverse(setting_.camera.worldToEye)};
    for (std::size_t i = 0; i < setting_.shadows.size(); ++i) {
        // A light has only one shadow map, so every object must see it where that map was drawn.
        lighting_.lights[i] = setting_.shadows[i].light;
    }
}

Shader DrawMaker::shaderOf(const Part& part, const glm::dmat4& meshToWorld) {
    if (part.shader) {
        GlslShader shader = part.shader->unfed();
        part.shader->feed(shader, factsOf(part, meshToWorld));
        part.shader->feed(shader, *part.material);
        part.shader->feedSizes(shader, setting_.view.textures);
        return finished(std::move(shader), part);
    }
    return isPlainLambert(part) ? plainLambertOf(part, meshToWorld)
                                : materialShaderOf(part, meshToWorld);
}

// Sets what must be set last: the instance's own uniforms, and the real textures for the stand-ins.
Shader DrawMaker::finished(GlslShader shader, const Part& part) const {
    if (part.uniforms) {
        for (const auto& preset : *part.uniforms) {
            preset(shader);
        }
    }
    if (const DepthState& depth = part.material->depth; depth.atNear != 0 || depth.atFar != 1) {
        setIfDeclared(shader, "gl_DepthRange.near", depth.atNear);
        setIfDeclared(shader, "gl_DepthRange.far", depth.atFar);
        setIfDeclared(shader, "gl_DepthRange.diff", depth.atFar - depth.atNear);
    }
    shader.replaceTextures(setting_.view.textures);
    return shader.shader();
}

// Returns whether the C++ Lambert shader can draw this part, which saves compiling any GLSL.
bool DrawMaker::isPlainLambert(const Part& part) const {
    const Material& material = *part.material;
    return !part.materialShader && !part.deformable && shadingOf(part) == Shading::Lambert &&
           !setting_.isForShadowMap && lighting_.isOnlyDirectional() &&
           !setting_.view.scene.environment &&
           setting_.view.scene.mistakes.materialMacros().empty() &&
           material.emissive == glm::vec3(0) && !material.isTwoSided && !material.alphaCutoff &&
           (material.blend == Blend::None || part.mesh->colors.empty()) &&
           std::ranges::none_of(material.maps, &std::optional<Map>::has_value);
}

Shader DrawMaker::plainLambertOf(const Part& part, const glm::dmat4& meshToWorld) const {
    const glm::vec4 color = part.tint * part.material->color;
    Lambert lambert{.modelToClip = eyeToClip_ * setting_.camera.worldToEye * meshToWorld,
                    .normalToWorld = normalMatrixOf(meshToWorld),
                    .color = color,
                    .useVertexColors = !part.mesh->colors.empty(),
                    .alpha = part.material->blend == Blend::None ? part.tint.a : color.a};
    for (const Light& light : lighting_.lights) {
        lambert.lights.push_back({light.toLight, light.color});
    }
    return lambertShader(lambert);
}

Shader DrawMaker::materialShaderOf(const Part& part, const glm::dmat4& meshToWorld) {
    if (!prepared_ || preparedPart_->material != part.material ||
        preparedPart_->mesh != part.mesh || poseDefinesOf(*preparedPart_) != poseDefinesOf(part)) {
        prepared_ = prepare(part);
        preparedPart_ = &part;
    }
    DrawFacts facts = factsOf(part, meshToWorld);
    facts.modelToWorld[3] -= glm::dvec4(origin_, 0);
    facts.worldToEye = glm::translate(facts.worldToEye, origin_);
    facts.eyeToClip = eyeToClip_;

    GlslShader shader = prepared_->shader;
    prepared_->variant->feed(shader, facts);
    setIfDeclared(shader, "normalToWorld", normalMatrixOf(meshToWorld));
    setIfDeclared(shader, "tint", part.tint);
    if (part.deformable) {
        part.deformable->setOn(shader, *part.pose);
    }
    if (setting_.backdrop && part.material->layerNamed(transmissionLayer) != nullptr) {
        setIfDeclared(
            shader, "backdrop",
            Sampler{.texture = setting_.backdrop, .wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp});
        setIfDeclared(shader, "meshScale", std::cbrt(std::abs(glm::determinant(meshToWorld))));
    }
    prepared_->file->applyPresets(shader);

    Shader made = finished(std::move(shader), part);
    // A user's material, a skin or a morph target may put a vertex elsewhere than the matrices do.
    if (!part.materialShader && !part.deformable) {
        made.modelToClip = facts.eyeToClip * facts.worldToEye * facts.modelToWorld;
    }
    return made;
}

DrawMaker::Prepared DrawMaker::prepare(const Part& part) const {
    const Scene& scene = setting_.view.scene;
    const Shading shading = setting_.isForShadowMap ? Shading::Unlit : shadingOf(part);
    const MaterialShader& file =
        part.materialShader ? *part.materialShader : MaterialShader::builtIn(shading);

    MaterialFeatures features;
    if (!setting_.isForShadowMap || part.material->alphaCutoff || part.materialShader) {
        features.defines = MaterialFeatures::definesOf(*part.material, *part.mesh);
    }
    features.defines += poseDefinesOf(part);
    if (shading != Shading::Unlit || part.materialShader) {
        // A user's material may refer to lights[0], so it always gets one light. If the scene has
        // none, that light is never set and stays black.
        features.lightCount =
            std::max(static_cast<int>(lighting_.lights.size()), part.materialShader ? 1 : 0);
        for (const Shadow& shadow : setting_.shadows) {
            ++(shadow.map->isCube() ? features.cubeShadowCount : features.shadowCount);
        }
        features.hasEnvironment = scene.environment != nullptr;
        features.mistakeMacros = scene.mistakes.materialMacros();
    }
    const UserShader& variant = file.variantFor(features);

    GlslShader shader = variant.unfed();
    setMaterial(shader, *part.material);
    setIfDeclared(shader, "eye", eyeOf(setting_.camera, origin_));
    lighting_.setOn(shader, setting_.shadows, origin_);
    if (scene.environment || shader.find("environmentMap")) {
        (scene.environment ? scene.environment : Environment::studio())
            ->light(shader, scene.environmentIntensity);
    }
    return {&file, &variant, std::move(shader)};
}

DrawFacts DrawMaker::factsOf(const Part& part, const glm::dmat4& meshToWorld) const {
    const BoundingSphere& sphere = setting_.view.geometry.sphere;
    const Light light = lighting_.lights.empty()
                            ? Light{.toLight = {0, 0, 1}, .color = glm::vec3(0)}
                            : lighting_.lights.front();
    // A directional light has no position, so a shader that asks for one is given a distant point.
    const bool isFar = light.type == LightType::Directional;
    const glm::dvec3 position =
        isFar ? sphere.centre + 100 * sphere.radius * light.toLight : light.position;
    return {.modelToWorld = meshToWorld,
            .worldToEye = setting_.camera.worldToEye,
            .eyeToClip = setting_.camera.eyeToClip,
            .imageSize = setting_.view.size,
            .seconds = setting_.view.scene.seconds + setting_.view.pose.seconds,
            .mouse = setting_.view.pose.mouse,
            .pointer = setting_.view.pose.pointer,
            .objectColor = part.tint * part.material->color,
            .lightColor = light.color,
            .lightPosition = position,
            .toLight = isFar || position == sphere.centre
                           ? light.toLight
                           : glm::normalize(position - sphere.centre)};
}

}  // namespace raster
