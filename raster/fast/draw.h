// A draw call as the fast renderer's two phases see it.
#pragma once

#include <cstddef>

#include "raster/fast/clusters.h"
#include "raster/fast/plain_blend.h"

namespace raster::fast {

// Programs often leave the stencil test on for draws that should ignore it, and only set it to
// pass everything and change nothing.
inline bool isIdle(const StencilFace& face) {
    return face.test == Compare::Always &&
           (face.writeMask == 0 ||
            (face.onPass == StencilOp::Keep && face.onDepthFail == StencilOp::Keep));
}

inline bool writesColor(const DrawCall& call, const RenderPass& pass) {
    return std::ranges::any_of(std::span(call.colorMasks).first(pass.colorCount),
                               [](const ColorMask& mask) { return mask.bits() != 0; });
}

// Its mesh is cut into clusters, and its shaders are chosen for the instruction set.
struct Draw {
    const DrawCall* call;
    const ClusteredMesh* mesh;
    const detail::Program* program;
    detail::Stages stages;
    // Clusters are numbered through the whole render pass, and each instance has its own.
    std::size_t firstCluster, clusterCount;

    // In the arena, a shaded vertex has one slot for its window position and one for every four
    // varyings. If the program reads gl_PrimitiveID, the slot before a cluster's vertices holds the
    // number of the cluster's first triangle.
    int slotsPerVertex;

    // The rest says which paths the draw can take. Plain geometry is filled triangles whose
    // vertices go to the rasterizer as the vertex shader left them. Plain output is at most one
    // 8-bit colour, replaced or blended in one of the usual ways.
    bool hasPlainGeometry, hasPlainOutput;
    bool hasLoosePrimitives;  // as in loose_primitives-inl.h
    bool replacesColors;      // as in replacing_output-inl.h
    bool isShaded;            // Its fragment shader must run.
    bool decidesCoverage;     // as in shaderDecidesCoverage()
    bool hidesWhatIsUnder;
    bool testsLate;  // It has a test that the rasterizer cannot make.
    bool hasScissor;
    Scissor scissor;
    std::optional<PlainBlend> blend;

    // Sets everything from `slotsPerVertex` on.
    void choosePaths(const RenderPass& pass) {
        const bool keepsFlat = call->provokingVertex == ProvokingVertex::Last ||
                               program->firstFlatVarying >= program->varyingCount;
        const bool hasPointCoord = std::ranges::max(program->pointCoordVaryings) >= 0;
        const Primitive kind = rasterizedAs(*call);
        hasPlainGeometry =
            keepsFlat && !hasPointCoord && !program->geometry && kind == Primitive::Triangle;
        hasLoosePrimitives = keepsFlat && (!hasPointCoord || kind == Primitive::Point) &&
                             !hasPlainGeometry && kind == primitiveOf(*call) &&
                             program->triangleNumberVarying < 0 && clipDistancesOf(*call) == 0;
        decidesCoverage = shaderDecidesCoverage(*call, pass);
        // A draw with every colour masked, such as a depth pre-pass, needs its shader only to find
        // out whether that ends.
        isShaded = decidesCoverage || (!pass.keepsDepthsOnly() &&
                                       (program->fragmentMayNotEnd || writesColor(*call, pass)));
        slotsPerVertex = 1 + (isShaded ? (program->varyingCount + 3) / 4 : 0);
        testsLate = (usesStencil(*call, pass) &&
                     !(isIdle(call->stencil->front) && isIdle(call->stencil->back))) ||
                    call->depth.clamps || pass.depth.format == TexelFormat::Depth16 ||
                    usesAlphaToCoverage(*call, pass) ||
                    sampleMaskOf(*call, pass) + 1 != 1U << pass.samples;
        const bool hasOneByteColor =
            pass.colorCount == 1 && pass.colorBuffers[0].format <= TexelFormat::Srgb8;
        const bool replaces =
            !call->blendState && call->blend == Blend::None && call->colorMasks[0].bits() == 0b1111;
        blend = hasOneByteColor && !replaces ? PlainBlend::of(*call, pass) : std::nullopt;
        hasPlainOutput = pass.keepsDepthsOnly() || (hasOneByteColor && (replaces || blend));
        const bool hides = raster::hidesWhatIsUnder(*call, pass);
        hidesWhatIsUnder = hasPlainOutput ? !blend : hides;
        replacesColors = hides && !decidesCoverage && !program->fragmentMayNotEnd;
        hasScissor = call->viewport || call->scissor;
        scissor = scissorOf(*call, pass);
    }
};

}  // namespace raster::fast
