// The whole pipeline, from a mesh's vertices to pixels. The first three functions name each stage
// in order, and the others follow in the same order. examples/tiny_rasterizer.cpp is a shorter
// version with no clipping, blending or multisampling, so you may want to read that first.
#include "raster/reference/pipeline.h"

#include "raster/reference/alpha_to_coverage.h"
#include "raster/reference/depth_test.h"
#include "raster/reference/mistakes.h"
#include "raster/reference/stencil_test.h"
#include "raster/stages/pieces.h"

namespace raster::reference {

void Pipeline::drawAll() {
    for (const DrawCall& draw : pass_.draws) {
        draw.mesh->validate();
        for (std::size_t index = 0; index < primitiveCountOf(draw); ++index) {
            // 1. The vertex shader takes each vertex from model space to clip space. That gives one
            // primitive, unless a geometry shader then puts others in its place.
            for (const ShadedTriangle& primitive : shadePrimitive(draw, draw.shader, index)) {
                drawPrimitive(draw, primitive);
            }
        }
    }
}

void Pipeline::drawPrimitive(const DrawCall& draw, const ShadedTriangle& primitive) {
    // 2. Clipping cuts off what is too near or too far, which may leave several triangles or none.
    for (const ShadedTriangle& triangle : clip(draw, primitive)) {
        // 3. The perspective divide and the viewport transform place the triangle on the screen.
        const WindowTriangle window = toWindow(triangle, viewportOf(draw, pass_));

        // 4. Triangle setup culls the triangle, or finds its edges and its bounding box. The
        // scissor test needs no more than to shrink that box.
        const std::optional<TriangleSetup> setup = setUpOrCull(draw, triangle, window);
        if (!setup) {
            continue;
        }
        const auto [first, last] =
            setup->pixels.within(scissorOf(draw, pass_)).within(target_.scissor());
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                // 5. The rasterizer finds which of the pixel's samples the triangle covers.
                if (const Fragment fragment = rasterize(draw, *setup, {x, y});
                    fragment.coverage.any()) {
                    drawFragment(draw, triangle, *setup, fragment);
                }
            }
        }
    }
}

void Pipeline::drawFragment(const DrawCall& draw, const ShadedTriangle& triangle,
                            const TriangleSetup& setup, Fragment fragment) {
    // 6. The early stencil and depth tests drop hidden samples before any time goes on shading.
    const bool testsEarly = mayTestEarly(draw);
    if (testsEarly) {
        testStencilAndDepth(draw, setup, fragment);
    }
    if (fragment.coverage.none()) {
        return;
    }

    // 7. Interpolation finds the varyings at the pixel's centre.
    const InterpolatedInputs inputs = interpolate(draw, pass_, triangle, setup, fragment.pixel);

    // 8. The fragment shader turns them into a colour, or discards the fragment.
    const ShadedFragment shaded = shade(draw, inputs, fragment);
    if (shaded.isDiscarded) {
        return;
    }

    // 9. If the tests depend on what the shader has done, they can only be made now.
    if (!testsEarly) {
        testStencilAndDepth(draw, setup, fragment);
    }

    // 10. Blending joins the colour with the one in the framebuffer, and stores it.
    blendAndWrite(draw, fragment, shaded);
}

// The clipper is in stages/clip.cpp. A line or a point comes out as two triangles. Here and below,
// the observer lets `explain` watch, and makeMistakes() does nothing unless a scene has asked for a
// deliberate mistake in order to show its effect.
std::vector<ShadedTriangle> Pipeline::clip(const DrawCall& draw, ShadedTriangle primitive) {
    observer_.onVertices(primitive);
    makeMistakes(pass_.mistakes, primitive);
    std::vector<ShadedTriangle> pieces;
    forEachPiece(primitive, draw, pass_,
                 [&](const ShadedTriangle& piece) { pieces.push_back(piece); });
    return pieces;
}

