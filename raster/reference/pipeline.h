// The textbook pipeline. Start reading at drawAll() in pipeline.cpp.
#pragma once

#include <optional>
#include <vector>

#include "raster/reference/coverage.h"
#include "raster/reference/framebuffer.h"
#include "raster/reference/interpolate.h"
#include "raster/reference/observer.h"

namespace raster::reference {

// Draws a render pass into a framebuffer, which may hold only a part of the image. It tells the
// observer what each stage has done. All three must outlive it.
class Pipeline {
public:
    Pipeline(const RenderPass& pass, Framebuffer& target, Observer& observer)
        : pass_(pass), target_(target), observer_(observer) {}

    // Draws every primitive of every draw, in order.
    void drawAll();

    // Draws one triangle, line or point that shadePrimitive() has given.
    void drawPrimitive(const DrawCall& draw, const ShadedTriangle& primitive);

private:
    void drawFragment(const DrawCall& draw, const ShadedTriangle& triangle,
                      const TriangleSetup& setup, Fragment fragment);
    std::vector<ShadedTriangle> clip(const DrawCall& draw, ShadedTriangle primitive);
    std::optional<TriangleSetup> setUpOrCull(const DrawCall& draw, const ShadedTriangle& triangle,
                                             const WindowTriangle& window);
    Fragment rasterize(const DrawCall& draw, const TriangleSetup& setup, glm::ivec2 pixel);
    bool mayTestEarly(const DrawCall& draw) const;
    void testStencilAndDepth(const DrawCall& draw, const TriangleSetup& setup, Fragment& fragment);
    ShadedFragment shade(const DrawCall& draw, const InterpolatedInputs& inputs,
                         Fragment& fragment);
    void blendAndWrite(const DrawCall& draw, const Fragment& fragment,
                       const ShadedFragment& shaded);

    const RenderPass& pass_;
    Framebuffer& target_;
    Observer& observer_;
};

}  // namespace raster::reference
