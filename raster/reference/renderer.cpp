// The whole pipeline. Each stage that it calls has a file of its own beside this one.
#include "raster/reference/renderer.h"

#include "raster/reference/clip.h"
#include "raster/reference/coverage.h"
#include "raster/reference/framebuffer.h"
#include "raster/reference/interpolate.h"
#include "raster/reference/setup.h"
#include "raster/reference/shade.h"

namespace raster {
namespace reference {
namespace {

void drawTriangle(const DrawCall& draw, const ShadedTriangle& triangle, Framebuffer& target) {
    const std::optional<TriangleSetup> setup = setUp(triangle, draw, target.size());
    if (!setup) {
        return;  // culled
    }
    for (int y = setup->firstPixel.y; y <= setup->lastPixel.y; ++y) {
        for (int x = setup->firstPixel.x; x <= setup->lastPixel.x; ++x) {
            const glm::ivec2 pixel(x, y);
            if (!covers(*setup, pixel)) {
                continue;
            }
            const float depth = depthAt(*setup, pixel);
            if (!target.passesDepthTest(pixel, depth)) {
                continue;
            }
            const Varyings varyings = interpolate(triangle, weightsAt(*setup, pixel));
            target.write(pixel, shadeFragment(draw.shader, varyings), depth);
        }
    }
}

void drawMesh(const DrawCall& draw, Framebuffer& target) {
    const Mesh& mesh = *draw.mesh;
    mesh.validate();
    for (const glm::uvec3& indices : mesh.triangles) {
        const ShadedTriangle triangle{shadeVertex(draw.shader, mesh.vertex(indices[0])),
                                      shadeVertex(draw.shader, mesh.vertex(indices[1])),
                                      shadeVertex(draw.shader, mesh.vertex(indices[2]))};
        const ClippedPolygon polygon(triangle, target.size());
        for (int piece = 0; piece < polygon.pieceCount(); ++piece) {
            drawTriangle(draw, polygon.piece(piece), target);
        }
    }
}

}  // namespace
}  // namespace reference

void ReferenceRenderer::renderInto(const Frame& frame, Image& image) {
    frame.validate();
    reference::Framebuffer target(image, frame.size, frame.background);
    for (const DrawCall& draw : frame.draws) {
        reference::drawMesh(draw, target);
    }
}

}  // namespace raster
