// The settings of the stages around the shaders, each against a result worked out from OpenGL 3.3.
#include "tests/support/pipeline.h"

namespace raster::test {
namespace {

using FixedFunction = PipelineTest;

DrawCall changed(DrawCall draw, const std::function<void(DrawCall&)>& change) {
    change(draw);
    return draw;
}

std::shared_ptr<const Mesh> triangleOf(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    return std::make_shared<const Mesh>(Mesh{{a, b, c}, {{0, 1, 2}}});
}

TEST_F(FixedFunction, TheViewportMapsTheViewAndTheScissorCutsIt) {
    DrawCall draw = fillWith(inGreen);
    draw.mesh = triangleOf({0, -9, 0}, {9, 0, 0}, {0, 9, 0});  // the right half of the view
    draw.viewport = {2, 1, 4, 6};
    const Image image = drawEverywhere(frameOfDraws({draw}));
    EXPECT_EQ(countOf(image, green), 2 * 6);
    EXPECT_EQ(fragmentOf(image, 4, 1), green);
    draw.scissor = {5, -3, 20, 6};
    EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({draw})), green), 2);
}

TEST_F(FixedFunction, TheDepthRangeMapsDepthsAndClampingKeepsWhatLiesBeyondIt) {
    for (const auto& [z, depth] : {std::pair(0.5f, "0.3"), {5.0f, "0.2"}, {-5.0f, "0.6"}}) {
        DrawCall draw = fillWith(inGreen, z);
        draw.depth = {.atNear = 0.6f, .atFar = 0.2f, .clamps = true};
        const auto depths = targetOf(TexelFormat::Depth);
        expectRead("sampler2D", {depths}, fmt::format("near(texelFetch(map, at, 0).r, {})", depth),
                   {{.draws = {draw}, .depth = cleared(depths, 1)}});
    }
}

// The frame is green where the draws have left this stencil value.
Frame showingStencil(std::vector<DrawCall> draws, int value) {
    DrawCall& last = draws.emplace_back(fillWith(inGreen));
    last.depth.test = Compare::Always;
    last.stencil = StencilState{{Compare::Equal, static_cast<std::uint8_t>(value)}};
    return frameOfDraws(std::move(draws));
}

TEST_F(FixedFunction, EachStencilOperationGivesItsValue) {
    using enum StencilOp;
    for (const auto& [op, before, after] :
         std::vector<std::tuple<StencilOp, std::uint8_t, int>>{{Keep, 7, 7},
                                                               {Zero, 7, 0},
                                                               {Replace, 7, 42},
                                                               {Increment, 7, 8},
                                                               {Increment, 255, 255},
                                                               {Decrement, 0, 0},
                                                               {Invert, 7, 248},
                                                               {IncrementWrap, 255, 0},
                                                               {DecrementWrap, 0, 255}}) {
        DrawCall draw = fillWith(inRed);
        draw.stencil = {{.reference = 42, .onPass = op}};
        const Frame frame = showingStencil({clearDraw({.stencil = before}), draw}, after);
        EXPECT_EQ(countOf(drawEverywhere(frame), green), 64)
            << stencilOpNames[static_cast<int>(op)];
    }
}

TEST_F(FixedFunction, TheStencilOperationFollowsTheFaceTheTestsAndTheMasks) {
    using enum StencilOp;
    DrawCall draw = fillWith(inRed);
    draw.stencil = {{Compare::Always, 0xf5, Increment, Invert, Replace}, {.onPass = DecrementWrap}};
    const std::vector<std::pair<std::function<void(DrawCall&)>, int>> cases{
        {[](DrawCall&) {}, 0xf5},
        {[](DrawCall& each) { each.stencil->front.writeMask = 0x0f; }, 0x05},
        {[](DrawCall& each) { each.stencil->front.test = Compare::Less; }, 1},
        {[](DrawCall& each) { each.depth.test = Compare::Never; }, 0xff},
        {[](DrawCall& each) { each.frontFace = Winding::Clockwise; }, 0xff},
        {[](DrawCall& each) {
             each.stencil->front.test = Compare::Equal;
             each.stencil->front.readMask = 0x0a;
         },
         0xf5},
        {[](DrawCall& each) {
             each.shader =
                 covering("out vec4 color; void main() { if (gl_FragCoord.x > 0.0) discard; }")
                     .shader;
             each.depth.test = Compare::Never;
         },
         0}};
    for (const auto& [change, value] : cases) {
        EXPECT_EQ(countOf(drawEverywhere(showingStencil({changed(draw, change)}, value)), green),
                  64)
            << value;
    }
}

