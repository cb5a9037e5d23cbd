#include "raster/scene/scene_draws.h"

#include <algorithm>

#include "raster/scene/draw_maker.h"
#include "raster/scene/environment.h"
#include "raster/scene/posed_scene.h"
#include "raster/scene/tone_mapping.h"
#include "raster/shaders/copy_passes.h"

namespace raster {
namespace {

CameraMatrices cameraOf(const SceneView& view) {
    return matricesOf(view.scene.camera, view.geometry.sphere, view.size, view.pose.camera);
}

void addPassesOf(const Shadow& shadow, const SceneView& view, std::vector<Pass>& passes) {
    for (int face = 0; face < std::ssize(shadow.cameras); ++face) {
        DrawMaker maker({view, shadow.cameras[face], {}, /*isForShadowMap=*/true});
        Pass& pass = passes.emplace_back();
        pass.label = "a shadow map";
        if (shadow.map->isCube()) {
            pass.depth = {.texture = shadow.map, .clear = glm::dvec4(1), .layer = face};
            pass.label += ", face " + std::to_string(face);
        } else {
            pass.target = shadow.map;
        }
        for (const Part& part : view.geometry.parts) {
            if (castsShadow(part)) {
                pass.draws.push_back(maker.drawOf(part));
            }
        }
    }
}

// Returns the shadows in the order in which Lighting lists their lights.
std::vector<Shadow> shadowsOf(const SceneView& view) {
    const Geometry& geometry = view.geometry;
    const glm::dmat4 spin = rotationAbout(geometry.sphere.centre, view.pose.spin);
    const glm::dmat4 firstObjectToWorld =
        geometry.parts.empty() ? spin : spin * geometry.parts.front().objectToWorld;
    std::vector<Shadow> shadows;
    for (const Light& light :
         Lighting(view.scene.lights, firstObjectToWorld, glm::inverse(cameraOf(view).worldToEye))
             .lights) {
        if (light.castsShadows) {
            shadows.push_back(shadowOf(light, geometry, spin));
        }
    }
    return shadows;
}

// Blending needs whatever lies behind a surface to be drawn already, so blended parts come last.
// Their objects and instances keep the scene's order. A model's file gives its parts in no useful
// order, so the parts of one instance are sorted from far to near.
std::vector<const Part*> inDrawingOrder(const Geometry& geometry, const glm::dmat4& worldToEye) {
    std::vector<const Part*> order, blended;
    for (const Part& part : geometry.parts) {
        if (!part.isHidden) {
            (part.material->blend == Blend::None ? order : blended).push_back(&part);
        }
    }
    for (const Part& overlay : geometry.overlays) {
        order.push_back(&overlay);
    }
    std::ranges::stable_sort(blended, {}, [&](const Part* part) {
        return std::tuple(part->source.object, part->source.instance,
                          (worldToEye * (part->meshToWorld * glm::dvec4(part->box.centre(), 1))).z);
    });
    order.insert(order.end(), blended.begin(), blended.end());
    return order;
}

std::vector<const Part*> partsAndEnvironmentOf(const SceneView& view) {
    std::vector<const Part*> parts = inDrawingOrder(
        view.geometry,
        cameraOf(view).worldToEye * rotationAbout(view.geometry.sphere.centre, view.pose.spin));
    parts.insert(parts.begin(), view.scene.showsEnvironment ? 1 : 0, nullptr);
    return parts;
}

std::vector<DrawCall> drawsOfParts(std::span<const Part* const> parts,
                                   const DrawMaker::Setting& setting) {
    const Scene& scene = setting.view.scene;
    DrawMaker maker(setting);
    std::vector<DrawCall> draws;
    for (const Part* part : parts) {
        draws.push_back(part != nullptr ? maker.drawOf(*part)
                                        : scene.environment->backgroundDraw(
                                              setting.camera, scene.environmentIntensity));
        scene.mistakes.applyTo(draws.back());
    }
    return draws;
}

bool isGlass(const Part* part) {
    return part != nullptr && part->material->layerNamed(transmissionLayer) != nullptr &&
           !part->shader && (part->materialShader || part->material->shading == Shading::Pbr);
}

// Glass shows a bent and blurred picture of what lies behind it. This appends the passes that draw
// that picture, of everything but the glass, and that blur it into mip levels.
std::shared_ptr<const Texture> backdropOf(std::vector<const Part*> parts,
                                          const DrawMaker::Setting& setting,
                                          std::vector<Pass>& passes) {
    std::erase_if(parts, isGlass);
    const std::shared_ptr<const Texture> backdrop =
        Texture::ofTarget({.size = setting.view.size, .format = TexelFormat::Rgba16f, .levels = 0});
    passes.push_back({.draws = drawsOfParts(parts, setting),
                      .colors = {{backdrop, backgroundLightOf(setting.view.scene)}},
                      .label = "the scene behind the glass"});
    std::ranges::move(mipmapPasses(backdrop), std::back_inserter(passes));
    return backdrop;
}

}  // namespace

std::vector<const Part*> partsInOrder(const SceneView& view) {
    return view.scene.isToneMapped ? std::vector<const Part*>{nullptr}
                                   : partsAndEnvironmentOf(view);
}

std::vector<DrawCall> drawsOf(const SceneView& resting, std::vector<Pass>& passes) {
    const PosedScene posed(resting.scene, resting.geometry, resting.pose.seconds,
                           PosedScene::Bend::WhereShadersCannot);
    const SceneView view{posed.scene(), posed.geometry(), resting.pose, resting.size,
                         resting.textures};
    const std::vector<Shadow> shadows = shadowsOf(view);
    for (const Shadow& shadow : shadows) {
        addPassesOf(shadow, view, passes);
    }
    const CameraMatrices camera = cameraOf(view);
    const std::vector<const Part*> parts = partsAndEnvironmentOf(view);
    DrawMaker::Setting setting{view, camera, shadows};
    if (std::ranges::any_of(parts, isGlass)) {
        setting.backdrop = backdropOf(parts, setting, passes);
    }
    std::vector<DrawCall> draws = drawsOfParts(parts, setting);
    if (view.scene.isToneMapped) {
        return {toneMapped(std::move(draws), view, passes)};
    }
    return draws;
}

}  // namespace raster
