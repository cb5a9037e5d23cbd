// Runs litness on the frames of the subject program (see subject.h).
#pragma once

#include "tests/support/command_line.h"

namespace raster::test {

class CaptureFixture : public CommandLine {
protected:
    void SetUp() override {
        if (isSanitized) {
            GTEST_SKIP() << "a library that is preloaded cannot be built with a sanitizer";
        }
        if (run({{LITNESS_CAPTURE_SUBJECT, "counted"}}).status != 0) {
            GTEST_SKIP() << "this needs OpenGL 4.5 on EGL with no display";
        }
    }

    static Strings withSubject(Strings arguments, const Strings& frame) {
        arguments.insert(arguments.end(), {"--", LITNESS_CAPTURE_SUBJECT});
        arguments.insert(arguments.end(), frame.begin(), frame.end());
        return arguments;
    }

    // Saves the frame as frame.litness.
    Outcome capture(const Strings& frame, Strings flags = {}) const {
        flags.insert(flags.begin(), {"capture", "-o", "frame.litness"});
        Outcome outcome = litness(withSubject(flags, frame));
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return outcome;
    }

    // Draws frame.litness with no driver, and returns its middle pixel.
    Rgba8 middlePixel() const {
        const Outcome drawn =
            litness({"render", "frame.litness", "-o", "frame.png"}, {noOpenGlDriver});
        EXPECT_EQ(drawn.status, 0) << drawn.errors;
        const Image image = picture("frame.png");
        return image.pixels.at(image.size.height / 2 * image.size.width + image.size.width / 2);
    }

    static constexpr Rgba8 orange{255, 128, 0, 255};
};

}  // namespace raster::test
