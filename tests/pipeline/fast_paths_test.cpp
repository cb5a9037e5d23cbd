// The fast renderer's paths for lines, points, geometry shaders and unused buffers. Each must leave
// the reference's bytes, also at the border between it and the general path.
#include "tests/support/pipeline.h"
#include "tests/support/random.h"

namespace raster::test {
namespace {

const std::string movingVertexShader = version330 + R"(
    in vec3 position;
    out Paint { vec3 blended; flat float kept; };
    void main() {
        gl_Position = vec4(position, 1.1 + 0.9 * position.z);
        gl_PointSize = 4.0 + 3.0 * position.x;
        blended = position;
        kept = position.y;
    })";

GlslShader paintShader(const std::string& color, const std::string& geometry = "") {
    return GlslShader(
        {.vertex = {{"test.vert", movingVertexShader}},
         .fragment = {"test.frag",
                      version330 +
                          "in Paint { vec3 blended; flat float kept; }; out vec4 color;\n"
                          "void main() { color = vec4(" +
                          color + ", 0.6); }"},
         .geometry = geometry.empty()
                         ? std::nullopt
                         : std::optional<GlslFile>({"test.geom", version330 + geometry})});
}

// The primitives overlap and are blended, so their order shows. Some reach behind the eye or past
// the far plane, and there are enough of them for several clusters.
Frame scattered(unsigned seed, const GlslShader& shader, PrimitiveTopology topology) {
    Random random(seed);
    Mesh mesh;
    std::vector<unsigned> indices;
    for (int count = 3 * (1 + random.below(70)); count > 0; --count) {
        indices.push_back(mesh.positions.size());
        mesh.positions.push_back(random.inCube(1.3f));
    }
    mesh.assemble({topology, indices});
    DrawCall draw{std::make_shared<const Mesh>(mesh), shader.shader()};
    draw.blend = Blend::Alpha;
    draw.depth.test = seed % 3 == 0 ? Compare::Less : Compare::Always;
    draw.cull = seed % 4 == 0 ? Cull::Back : Cull::None;
    draw.frontFace = seed % 5 < 2 ? Winding::Clockwise : Winding::CounterClockwise;
    draw.lineWidth = random.oneOf({1.0f, 1.0f, 2.6f});
    draw.shaderSetsPointSize = seed % 3 != 1;
    Frame frame{{70, 45}, inBlue, {draw}};
    frame.samples = seed % 2 == 0 ? 1 : 4;
    return frame;
}

void expectTheReferencesBytes(const GlslShader& shader, PrimitiveTopology topology) {
    EXPECT_TRUE(FastRenderers().matchTheReference(
        12, [&](unsigned seed) { return scattered(seed, shader, topology); }));
}

// The red channel shows a varying's last bits.
const std::string paint = "fract(blended.x * 1e5), blended.z, gl_FrontFacing ? kept : 0.0";

TEST(LoosePrimitives, LinesGiveTheReferencesBytes) {
    expectTheReferencesBytes(paintShader(paint), PrimitiveTopology::LineStrip);
}

TEST(LoosePrimitives, PointsGiveTheReferencesBytes) {
    expectTheReferencesBytes(paintShader(paint), PrimitiveTopology::Points);
    expectTheReferencesBytes(paintShader("gl_PointCoord, blended.x + kept"),
                             PrimitiveTopology::Points);
}

// Each lane emits a different number of vertices, in strips of different lengths.
TEST(LoosePrimitives, WhatAGeometryShaderEmitsGivesTheReferencesBytes) {
    for (const char* output : {"points", "line_strip", "triangle_strip"}) {
        SCOPED_TRACE(output);
        const std::string geometry = fmt::format(R"(
            layout(triangles) in; layout({}, max_vertices = 7) out;
            in Paint {{ vec3 blended; flat float kept; }} corners[];
            out Paint {{ vec3 blended; flat float kept; }};
            void main() {{
                for (int i = 0; i < gl_PrimitiveIDIn % 10; ++i) {{
                    gl_Position = gl_in[i % 3].gl_Position + vec4(0.1 * float(i), 0, 0, 0);
                    gl_PointSize = 3.0;
                    blended = corners[i % 3].blended;
                    kept = float(i) / 7.0;
                    EmitVertex();
                    if (i == 2 && corners[0].kept > 0.0) EndPrimitive();
                }}
            }})",
                                                 output);
        expectTheReferencesBytes(paintShader(paint, geometry), PrimitiveTopology::Triangles);
    }
}

