#include "raster/trace/survey.h"

#include "raster/base/parallel.h"
#include "raster/reference/coverage.h"
#include "raster/reference/interpolate.h"
#include "raster/reference/mistakes.h"
#include "raster/reference/pipeline.h"
#include "raster/stages/pieces.h"

namespace raster::trace {
namespace {

using namespace reference;

class Surveyor : public Observer {
public:
    Surveyor(std::vector<SurveyedPixel>& pixels, Scissor region)
        : pixels_(pixels), region_(region) {}

    void onPiece(const ShadedTriangle& piece, const std::optional<TriangleSetup>& setup) override {
        piece_ = piece;
        setup_ = setup.value_or(TriangleSetup());
    }

    void onCovered(Sample sample, float depth) override {
        ++at(sample.pixel).fragments;
        depth_ = depth;
    }

    void onWritten(Sample sample, const DrawCall& draw, const ShadedFragment& fragment) override {
        SurveyedPixel& pixel = at(sample.pixel);
        pixel.last = id;
        pixel.weights = barycentricAt(piece_, weightsAt(setup_, sample.pixel));
        pixel.depth = draw.shader.program->writesDepth ? fragment.depth : depth_;
        pixel.isFrontFacing = setup_.isFrontFacing;
        pixel.helperLanes = 0;
        for (int lane = 0; lane < 4; ++lane) {
            pixel.helperLanes +=
                covers(setup_, centreOfPixel((sample.pixel & ~1) + glm::ivec2(lane % 2, lane / 2)))
                    ? 0
                    : 1;
        }
    }

    PrimitiveId id{};

private:
    SurveyedPixel& at(glm::ivec2 pixel) {
        return pixels_[static_cast<std::size_t>(region_.last.y - pixel.y) * region_.size().width +
                       pixel.x - region_.first.x];
    }

    std::vector<SurveyedPixel>& pixels_;
    Scissor region_;
    ShadedTriangle piece_{};
    TriangleSetup setup_{};
    float depth_ = 0;
};

}  // namespace

std::vector<SurveyedPixel> surveyOf(const FrameInspector& inspector, Scissor region) {
    constexpr int bandRows = 32;
    // With no colours, a fragment shader runs only if it may discard or write depth.
    RenderPass renderPass = inspector.renderPass().withoutColors();
    renderPass.samples = 1;

    const std::uint32_t firstDraw =
        inspector.scene() != nullptr && inspector.scene()->showsEnvironment ? 1 : 0;
    const PrimitiveIndex& index = inspector.index();
    std::vector<SurveyedPixel> pixels(region.size().pixelCount());
    // Each band of rows is drawn by one thread, so no pixel needs a lock.
    const int bands = (region.size().height + bandRows - 1) / bandRows;
    forEachInParallel(bands, inspector.renderer().threads(), [&](std::size_t band) {
        const int y = region.first.y + static_cast<int>(band) * bandRows;
        Framebuffer target(
            renderPass,
            {{region.first.x, y}, {region.last.x, std::min(y + bandRows - 1, region.last.y)}});
        Surveyor surveyor(pixels, region);
        for (const PrimitiveId id : index.over(target.scissor())) {
            if (id.draw >= firstDraw) {
                surveyor.id = id;
                const DrawCall& draw = renderPass.draws[id.draw];
                Pipeline(renderPass, target, surveyor)
                    .drawPrimitive(draw, primitiveAt(id, draw, draw.shader));
            }
        }
    });
    return pixels;
}

std::vector<std::array<glm::vec2, 3>> outlinesOf(const FrameInspector& inspector, PrimitiveId id) {
    const RenderPass& renderPass = inspector.renderPass();
    const DrawCall& draw = renderPass.draws[id.draw];
    ShadedTriangle primitive = primitiveAt(id, draw, draw.shader);
    makeMistakes(renderPass.mistakes, primitive);
    std::vector<std::array<glm::vec2, 3>> outlines;
    forEachPiece(primitive, draw, renderPass, [&](const ShadedTriangle& piece) {
        std::ranges::transform(toWindow(piece, viewportOf(draw, renderPass)),
                               outlines.emplace_back().begin(),
                               [](const math::WindowVertex& vertex) {
                                   return glm::vec2(vertex.x, vertex.y) / float{subpixelsPerPixel};
                               });
    });
    return outlines;
}

}  // namespace raster::trace
