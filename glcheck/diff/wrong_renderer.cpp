#include "glcheck/diff/wrong_renderer.h"

#include <algorithm>

#include "raster/base/parallel.h"
#include "raster/reference/pipeline.h"
#include "raster/trace/story.h"
#include "raster/trace/survey.h"

namespace glcheck {
namespace {

using namespace raster;

// Draws single pixels with the reference renderer. Only it can make the rasterizer's mistakes, and
// it is too slow to draw the whole image.
std::vector<Rgba8> drawnAt(const std::vector<glm::ivec2>& places, const Frame& frame,
                           const std::vector<const Mistake*>& made, FastRenderer& renderer) {
    const trace::FrameInspector inspector(frame, renderer);
    const trace::PrimitiveIndex& index = inspector.index();
    std::vector<Rgba8> colors(places.size());
    forEachInParallel(places.size(), renderer.threads(), [&](std::size_t i) {
        const glm::ivec2 pixel = trace::flipped(places[i], frame.size);
        reference::Framebuffer target(inspector.renderPass(), {pixel, pixel});
        reference::Observer nobody;
        for (const trace::PrimitiveId id : index.over({pixel, pixel})) {
            const auto skipsIt = [&](const Mistake* mistake) {
                const std::vector<ScreenTriangle> pieces =
                    mistake->skips ? outlinesOf(inspector, id) : std::vector<ScreenTriangle>();
                return pieces.size() == 1 && mistake->skips(pieces[0], pixel);
            };
            if (std::ranges::any_of(made, skipsIt)) {
                continue;
            }
            const DrawCall& draw = inspector.renderPass().draws[id.draw];
            reference::Pipeline(inspector.renderPass(), target, nobody)
                .drawPrimitive(draw, trace::primitiveAt(id, draw, draw.shader));
        }
        colors[i] = target.resolvedColorOf(pixel);
    });
    return colors;
}

}  // namespace

Frame WrongRenderer::frameWith(const std::vector<const Mistake*>& made) {
    Frame frame = inspector_.frame();
    if (std::ranges::any_of(made,
                            [](const Mistake* mistake) { return mistake->onScene != nullptr; })) {
        Scene scene = inspector_.restingScene();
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
        std::optional<Geometry> restyled;
        if (std::ranges::any_of(made, &Mistake::changesMaterials)) {
            restyle(restyled.emplace(*geometry), scene.objects);
        }
        frame = buildFrame(scene, restyled ? *restyled : *geometry);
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
    std::erase_if(inDrawing, [](const Mistake* mistake) {
        return !mistake->onScene && !mistake->onFrame && !mistake->skips;
    });
    std::vector<Rgba8> colors;
    if (drawnWith_ != inDrawing) {
        const Frame frame = frameWith(inDrawing);
        if (frame.mistakes != RasterMistakes() ||
            std::ranges::any_of(made,
                                [](const Mistake* mistake) { return mistake->skips != nullptr; })) {
            colors = drawnAt(places, frame, made, inspector_.renderer());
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
