#include "raster/trace/survey.h"

#include "raster/parallel.h"
#include "raster/reference/coverage.h"
#include "raster/reference/interpolate.h"
#include "raster/reference/mistakes.h"
#include "raster/reference/pieces.h"
#include "raster/reference/pipeline.h"

namespace raster::trace {
namespace {

using namespace reference;

class Surveyor : public Observer {
public:
    Surveyor(std::vector<SurveyedPixel>& pixels, Scissor region)
        : pixels_(pixels), region_(region) {}

    void onPiece(const ShadedTriangle& piece, const std::optional<TriangleSetup>& setup) override {
        piece_ = &piece;
        setup_ = setup ? &*setup : nullptr;
    }

    void onCovered(Sample sample, float depth) override {
        ++at(sample.pixel).fragments;
        depth_ = depth;
    }

    void onWritten(Sample sample, const DrawCall& draw, const ShadedFragment& fragment) override {
        SurveyedPixel& pixel = at(sample.pixel);
        pixel.last = id;
        pixel.weights = placeAt(*piece_, weightsAt(*setup_, sample.pixel));
        pixel.depth = draw.shader.program->writesDepth ? fragment.depth : depth_;
        pixel.isFrontFacing = setup_->isFrontFacing;
        pixel.helperLanes = 0;
        for (int lane = 0; lane < 4; ++lane) {
            pixel.helperLanes +=
                covers(*setup_, centreOfPixel((sample.pixel & ~1) + glm::ivec2(lane % 2, lane / 2)))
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
    const ShadedTriangle* piece_ = nullptr;
    const TriangleSetup* setup_ = nullptr;
    float depth_ = 0;
};

}  // namespace

std::vector<SurveyedPixel> surveyOf(const Subject& subject, Scissor region) {
    constexpr int bandRows = 32;
    Drawing drawing = subject.drawing();
    drawing.samples = 1;
    drawing.format = Texture::Format::Depth;  // so that only a shader that may discard is run

    const std::uint32_t firstDraw =
        subject.scene() != nullptr && subject.scene()->showsEnvironment ? 1 : 0;
    const PrimitiveIndex& index = subject.index();
    std::vector<SurveyedPixel> pixels(region.size().pixelCount());
    // Each band of rows has one owner.
    const int bands = (region.size().height + bandRows - 1) / bandRows;
    forEachInParallel(bands, subject.renderer().threads(), [&](std::size_t band) {
        const int y = region.first.y + static_cast<int>(band) * bandRows;
        Framebuffer target(drawing, {{region.first.x, y},
                                     {region.last.x, std::min(y + bandRows - 1, region.last.y)}});
        Surveyor surveyor(pixels, region);
        for (const PrimitiveId id : index.over(target.scissor())) {
            if (id.draw >= firstDraw) {
                surveyor.id = id;
                drawPrimitive(drawing.draws[id.draw], id.index, drawing, target, surveyor);
            }
        }
    });
    return pixels;
}

std::vector<std::array<glm::vec2, 3>> outlinesOf(const Subject& subject, PrimitiveId id) {
    const Drawing& drawing = subject.drawing();
    const DrawCall& draw = drawing.draws[id.draw];
    ShadedTriangle primitive = shadeTriangle(draw.shader, *draw.mesh, id.index);
    makeMistakes(drawing.mistakes, primitive);
    std::vector<std::array<glm::vec2, 3>> outlines;
    forEachPiece(primitive, draw, drawing, [&](const ShadedTriangle& piece) {
        std::ranges::transform(
            piece, outlines.emplace_back().begin(), [&](const ShadedVertex& vertex) {
                const math::WindowVertex window =
                    math::toWindow(math::fromGlm(vertex.clipPosition), drawing.size);
                return glm::vec2(window.x, window.y) / float{subpixelsPerPixel};
            });
    });
    return outlines;
}

}  // namespace raster::trace
