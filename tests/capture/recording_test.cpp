// Checks that a captured frame holds what the program drew, however the program used OpenGL.
#include "tests/capture/capture_fixture.h"

namespace raster::test {
namespace {

class CorrectFrame : public CaptureFixture, public testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(, CorrectFrame,
                         testing::Values("client_arrays", "mapped_buffer", "old_textures",
                                         "changed_texture", "buffer_texture", "multisampled",
                                         "srgb_switch", "two_passes", "unsized_target",
                                         "shared_contexts", "separate_contexts"),
                         [](const auto& test) { return test.param; });

TEST_P(CorrectFrame, IsDrawnAgainAndMatchesWithNoDriver) {
    capture({GetParam()});
    EXPECT_EQ(middlePixel(), orange);
    const Json result =
        jsonOf(litness({"diff", "frame.litness", "--strict", "--json"}, {noOpenGlDriver}));
    EXPECT_EQ(result.at("verdict"), "match");
    const Json explained = jsonOf(litness({"explain", "frame.litness", "--json"}));
    for (const Json& finding : explained.at("diagnosis")) {
        EXPECT_EQ(finding.at("cause"), "earlier pass");  // No mistake is found.
    }
}

using Recording = CaptureFixture;

TEST_F(Recording, TheProgramGetsThePixelsAndErrorsThatItGetsAlone) {
    for (const char* frame : {"multisampled", "buffer_texture", "srgb_switch", "ignored_error"}) {
        const std::string alone = run({{LITNESS_CAPTURE_SUBJECT, frame}}).output;
        EXPECT_TRUE(mentions(alone, {"pixel "}));
        EXPECT_TRUE(mentions(capture({frame}, {"--keep-running"}).errors, {alone})) << frame;
    }
}

TEST_F(Recording, FramesAreCountedFromOne) {
    capture({"counted"});
    EXPECT_EQ(middlePixel().r, 1);
    capture({"counted"}, {"--frame", "5"});
    EXPECT_EQ(middlePixel().r, 5);
    expectRefusal(litness(withSubject({"diff", "--frame", "20"}, {"counted"})), 2,
                  {"ended", "8 frames"});
}

TEST_F(Recording, AProgramThatAScriptStartsIsCaptured) {
    const Outcome outcome = litness({"capture", "-o", "frame.litness", "--", "sh", "-c",
                                     "\"$0\" two_passes &", LITNESS_CAPTURE_SUBJECT});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(middlePixel(), orange);
}

TEST_F(Recording, WhatCannotBeDrawnIsNamedAndNeverPassesAStrictDiff) {
    for (const auto& [frame, name] : {std::pair("alpha_test", "alpha test"),
                                      {"compute", "compute shader"},
                                      {"fixed_function", "fixed-function"}}) {
        capture({frame});
        const Json inspected = jsonOf(litness({"inspect", "frame.litness", "--json"}));
        EXPECT_TRUE(mentions(inspected.at("unsupported").dump(), {name}));
        EXPECT_EQ(litness({"diff", "frame.litness", "--strict"}).status, 1) << frame;
    }
}

TEST_F(Recording, TheDriversTexelsStandInForATextureThatCannotBeDrawn) {
    for (const char* frame : {"alpha_test", "compute"}) {
        capture({frame});
        EXPECT_EQ(middlePixel(), orange) << frame;
    }
}

TEST_F(Recording, InspectGivesThePassesWithTheProgramsLabels) {
    capture({"two_passes"});
    const Json passes = jsonOf(litness({"inspect", "frame.litness", "--json"})).at("passes");
    const auto scene =
        std::ranges::find(passes, "the scene", [](const Json& pass) { return pass.at("label"); });
    ASSERT_NE(scene, passes.end()) << passes;
    EXPECT_EQ(scene->at("targets").at(0), "rgba16f");
    EXPECT_EQ(scene->at("draws").at(0).at("program"), "flat colour");
    EXPECT_TRUE(mentions(passes.dump(), {R"("image":"the scene")"}));
}

struct ClassicMistake {
    std::string frame, cause, phrase;
};

class MistakenFrame : public CaptureFixture, public testing::WithParamInterface<ClassicMistake> {};

INSTANTIATE_TEST_SUITE_P(
    , MistakenFrame,
    testing::Values(ClassicMistake{"incomplete_texture", "incomplete texture", "glGenerateMipmap"},
                    ClassicMistake{"wrong_unit", "wrong unit", "unit 1"},
                    ClassicMistake{"misspelt_uniform", "zero uniform", "tnit"},
                    ClassicMistake{"attribute_off", "attribute not enabled", "given"},
                    ClassicMistake{"uncleared_depth", "depth not cleared", "GL_DEPTH_BUFFER_BIT"},
                    ClassicMistake{"culled", "culled", "glFrontFace"},
                    ClassicMistake{"masked", "masked", "glColorMask"},
                    ClassicMistake{"scissored", "scissored", "scissor"},
                    ClassicMistake{"ignored_error", "gl error", "glDrawElements"},
                    ClassicMistake{"short_buffer", "buffer too small",
                                   "byte 32 of a buffer that has 8"},
                    ClassicMistake{"no_depth_test", "no depth test", "GL_DEPTH_TEST"},
                    ClassicMistake{"hidden_skybox", "failed depth", "GL_LEQUAL"},
                    ClassicMistake{"old_viewport", "viewport", "glViewport"},
                    ClassicMistake{"syntax_error", "not linked", "syntax error"}),
    [](const auto& test) { return test.param.frame; });

TEST_P(MistakenFrame, ExplainNamesTheMistake) {
    const auto& [frame, cause, phrase] = GetParam();
    const Strings arguments{"explain", "--json", "--frame", frame == "uncleared_depth" ? "2" : "1"};
    const Json diagnosis = jsonOf(litness(withSubject(arguments, {frame}))).at("diagnosis");
    std::map<std::string, std::string> texts;
    for (const Json& finding : diagnosis) {
        texts[finding.at("cause")] += finding.at("text");
    }
    EXPECT_TRUE(mentions(texts[cause], {phrase})) << diagnosis;
}

}  // namespace
}  // namespace raster::test
