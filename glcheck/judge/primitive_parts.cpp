#include "glcheck/judge/primitive_parts.h"

#include "raster/reference/mistakes.h"
#include "raster/reference/pipeline.h"
#include "raster/stages/lines_and_points.h"

namespace glcheck {
namespace {

using namespace raster;

class PartRecorder : public reference::Observer {
public:
    PartRecorder(PrimitiveParts& recorded, bool isTriangle, bool keepsPieces)
        : recorded_(recorded), isTriangle_(isTriangle), keepsPieces_(keepsPieces) {}

    void onVertices(const ShadedTriangle& primitive) override {
        recorded_.primitive = primitive;
        if (isTriangle_) {
            recorded_.parts.push_back({primitive});
        }
    }

    void onPiece(const ShadedTriangle& piece,
                 const std::optional<reference::TriangleSetup>& setup) override {
        if (!isTriangle_) {
            recorded_.parts.push_back({piece});
        }
        if (setup) {
            recorded_.parts.back().winding = setup->winding;
            piece_ = keepsPieces_ ? std::optional(OwnPiece{piece, *setup}) : std::nullopt;
        }
    }

    void onCovered(reference::Sample sample, float /*depth*/) override {
        recorded_.parts.back().isCovered[sample.number] = true;
        if (piece_) {
            recorded_.parts.back().pieces.push_back(*std::exchange(piece_, std::nullopt));
        }
    }

    void onWritten(reference::Sample sample, const DrawCall& /*draw*/,
                   const ShadedFragment& /*fragment*/) override {
        recorded_.parts.back().isWritten[sample.number] = true;
    }

private:
    PrimitiveParts& recorded_;
    bool isTriangle_, keepsPieces_;
    std::optional<OwnPiece> piece_;
};

// If the shader declares its modelToClip matrix, the error follows from the size of each term in
// the matrix product. For any other shader it is found by running trials.
PositionErrors positionErrorsOf(const ShadedTriangle& exact, const DrawCall& draw,
                                trace::PrimitiveId id, const Side& side) {
    PositionErrors errors{};
    const glm::uvec3 corners = draw.mesh->cornersOf(id.indexInMesh(draw));
    const bool hasMatrix =
        draw.shader.modelToClip && !draw.shader.program->geometry && !side.isOurs;
    for (int i = 0; i < 3; ++i) {
        errors[i] = (draw.shader.program->linked || hasMatrix ? 0x1p-23f : 0x1p-21f) *
                    glm::abs(exact[i].clipPosition);
        for (int term = 0; hasMatrix && term < 4; ++term) {
            errors[i] += 0x1p-23f * glm::abs((*draw.shader.modelToClip)[term] *
                                             glm::vec4(draw.mesh->positions[corners[i]], 1)[term]);
        }
    }
    for (int number = 0;
         !hasMatrix && !side.isOurs && side.shaders->programOf(draw) != nullptr && number < 8;
         number += 2) {
        const Shader& shader = side.shaders->keptShaderOf(
            draw, Trial::numbered(number, Trial::Arithmetic | Trial::Texturing), 0);
        const ShadedTriangle moved = trace::primitiveAt(id, draw, shader);
        // If the errors have kept a geometry shader from emitting it, its position is zero.
        for (int i = 0; moved[0].clipPosition != glm::vec4(0) && i < 3; ++i) {
            errors[i] =
                glm::max(errors[i],
                         1.5 * glm::dvec4(glm::abs(moved[i].clipPosition - exact[i].clipPosition)));
        }
    }
    return errors;
}

// OpenGL 3.3 drops a point whose centre is out of view (core, 2.19), as our renderers do. Many GPUs
// draw the rest of it, so that a wide point does not pop in and out of the picture.
void addPointOutOfView(const DrawCall& draw, const Side& side, PrimitiveParts& recorded) {
    const std::optional<bool> clips = side.profile.rasterization.clipsPointsByCentre;
    const ShadedVertex& centre = recorded.primitive[provokingVertex];
    if (side.isOurs || clips == true || !(centre.clipPosition.w > 0)) {
        return;
    }
    const Quadrilateral around = widenedPoint(recorded.primitive, draw, side.renderPass);
    recorded.parts.push_back({{around[0], around[1], around[2]}, !clips});
    recorded.parts.push_back({{around[0], around[2], around[3]}, !clips});
}

}  // namespace

PrimitiveParts partsOf(trace::PrimitiveId id, const PixelSetting& setting,
                       const RenderPass& depthsOnly, reference::Framebuffer& ours) {
    const DrawCall& draw = depthsOnly.draws[id.draw];
    const Primitive kind = rasterizedAs(draw);
    PrimitiveParts recorded;
    PartRecorder recorder(recorded, kind == Primitive::Triangle, setting.side.isOurs);
    reference::Pipeline(depthsOnly, ours, recorder)
        .drawPrimitive(draw, trace::primitiveAt(id, draw, draw.shader));
    if (primitiveOf(draw) == Primitive::Point && recorded.parts.empty()) {
        addPointOutOfView(draw, setting.side, recorded);
    }
    for (PrimitivePart& part : recorded.parts) {
        raster::reference::makeMistakes(depthsOnly.mistakes, part.triangle);
    }
    recorded.errors = positionErrorsOf(recorded.primitive, draw, id, setting.side);
    if (kind != Primitive::Triangle) {
        recorded.errors.fill(
            glm::max(recorded.errors[0], glm::max(recorded.errors[1], recorded.errors[2])));
    }
    return recorded;
}

}  // namespace glcheck
