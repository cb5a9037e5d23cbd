// What the rasterizer is given for one primitive: triangles that are safe to divide by w.
#pragma once

#include "raster/reference/clip.h"
#include "raster/reference/lines.h"

namespace raster::reference {

template <class Visit>
void forEachPiece(const ShadedTriangle& primitive, const DrawCall& draw, const Drawing& drawing,
                  Visit visit) {
    if (draw.mesh->primitive() == Primitive::Triangle) {
        const ClippedPolygon polygon(primitive, drawing.size);
        for (int piece = 0; piece < polygon.pieceCount(); ++piece) {
            visit(polygon.piece(piece));
        }
        return;
    }
    const std::optional<Quadrilateral> around =
        draw.mesh->primitive() == Primitive::Line
            ? aroundLine(primitive, draw.lineWidth, drawing)
            : aroundPoint(primitive[provokingVertex], draw.pointSize, drawing.size);
    // Lines and points always face the front.
    const int turn = draw.frontFace == Winding::CounterClockwise ? 0 : 1;
    for (int half = 0; around && half < 2; ++half) {
        visit(ShadedTriangle{(*around)[0], (*around)[half + 1 + turn], (*around)[half + 2 - turn]});
    }
}

}  // namespace raster::reference
