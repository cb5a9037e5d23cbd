#include "glcheck/diff/known_mistakes.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <map>

#include "raster/math/scalar.h"
#include "raster/shader_samplers.h"

namespace glcheck {
namespace {

using namespace raster;

template <class Curve>
std::function<Rgba8(Rgba8)> through(Curve curve) {
    return [=](Rgba8 color) {
        const auto bent = [&](std::uint8_t level) {
            return static_cast<std::uint8_t>(std::lround(255 * curve(level)));
        };
        return Rgba8{bent(color.r), bent(color.g), bent(color.b), color.a};
    };
}

void addImageMistakes(std::vector<Mistake>& all) {
    all.push_back({.name = "upside_down",
                   .fix = "Write the top row first: OpenGL counts rows from the bottom, and image "
                          "files from the top.",
                   .mirrors = {false, true}});
    all.push_back(
        {.name = "mirrored",
         .fix = "Let x grow to the right: in a right-handed space the camera looks down -z.",
         .mirrors = {true, false}});

    constexpr std::string_view gammaFix =
        "Encode colours for display once if the scene has image.srgb, and otherwise not at all.";
    const auto toggle = [](Frame& frame) { frame.srgb = !frame.srgb; };
    all.push_back({"gamma", gammaFix, {}, toggle});
    all.push_back(
        {"gamma",
         gammaFix,
         {},
         [](Frame& frame) { frame.srgb = true; },
         through([](std::uint8_t level) { return std::pow(decodeSrgb(level), 1 / 2.2); })});
    all.push_back({"gamma", gammaFix, {}, {}, through([](std::uint8_t level) {
                       return math::encodeScaledSrgb(static_cast<float>(level) / 255) / 255;
                   })});
    all.push_back({"gamma", gammaFix, {}, {}, through(decodeSrgb)});
    for (const double power : {2.2, 1 / 2.2, 0.5}) {
        all.push_back({"gamma", gammaFix, {}, {}, through([=](std::uint8_t level) {
                           return std::pow(level / 255.0, power);
                       })});
    }

    for (std::array order{0, 1, 2}; std::ranges::next_permutation(order).found;) {
        all.push_back({.name = "swapped_channels",
                       .fix = "Store red, green and blue in the order that the file expects: TGA "
                              "and BMP have blue first.",
                       .onColor = [=](Rgba8 color) {
                           const std::array levels{color.r, color.g, color.b};
                           return Rgba8{levels[order[0]], levels[order[1]], levels[order[2]],
                                        color.a};
                       }});
    }
}

void shiftImage(Scene& scene, const Geometry& geometry, glm::dvec2 pixels) {
    const glm::dvec3 shift(2.0 * pixels / glm::dvec2(scene.size.width, scene.size.height), 0);
    scene.camera.eyeToClip = glm::translate(glm::dmat4(1), shift) *
                             matricesOf(scene.camera, geometry.sphere, scene.size).eyeToClip;
}

void turnFaces(Frame& frame) {
    for (DrawCall& draw : frame.draws) {
        draw.frontFace =
            draw.frontFace == Winding::Clockwise ? Winding::CounterClockwise : Winding::Clockwise;
    }
}

void changeMeshes(Frame& frame, const std::function<void(Mesh&)>& change) {
    std::map<const Mesh*, std::shared_ptr<const Mesh>> changed;
    for (DrawCall& draw : frame.draws) {
        std::shared_ptr<const Mesh>& made = changed[draw.mesh.get()];
        if (!made) {
            Mesh mesh = *draw.mesh;
            change(mesh);
            made = std::make_shared<const Mesh>(std::move(mesh));
        }
        draw.mesh = made;
    }
}

void turnNormals(Frame& frame) {
    changeMeshes(frame, [](Mesh& mesh) {
        std::ranges::transform(mesh.normals, mesh.normals.begin(), std::negate());
    });
}

void addLightingMistakes(std::vector<Mistake>& all) {
    constexpr std::string_view negatedFix =
        "L must point from the surface towards the light. The direction in which the light travels "
        "is its opposite.";
    all.push_back({"negated_light", negatedFix, {}, turnNormals});
    all.push_back({"negated_light", negatedFix, [](Scene& scene, const Geometry& /*geometry*/) {
                       for (Light& light : scene.lights) {
                           light.toLight = -light.toLight;
                       }
                   }});
    // |N·L| is what one gets from the light together with a copy on the opposite side.
    all.push_back(
        {"abs_for_max",
         "Take max(0, N·L), and not its absolute value: a surface that faces away gets no light.",
         [](Scene& scene, const Geometry& /*geometry*/) {
             for (Light light : std::vector(scene.lights)) {
                 light.toLight = -light.toLight;
                 light.castsShadows = false;
                 if (light.type == LightType::Directional && scene.lights.size() < maxLights) {
                     scene.lights.push_back(light);
                 }
             }
         }});
    all.push_back(
        {"unnormalized_light",
         "Normalize L before the dot product, which is a cosine only for vectors of length 1.",
         [](Scene& scene, const Geometry& /*geometry*/) {
             for (Light& light : scene.lights) {
                 if (light.type == LightType::Directional) {
                     light.color *= static_cast<float>(glm::length(light.toLight));
                 } else if (light.type != LightType::Ambient) {
                     // The vector's length is the distance, which cancels one power of it.
                     const glm::dvec3 terms = light.attenuation;
                     light.attenuation = terms.x == 0 ? glm::dvec3(terms.y, terms.z, 0) : terms;
                 }
             }
         }});
}

void addGouraudShading(std::vector<Mistake>& all) {
    all.push_back({"lighting_per_vertex",
                   "Interpolate the normal and light each pixel, in place of interpolating the "
                   "vertices' light.",
                   [](Scene& scene, const Geometry& /*geometry*/) {
                       // It would lose the shadows too, and so be blamed wherever those are
                       // missing.
                       if (std::ranges::any_of(scene.lights, &Light::castsShadows)) {
                           return;
                       }
                       for (Object& object : scene.objects) {
                           for (Material& material : object.materials) {
                               if (material.shading == Shading::Lambert ||
                                   material.shading == Shading::Phong) {
                                   material.shading = Shading::Gouraud;
                               }
                           }
                       }
                   }});
    all.back().changesMaterials = true;
}

// Moves each vertex so that it lands on a corner of its pixel. `upward` says which corner.
void truncateVertices(Frame& frame, bool upward) {
    const glm::dvec2 half = glm::dvec2(frame.size.width, frame.size.height) / 2.0;
    for (DrawCall& draw : frame.draws) {
        if (!draw.shader.modelToClip || glm::determinant(*draw.shader.modelToClip) == 0) {
            continue;
        }
        const glm::dmat4 toClip = *draw.shader.modelToClip, toModel = glm::inverse(toClip);
        Mesh mesh = *draw.mesh;
        for (glm::vec3& position : mesh.positions) {
            if (const glm::dvec4 clip = toClip * glm::dvec4(position, 1); clip.w > 0) {
                const glm::dvec2 corner =
                    glm::floor((glm::dvec2(clip) / clip.w + 1.0) * half) + glm::dvec2(0, upward);
                const glm::dvec4 moved =
                    toModel * glm::dvec4((corner / half - 1.0) * clip.w, clip.z, clip.w);
                position = moved / moved.w;
            }
        }
        draw.mesh = std::make_shared<const Mesh>(std::move(mesh));
    }
}

void addTextureMistakes(std::vector<Mistake>& all) {
    const auto inEachSampler = [](const std::function<void(Sampler&)>& change) {
        return [=](Frame& frame) {
            for (DrawCall& draw : frame.draws) {
                for (Sampler& sampler : editSamplers(draw.shader)) {
                    if (!sampler.texture->isOfPass()) {
                        change(sampler);
                    }
                }
            }
        };
    };
    for (const float bias : {-2.0f, -1.0f, 1.0f, 2.0f}) {
        all.push_back({"wrong_mip_level",
                       "The mip level is log2 of the texels that one pixel spans, and level 0 is "
                       "the full size.",
                       {},
                       inEachSampler([=](Sampler& sampler) { sampler.lodBias += bias; })});
    }
    for (const auto& [filter, mip] : {std::pair(Filter::Nearest, MipFilter::None),
                                      {Filter::Nearest, MipFilter::Nearest},
                                      {Filter::Nearest, MipFilter::Linear},
                                      {Filter::Linear, MipFilter::Nearest}}) {
        all.push_back({"wrong_filter",
                       "Use the texture's own filter. Bilinear mixes the four nearest texels, and "
                       "trilinear also mixes two mip levels.",
                       {},
                       inEachSampler([filter = filter, mip = mip](Sampler& sampler) {
                           sampler.magnify = sampler.minify = filter;
                           sampler.mip = std::min(sampler.mip, mip);
                       })});
    }
    all.push_back({all.back().name, all.back().fix, {}, inEachSampler([](Sampler& sampler) {
                       sampler.magnify = sampler.minify = Filter::Linear;
                   })});
    all.push_back(
        {"flipped_texture",
         "The texture coordinate v = 0 is the image's bottom row, which a file stores last.",
         {},
         [](Frame& frame) {
             changeMeshes(frame, [](Mesh& mesh) {
                 for (glm::vec2& texcoord : mesh.texcoords) {
                     texcoord.y = 1 - texcoord.y;
                 }
             });
         }});
}

void addCoverageMistakes(std::vector<Mistake>& all) {
    // The smaller viewport may lie against any corner of the image, or in its middle.
    for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {-1, 1}, {0, 0}}) {
        all.push_back(
            {"viewport_off_by_one",
             "Map -1 to 1 onto 0 to width, and not onto 0 to width - 1. The same goes "
             "for the height. A field of view that is slightly too wide can look the same.",
             [=](Scene& scene, const Geometry& geometry) {
                 const glm::dvec2 onePixel = 1.0 / glm::dvec2(scene.size.width, scene.size.height);
                 scene.camera.eyeToClip =
                     glm::translate(glm::dmat4(1), {corner * onePixel, 0}) *
                     glm::scale(glm::dmat4(1), {1.0 - onePixel, 1}) *
                     matricesOf(scene.camera, geometry.sphere, scene.size).eyeToClip;
             }});
    }
    for (const bool upward : {false, true}) {
        all.push_back({"truncated_vertices",
                       "Keep the fractions of the vertices' window coordinates. Converting them to "
                       "integers moves the whole picture.",
                       {},
                       [=](Frame& frame) { truncateVertices(frame, upward); }});
    }
    // A loop over the objects often loses its first or its last.
    for (const bool isFirst : {true, false}) {
        all.push_back(
            {"missing_draw",
             "Nothing shows of the scene's first or last draw. Check that every draw is made.",
             {},
             [=](Frame& frame) {
                 if (frame.draws.size() > 1) {
                     (isFirst ? frame.draws.front() : frame.draws.back()).depth.test =
                         Compare::Never;
                 }
             }});
    }
    all.push_back(
        {"reversed_depth_test",
         "Keep the fragment with the smaller depth, and clear the depths to the greatest value.",
         {},
         reverseDepths});
    for (const float least : {0.05f, 0.25f, 0.5f, 1.0f, 2.0f}) {
        all.push_back({.name = "dropped_small_triangles",
                       .fix = "Skip a triangle only if its area is exactly 0. Even a tiny one can "
                              "cover a pixel's centre.",
                       .skips = [=](const ScreenTriangle& triangle, glm::ivec2 /*pixel*/) {
                           return areaOf(triangle) < least;
                       }});
    }
    // A loop that stops early loses the last column or row. With y down, that row is the lowest.
    for (const glm::ivec2 side :
         {glm::ivec2(1, 1), {1, -1}, {1, 0}, {0, 1}, {0, -1}, {-1, -1}, {-1, 1}}) {
        all.push_back({.name = "short_bounding_box",
                       .fix = "Visit every pixel of a triangle's bounding box, from floor(min) up "
                              "to and including floor(max).",
                       .skips = [=](const ScreenTriangle& triangle, glm::ivec2 pixel) {
                           const glm::ivec2 low = glm::floor(glm::min(
                                                triangle[0], glm::min(triangle[1], triangle[2]))),
                                            high = glm::floor(glm::max(
                                                triangle[0], glm::max(triangle[1], triangle[2])));
                           const auto isLost = [&](int axis) {
                               return side[axis] != 0 &&
                                      pixel[axis] == (side[axis] > 0 ? high : low)[axis];
                           };
                           return isLost(0) || isLost(1);
                       }});
    }
}