using UnusedBuffers = PipelineTest;

DrawCall onTheLeft(DrawCall draw) {
    draw.scissor = {0, 0, 4, 8};
    return draw;
}

TEST_F(UnusedBuffers, AClearReachesThePassThatNextKeepsItsBuffer) {
    const auto colors = targetOf(TexelFormat::Rgba8), depths = targetOf(TexelFormat::Depth24);
    Frame frame = frameOfDraws({onTheLeft(fillWith(inRed, -0.8)), fillWith(inBlue)});
    frame.passes = {{.colors = {{colors, glm::dvec4(inGreen)}}, .depth = cleared(depths, 0.3)}};
    frame.keptColors = colors;
    frame.keptDepths = depths;
    const Image image = drawEverywhere(frame);
    EXPECT_EQ(countOf(image, red), 32);
    EXPECT_EQ(countOf(image, green), 32);
}

TEST_F(UnusedBuffers, AClearStaysIfAPassSamplesItsTextureFirst) {
    const auto first = targetOf(TexelFormat::R32f), copy = targetOf(TexelFormat::R32f);
    expectRead("sampler2D", {copy}, "texelFetch(map, at, 0).r == 7.0",
               {{.colors = {cleared(first, 7)}},
                blitPass({{first}, {copy}}),
                {.draws = {fillWith(inRed)}, .colors = {{first}}}});
}

TEST_F(UnusedBuffers, DepthsAreStoredForALaterPassThatSamplesThem) {
    const auto depths = targetOf(TexelFormat::Depth24Stencil8);
    expectRead("sampler2D", {depths}, "near(texelFetch(map, at, 0).r, 0.25)",
               {{.draws = {fillWith(inRed, -0.5)},
                 .colors = {cleared(targetOf(TexelFormat::Rgba8))},
                 .depth = cleared(depths, 1)}});
}

// The pass in the middle neither tests nor writes them.
TEST_F(UnusedBuffers, StencilValuesLastThroughAPassThatIgnoresThem) {
    const auto colors = targetOf(TexelFormat::Rgba8),
               depths = targetOf(TexelFormat::Depth24Stencil8);
    DrawCall marking = onTheLeft(fillWith(inBlue)), ignoring = fillWith(inRed),
             testing = fillWith(inGreen);
    marking.depth.test = ignoring.depth.test = testing.depth.test = Compare::Always;
    marking.stencil = {{.reference = 3, .onPass = StencilOp::Replace}};
    marking.colorMasks[0] = {false, false, false, false};
    testing.stencil = {{.test = Compare::Equal, .reference = 3}};
    expectRead("sampler2D", {colors},
               "texelFetch(map, at, 0) == (at.x < 4 ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1))",
               {{.draws = {marking}, .colors = {cleared(colors)}, .depth = cleared(depths, 1)},
                {.draws = {ignoring}, .colors = {{colors}}, .depth = {depths}},
                {.draws = {testing}, .colors = {{colors}}, .depth = {depths}}});
}

TEST_F(UnusedBuffers, KeptColoursAreLoadedIfEvenOnePixelIsNotCovered) {
    const auto colors = targetOf(TexelFormat::Rgba8);
    const auto column = [](float left, float bottom) {
        DrawCall draw = fillWith(inRed);
        draw.mesh = std::make_shared<const Mesh>(Mesh{.positions = {{left, bottom, 0},
                                                                    {left + 1.75f, bottom, 0},
                                                                    {left + 1.75f, bottom + 2, 0},
                                                                    {left, bottom + 2, 0}},
                                                      .triangles = {{0, 1, 2}, {0, 2, 3}}});
        return draw;
    };
    expectRead("sampler2D", {colors}, "texelFetch(map, at, 0).g == (at == ivec2(7) ? 1.0 : 0.0)",
               {{.draws = {fillWith(inGreen)}, .colors = {cleared(colors)}},
                {.draws = {column(-1, -1), column(0, -1.25)}, .colors = {{colors}}}});
}

}  // namespace
}  // namespace raster::test