// The source is (0.8, 0.4, 0.2, 0.6), the destination (0.2, 0.6, 1, 0.2), and the constant
// (0.4, 0.2, 0.6, 0.8). Each case gives the red that comes out, in 255ths.
TEST_F(FixedFunction, EachBlendFactorAndEquationGivesItsColor) {
    using enum BlendFactor;
    const std::vector<std::pair<BlendFunction, int>> cases{
        {{SourceColor, Zero}, 163},
        {{OneMinusSourceColor, One}, 92},
        {{SourceAlpha, OneMinusSourceAlpha}, 143},
        {{DestinationColor, OneMinusDestinationColor}, 82},
        {{OneMinusDestinationAlpha, DestinationAlpha}, 173},
        {{ConstantColor, OneMinusConstantColor}, 112},
        {{OneMinusConstantAlpha, ConstantAlpha}, 82},
        {{SourceAlphaSaturate, Zero}, 122},
        {{One, One, BlendEquation::Subtract}, 153},
        {{One, One, BlendEquation::ReverseSubtract}, 0},
        {{Zero, Zero, BlendEquation::Min}, 51},
        {{Zero, Zero, BlendEquation::Max}, 204}};
    for (const auto& [function, expected] : cases) {
        Frame frame{eightByEight, {0.2, 0.6, 1, 0.2}, {fillWith({0.8, 0.4, 0.2, 0.6})}};
        frame.draws[0].blendState = {function, {Zero, Zero}, {0.4, 0.2, 0.6, 0.8}};
        // A driver may round each product to 8 bits.
        const Rgba8 pixel = centreOf(drawEverywhere(frame, 1));
        EXPECT_EQ(pixel.r, expected);
        EXPECT_EQ(pixel.a, 0);
    }
}

TEST_F(FixedFunction, ASecondColorCanBeABlendFactor) {
    DrawCall draw = covering(
        "layout(location = 0, index = 0) out vec4 color; layout(location = 0, index = 1) out vec4 "
        "share;\nvoid main() { color = vec4(1); share = vec4(0, 1, 0, 1); }");
    draw.blendState = BlendState{{BlendFactor::Source1Color, BlendFactor::OneMinusSource1Alpha}};
    EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({draw})), green), 64);
}

TEST_F(FixedFunction, AColorMaskKeepsItsChannels) {
    DrawCall draw = fillWith({1, 1, 0, 0});
    draw.colorMasks[0] = {false, true, true, false};
    EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({draw})), green), 64);
}

TEST_F(FixedFunction, AlphaToCoverageKeepsThatShareOfTheSamples) {
    Frame frame = frameOfDraws({fillWith({1, 0, 0, 0.5})});
    frame.draws[0].alphaToCoverage = true;
    EXPECT_EQ(centreOf(drawOnCpu(frame)).r, 255) << "it applies only with multisampling";
    frame.samples = 4;
    EXPECT_EQ(centreOf(drawOnCpu(frame)).r, 128);
}

TEST_F(FixedFunction, ThePolygonModeDrawsEdgesOrCornersAndStillCulls) {
    DrawCall draw = fillWith(inGreen);
    draw.mesh = triangleOf({-0.625, -0.625, 0}, {0.625, -0.625, 0}, {-0.625, 0.625, 0});
    draw.polygonMode = PolygonMode::Point;
    EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({draw})), green), 3);
    draw.polygonMode = PolygonMode::Line;
    const Image edges = drawOnCpu(frameOfDraws({draw}));
    EXPECT_EQ(countOf(edges, green), 15);
    EXPECT_EQ(fragmentOf(edges, 2, 2), blue);
    draw.cull = Cull::Front;
    EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({fillWith(inRed, 0.5), draw})), red), 64);
}

TEST_F(FixedFunction, OnlyTheClipDistancesThatAreTurnedOnClip) {
    DrawCall draw{
        coveringTriangle(),
        shaderPair(version330 + "in vec3 position; void main() { gl_Position = "
                                "vec4(position, 1); gl_ClipDistance[0] = position.x; "
                                "gl_ClipDistance[1] = position.y - 0.5; }",
                   version330 + "out vec4 color; void main() { color = vec4(0, 1, 0, 1); }")
            .shader()};
    for (const auto& [switches, pixels] : {std::pair(1, 32), {2, 16}, {3, 8}}) {
        draw.clipDistances = switches;
        EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({draw})), green), pixels);
    }
    // Mesa's software drivers get this case wrong, and clip by every distance.
    draw.clipDistances = 0;
    EXPECT_EQ(countOf(drawOnCpu(frameOfDraws({draw})), green), 64);
}

TEST_F(FixedFunction, TheProvokingVertexGivesAFlatVaryingItsValue) {
    DrawCall draw{coveringTriangle(),
                  shaderPair(version330 + "in vec3 position; flat out int id; void main() { "
                                          "gl_Position = vec4(position, 1); id = gl_VertexID; }",
                             version330 + "flat in int id; out vec4 color;\n"
                                          "void main() { color = vec4(id == 2, id == 0, 0, 1); }")
                      .shader()};
    EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({draw})), red), 64);
    draw.provokingVertex = ProvokingVertex::First;
    EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({draw})), green), 64);
}

}  // namespace
}  // namespace raster::test
