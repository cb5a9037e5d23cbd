// Gathers everything that is reported about a diff, and writes it as text and as report files.
#pragma once

#include <filesystem>

#include "glcheck/diff/observations.h"
#include "glcheck/diff/suspects.h"

namespace glcheck {

struct Findings {
    std::string title;
    std::string other;  // the name of whatever drew the second image
    Profile profile;    // what is known of that renderer
    Diff diff;
    bool isMeasured = false;  // whether the profile was measured from a driver
    std::vector<std::string> exceededLimits{};
    std::vector<Observation> observations{};
    std::vector<Suspect> suspects{};
    std::optional<Precision> coarser{};  // a precision that would explain the image

    struct Story {
        glm::ivec2 pixel;  // from the top left
        std::string heading, text;
    };
    std::vector<Story> worst{};

    struct Driver {
        std::string name, version;
    };
    std::optional<Driver> driver{};  // It has a value if an OpenGL driver drew the second image.

    // Returns whether the images match and no limit is exceeded.
    bool passes() const { return diff.matches() && exceededLimits.empty(); }
};

// Adds the observations, the suspects, the coarser precision and the stories of the worst pixels to
// `findings`. `suspected` is whichever of the diff's two images may contain the mistakes.
void investigate(const raster::trace::FrameInspector& inspector, Findings& findings,
                 const raster::Image& suspected);

// Returns the summary as rows of a label and a text. The last row is the verdict.
std::vector<std::pair<std::string, std::string>> summaryOf(const Findings& findings);
std::string textOf(const Findings& findings);

// writeReport() writes cpu.png, gl.png, diff.png and report.html. Both functions throw
// raster::Error.
void writeReport(const Findings& findings, const std::filesystem::path& folder);
void makeFolder(const std::filesystem::path& folder);

}  // namespace glcheck
