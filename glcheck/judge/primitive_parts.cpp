#include "glcheck/judge/primitive_parts.h"

#include "raster/reference/mistakes.h"
#include "raster/reference/pipeline.h"
#include "raster/stages/pieces.h"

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
        const ShadedTriangle moved = side.shaders->primitiveOf(
            draw, id, Trial::numbered(number, Trial::Arithmetic | Trial::Texturing));
        // If the errors have kept a geometry shader from emitting it, its position is zero.
        for (int i = 0; moved[0].clipPosition != glm::vec4(0) && i < 3; ++i) {
            errors[i] =
                glm::max(errors[i],
                         1.5 * glm::dvec4(glm::abs(moved[i].clipPosition - exact[i].clipPosition)));
        }
    }
    return errors;
}

void addHalvesOf(const Quadrilateral& around, bool mayBeDropped, Winding winding,
                 PrimitiveParts& recorded) {
    const int turn = winding == Winding::CounterClockwise ? 0 : 1;
    for (int half = 0; half < 2; ++half) {
        recorded.parts.push_back(
            {{around[0], around[half + 1 + turn], around[half + 2 - turn]}, mayBeDropped});
    }
}

// OpenGL 3.3 drops a point whose centre is out of view (core, 2.19), as our renderers do. Many GPUs
// draw the rest of it, so that a wide point does not pop in and out of the picture.
void addPointOutOfView(const ShadedTriangle& point, Winding winding, const DrawCall& draw,
                       const Side& side, PrimitiveParts& recorded) {
    const std::optional<bool> clips = side.profile.rasterization.clipsPointsByCentre;
    if (clips != true && point[provokingVertex].clipPosition.w > 0 &&
        !aroundPoint(point, draw, side.renderPass)) {
        addHalvesOf(widenedPoint(point, draw, side.renderPass), !clips, winding, recorded);
    }
}

// We apply the polygon mode before clipping. A driver that applies it afterwards may also draw the
// edges and the corners that clipping has made (OpenGL 3.3 compatibility, 2.22).
void addOutlineOfCuts(const DrawCall& draw, const Side& side, PrimitiveParts& recorded) {
    ClipVolume volume(draw, side.renderPass);
    for (glm::dvec4& plane : volume.fixedPlanes) {
        plane.w = 1;
    }
    std::vector<ShadedVertex> corners = ClippedPolygon(recorded.primitive, volume).cornersIfCut();
    for (ShadedVertex& corner : corners) {
        corner.clipDistances.fill(0);
        corner.pointSize = 0;
        for (int i = 0; i < 3; ++i) {
            corner.pointSize += corner.barycentric[i] * recorded.primitive[i].pointSize;
        }
    }
    const Winding winding = windingOf(recorded.primitive);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const ShadedVertex &from = corners[i], &to = corners[(i + 1) % corners.size()];
        const glm::vec3 weights = draw.polygonMode == PolygonMode::Line
                                      ? from.barycentric + to.barycentric
                                      : from.barycentric;
        const auto verticesMixed =
            std::count_if(&weights.x, &weights.x + 3, [](float weight) { return weight != 0; });
        if (draw.polygonMode == PolygonMode::Point && verticesMixed > 1) {
            addHalvesOf(widenedPoint({from, from, from}, draw, side.renderPass), true, winding,
                        recorded);
        } else if (verticesMixed > 2) {
            DrawCall unclipped = draw;
            unclipped.depth.clamps = true;
            if (const auto around = aroundLine({from, to, to}, unclipped, side.renderPass)) {
                addHalvesOf(*around, true, winding, recorded);
            }
        }
    }
}

// Adds the parts that another renderer may draw, although ours do not.
void addOptionalParts(const DrawCall& draw, const Side& side, PrimitiveParts& recorded) {
    const ShadedTriangle& primitive = recorded.primitive;
    const RenderPass& pass = side.renderPass;
    if (side.isOurs || (pass.layer && primitive[provokingVertex].layer != *pass.layer)) {
        return;
    }
    if (primitiveOf(draw) == Primitive::Point) {
        addPointOutOfView(primitive, draw.frontFace, draw, side, recorded);
    } else if (const Winding winding = windingOf(primitive);
               rasterizedAs(draw) != primitiveOf(draw) && !cullsFacing(draw, winding)) {
        for (int corner = 0; draw.polygonMode == PolygonMode::Point && corner < 3; ++corner) {
            addPointOutOfView(outlinePartOf(primitive, corner, draw.polygonMode), winding, draw,
                              side, recorded);
        }
        addOutlineOfCuts(draw, side, recorded);
    }
}

}  // namespace

PrimitiveParts partsOf(trace::PrimitiveId id, const PixelSetting& setting,
                       const RenderPass& depthsOnly, reference::Framebuffer& ours) {
    const DrawCall& draw = setting.side.renderPass.draws[id.draw];
    const Primitive kind = rasterizedAs(draw);
    PrimitiveParts recorded;
    PartRecorder recorder(recorded, kind == Primitive::Triangle, setting.side.isOurs);
    reference::Pipeline(depthsOnly, ours, recorder)
        .drawPrimitive(draw, setting.side.shaders->primitiveOf(draw, id));
    addOptionalParts(draw, setting.side, recorded);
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