std::optional<TriangleSetup> Pipeline::setUpOrCull(const DrawCall& draw,
                                                   const ShadedTriangle& triangle,
                                                   const WindowTriangle& window) {
    std::optional<TriangleSetup> setup = setUp(window, draw, pass_);
    makeMistakes(pass_.mistakes, setup);
    observer_.onPiece(triangle, setup);
    return setup;
}

// With multisampling, coverage and depth are found at each of the pixel's samples, but the fragment
// is still shaded only once. That is what makes it cheaper than drawing a larger image.
Fragment Pipeline::rasterize(const DrawCall& draw, const TriangleSetup& setup, glm::ivec2 pixel) {
    Fragment fragment{.pixel = pixel};
    for (int number = 0; number < pass_.samples; ++number) {
        const glm::ivec2 subpixelPosition =
            centreOfPixel(pixel) + sampleOffset(number, pass_.samples);
        if (covers(setup, subpixelPosition) && (sampleMaskOf(draw, pass_) >> number & 1) != 0) {
            fragment.coverage.set(number);
            fragment.depths[number] =
                math::depthToTest(depthAt(setup, subpixelPosition), draw.depth, pass_.depth.format);
            observer_.onCovered({pixel, number}, fragment.depths[number]);
        }
    }
    return fragment;
}

// OpenGL makes the tests after the shader. Making them before gives the same result, unless the
// shader sets the depth, or may drop a sample whose stencil value the test would change.
bool Pipeline::mayTestEarly(const DrawCall& draw) const {
    return usesStencil(draw, pass_) ? !shaderDecidesCoverage(draw, pass_)
                                    : !draw.shader.program->writesDepth;
}

// Takes the samples that fail out of the fragment's coverage.
void Pipeline::testStencilAndDepth(const DrawCall& draw, const TriangleSetup& setup,
                                   Fragment& fragment) {
    for (int number = 0; number < pass_.samples; ++number) {
        const Sample sample{fragment.pixel, number};
        bool passes =
            passesDepthTest(draw.depth.test, fragment.depths[number], target_.depthOf(sample));
        if (fragment.coverage[number] && usesStencil(draw, pass_)) {
            const StencilFace& face =
                setup.isFrontFacing ? draw.stencil->front : draw.stencil->back;
            const std::uint8_t stored = target_.stencilOf(sample);
            target_.setStencil(sample, stencilAfter(face, stored, passes));
            observer_.onStencilTested(sample, face, stored);
            passes = passes && passesStencilTest(face, stored);
        }
        fragment.coverage[number] = fragment.coverage[number] && passes;
    }
}

// A shader that takes derivatives compares neighbours, so it runs for a 2×2 quad of pixels, each in
// a lane of its own. Only the result in this pixel's lane is kept.
ShadedFragment Pipeline::shade(const DrawCall& draw, const InterpolatedInputs& inputs,
                               Fragment& fragment) {
    // A shadow map keeps no colours, so its shader matters only if it may discard or set the depth.
    if (pass_.keepsDepthsOnly() && !shaderDecidesCoverage(draw, pass_)) {
        return {};
    }
    const ShadedFragment shaded =
        shadeFragment(draw.shader, inputs.lanes(), inputs.ownLane, pass_.size);
    observer_.onShaded(shaded);
    if (draw.shader.program->writesDepth) {
        fragment.depths.fill(math::depthToTest(shaded.depth, draw.depth, pass_.depth.format));
    }
    if (usesAlphaToCoverage(draw, pass_)) {
        fragment.coverage &= coverageOfAlpha(shaded.colors[0].a);
    }
    return shaded;
}

void Pipeline::blendAndWrite(const DrawCall& draw, const Fragment& fragment,
                             const ShadedFragment& shaded) {
    for (int number = 0; number < pass_.samples; ++number) {
        if (fragment.coverage[number]) {
            target_.write(draw, {fragment.pixel, number}, shaded, fragment.depths[number]);
            observer_.onWritten({fragment.pixel, number}, draw, shaded);
        }
    }
}

}  // namespace raster::reference
