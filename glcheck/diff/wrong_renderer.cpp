#include "glcheck/diff/wrong_renderer.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "raster/base/parallel.h"
#include "raster/reference/pipeline.h"
#include "raster/trace/story.h"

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

void turnNormals(Frame& frame) {
    std::map<const Mesh*, std::shared_ptr<const Mesh>> turned;
    for (DrawCall& draw : frame.draws) {
        std::shared_ptr<const Mesh>& made = turned[draw.mesh.get()];
        if (!made) {
            Mesh mesh = *draw.mesh;
            std::ranges::transform(mesh.normals, mesh.normals.begin(), std::negate());
            made = std::make_shared<const Mesh>(std::move(mesh));
        }
        draw.mesh = made;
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
    all.push_back({"reversed_winding", windingFix, {}, turnNormals});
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

// Draws single pixels with the reference renderer. Only it can make the rasterizer's mistakes, and
// it is too slow to draw the whole image.
std::vector<Rgba8> drawnAt(const std::vector<glm::ivec2>& places, const Frame& frame,
                           FastRenderer& renderer) {
    const trace::FrameInspector inspector(frame, renderer);
    const trace::PrimitiveIndex& index = inspector.index();
    std::vector<Rgba8> colors(places.size());
    forEachInParallel(places.size(), renderer.threads(), [&](std::size_t i) {
        const glm::ivec2 pixel = trace::flipped(places[i], frame.size);
        reference::Framebuffer target(inspector.renderPass(), {pixel, pixel});
        reference::Observer nobody;
        for (const trace::PrimitiveId id : index.over({pixel, pixel})) {
            const DrawCall& draw = inspector.renderPass().draws[id.draw];
            reference::Pipeline(inspector.renderPass(), target, nobody)
                .drawPrimitive(draw, trace::primitiveAt(id, draw, draw.shader));
        }
        colors[i] = target.resolvedColorOf(pixel);
    });
    return colors;
}

}  // namespace

const std::vector<Mistake>& knownMistakes() {
    static const std::vector<Mistake> all = [] {
        std::vector<Mistake> made;
        addImageMistakes(made);
        addSceneMistakes(made);
        return made;
    }();
    return all;
}

Frame WrongRenderer::frameWith(const std::vector<const Mistake*>& made) {
    Frame frame = inspector_.frame();
    if (std::ranges::any_of(made,
                            [](const Mistake* mistake) { return mistake->onScene != nullptr; })) {
        Scene scene = *inspector_.scene();
        const Geometry* geometry = inspector_.geometry();
        for (const Mistake* mistake : made) {
            if (mistake->onScene) {
                mistake->onScene(scene, *geometry);
            }
        }
        if (!std::ranges::equal(scene.objects, inspector_.scene()->objects, {}, &Object::normals,
                                &Object::normals)) {
            const auto [entry, isNew] = geometries_.try_emplace(scene.objects[0].normals);
            if (isNew) {
                entry->second =
                    prepareGeometry(scene.objects, [](const std::string& /*saidAtLoad*/) {});
            }
            geometry = &entry->second;
        }
        frame = buildFrame(scene, *geometry);
    }
    for (const Mistake* mistake : made) {
        if (mistake->onFrame) {
            mistake->onFrame(frame);
        }
    }
    return frame;
}

std::vector<Rgba8> WrongRenderer::colorsWith(const std::vector<const Mistake*>& made) {
    const Size size = inspector_.frame().size;
    std::vector<glm::ivec2> places;
    for (const std::size_t index : pixels_) {
        glm::ivec2& place = places.emplace_back(index % size.width, index / size.width);
        for (const Mistake* mistake : made) {
            place =
                glm::mix(place, glm::ivec2(size.width, size.height) - 1 - place, mistake->mirrors);
        }
    }
    std::vector<const Mistake*> inDrawing = made;
    std::erase_if(inDrawing,
                  [](const Mistake* mistake) { return !mistake->onScene && !mistake->onFrame; });
    std::vector<Rgba8> colors;
    if (drawnWith_ != inDrawing) {
        const Frame frame = frameWith(inDrawing);
        if (frame.mistakes != RasterMistakes()) {
            colors = drawnAt(places, frame, inspector_.renderer());
        } else {
            inspector_.renderer().renderInto(frame, drawn_);
            drawnWith_ = inDrawing;
        }
    }
    for (std::size_t i = colors.size(); i < places.size(); ++i) {
        colors.push_back(drawn_.at(places[i].x, places[i].y));
    }
    for (const Mistake* mistake : made) {
        if (mistake->onColor) {
            std::ranges::transform(colors, colors.begin(), mistake->onColor);
        }
    }
    return colors;
}

}  // namespace glcheck