void addSceneMistakes(std::vector<Mistake>& all) {
    for (const glm::dvec2 pixels : {glm::dvec2(0.5, 0.5), {0.5, -0.5}, {-0.5, 0.5}, {-0.5, -0.5}}) {
        all.push_back(
            {"half_pixel_offset",
             "Sample each pixel at its centre, (x + 0.5, y + 0.5), and not at its corner.",
             [=](Scene& scene, const Geometry& geometry) { shiftImage(scene, geometry, pixels); }});
    }
    const auto normals = [](Normals kind) {
        return [=](Scene& scene, const Geometry& /*geometry*/) {
            for (Object& object : scene.objects) {
                object.normals = kind;
            }
        };
    };
    all.push_back(
        {"flat_normals",
         "Interpolate the vertices' normals across each triangle, in place of the face's own.",
         normals(Normals::Flat)});
    all.push_back({"smooth_normals",
                   "Use the normals that are given: they are not averaged across sharp edges.",
                   normals(Normals::Smooth)});
    all.push_back({all.back().name, all.back().fix, normals(Normals::Auto)});
    all.push_back({"model_space_light",
                   "Take the normals into world space before you light them, or the light turns "
                   "with the model.",
                   [](Scene& scene, const Geometry& /*geometry*/) {
                       for (Light& light : scene.lights) {
                           light.space = LightSpace::Model;
                       }
                   }});
    constexpr std::string_view windingFix =
        "Take counter-clockwise as the front, with y up: turning y over also turns the winding.";
    all.push_back({"reversed_winding", windingFix, {}, turnFaces});
    all.push_back(
        {"reversed_winding",
         "Normals must point outwards. A face's normal is cross(b - a, c - a), in that order.",
         {},
         turnNormals});
    all.push_back({"reversed_winding", windingFix, {}, [](Frame& frame) {
                       turnFaces(frame);
                       turnNormals(frame);
                   }});
    for (const MistakeKind& kind : mistakeKinds) {
        all.push_back({kind.key, kind.fix, [&kind](Scene& scene, const Geometry& /*geometry*/) {
                           scene.mistakes.*kind.isMade = true;
                       }});
    }
}

}  // namespace

void reverseDepths(Frame& frame) {
    for (DrawCall& draw : frame.draws) {
        std::swap(draw.depth.atNear, draw.depth.atFar);
    }
}

const std::vector<Mistake>& knownMistakes() {
    static const std::vector<Mistake> all = [] {
        std::vector<Mistake> made;
        addImageMistakes(made);
        addLightingMistakes(made);
        addGouraudShading(made);
        addSceneMistakes(made);
        addCoverageMistakes(made);
        addTextureMistakes(made);
        return made;
    }();
    return all;
}

}  // namespace glcheck
