// Turns one primitive into the triangles that the rasterizer is given, which we call its pieces.
// A triangle is clipped, and a line or a point is widened into two. Every piece has w > 0, so the
// perspective divide is safe.
#pragma once

#include "raster/stages/lines_and_points.h"
#include "raster/stages/polygon_mode.h"

namespace raster {

// Visits the two halves of a line or a point, turned so that they face the given way.
template <class Visit>
void forEachHalf(const ShadedTriangle& primitive, Winding winding, const DrawCall& draw,
                 const RenderPass& pass, Visit& visit) {
    const std::optional<Quadrilateral> around = rasterizedAs(draw) == Primitive::Line
                                                    ? aroundLine(primitive, draw, pass)
                                                    : aroundPoint(primitive, draw, pass);
    const int turn = winding == Winding::CounterClockwise ? 0 : 1;
    for (int half = 0; around && half < 2; ++half) {
        visit(ShadedTriangle{(*around)[0], (*around)[half + 1 + turn], (*around)[half + 2 - turn]});
    }
}

template <class Visit>
void forEachPiece(const ShadedTriangle& primitive, const DrawCall& draw, const RenderPass& pass,
                  Visit visit) {
    if (pass.layer && primitive[provokingVertex].layer != *pass.layer) {
        return;
    }
    if (rasterizedAs(draw) == Primitive::Triangle) {
        const ClippedPolygon polygon(primitive, ClipVolume(draw, pass));
        for (int piece = 0; piece < polygon.pieceCount(); ++piece) {
            visit(polygon.piece(piece));
        }
    } else if (primitiveOf(draw) != Primitive::Triangle) {
        // Lines and points always face the front.
        forEachHalf(primitive, draw.frontFace, draw, pass, visit);
    } else if (const Winding winding = windingOf(primitive); !cullsFacing(draw, winding)) {
        for (int corner = 0; corner < 3; ++corner) {
            forEachHalf(outlinePartOf(primitive, corner, draw.polygonMode), winding, draw, pass,
                        visit);
        }
    }
}

}  // namespace raster
