// The commands of the litness program. Each has a file of its own, and returns the exit status.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "apps/litness/capture/running_program.h"
#include "apps/litness/common/input.h"
#include "glcheck/diff/diff.h"
#include "glcheck/diff/plain.h"

namespace litness {

enum ExitStatus : std::uint8_t {
    Success = 0,
    ImagesDiffer = 1,
    TooSlow = 1,
    BadInput = 2,
    NoOpenGl = 3
};

// If no `scale` is given, it is taken from the screen's pixel density.
ExitStatus view(const std::string& input, const Options& options, const std::string& show,
                std::optional<float> scale);

// The options for rendering a sequence of images instead of one.
struct Film {
    int frames = 0;
    double framesPerSecond = 30;
    std::optional<double> spinDegrees;  // the total over all the frames
};

struct RenderOptions {
    std::string output;
    std::string renderer = "fast";
    Film film;
    std::string show;  // a debug view to draw instead of the picture
    bool omitsLegend = false, printsStats = false;
};

ExitStatus render(const std::string& input, const Options& options, const RenderOptions& wanted);

struct ExplainOptions {
    std::optional<std::string> pixel;  // This is "X,Y". Without it, the whole image is explained.
    std::optional<std::size_t> pass;   // an earlier pass to explain in place of the image
    int layer = 0;
    bool isVerbose = false;
    std::vector<std::string>
        sections;  // If there are any, only these parts of a story are printed.
};

// Writes a scene file for a shader. With no `output`, it lies beside the shader.
ExitStatus init(const std::string& shader, std::string output);

ExitStatus explain(const std::string& input, const Options& options,
                   const ExplainOptions& explainOptions);

struct DiffOptions {
    std::string folder = "litness-diff";
    std::string against;      // an image, or a folder of them, to use instead of OpenGL
    std::string againstEach;  // a folder of images that are all meant to show the one scene
    std::optional<int> subpixelBits, depthBits;
    bool isStrict = false;
    std::string profile;  // a file that describes the other renderer
    std::vector<glcheck::Limit> limits;
};

// If a program is given, this captures it, so that a failure to do so is in the run's results too.
ExitStatus diff(const std::vector<std::string>& inputs, Options options, const DiffOptions& wanted,
                const CaptureOptions& capture);

struct ProbeOptions {
    std::string output;  // If this is empty, the profile is printed.
    bool listsDevices = false;
};

ExitStatus probe(const Options& options, const ProbeOptions& wanted);

// Compares two images, or two folders of them.
ExitStatus compare(const std::string& first, const std::string& second, const Options& options,
                   const glcheck::Tolerances& tolerances, const std::string& folder);

ExitStatus exportScene(const std::string& input, const Options& options, const std::string& folder);

ExitStatus inspect(const std::string& input, const Options& options);
void inspectCaptured(const FrameSource& source, const Options& options);

ExitStatus capture(const CaptureOptions& wanted);

// Captures a frame for another command to go on with. Only the diff needs the driver's profile.
std::shared_ptr<const raster::CapturedFrame> captureFrame(const CaptureOptions& wanted,
                                                          bool needsProfile);

// `name` is one of raster::shadingNames.
ExitStatus printShader(const std::string& name);

struct BenchOptions {
    double seconds = 2;  // for each race
    bool isCpuOnly = false, profilesLines = false;

    // Each workload is raced in every combination of these. An empty list means the default.
    std::vector<int> threadCounts;
    std::vector<std::string> instructionSets;
    std::vector<raster::Size> sizes;

    std::string savePath, chartPath;
    std::vector<std::string> compared;  // two saved runs to compare, instead of making a new one
    std::optional<double> failSlowerPercent;  // applies to that comparison
};

// Each input is a workload's name or what any other command takes.
ExitStatus bench(const std::vector<std::string>& inputs, const Options& options,
                 const BenchOptions& wanted);

}  // namespace litness
