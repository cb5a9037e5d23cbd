#include "apps/litness/bench/tables.h"

#include <fmt/format.h>

#include <cstdio>

#include "apps/litness/bench/machine.h"
#include "raster/base/text.h"

namespace litness {

std::string timingText(const std::optional<Timing>& timing) {
    return timing ? fmt::format("{:.{}f} {:>4}", timing->median, timing->median < 1 ? 3 : 2,
                                fmt::format("±{:.0f}%", timing->spreadPercent()))
                  : "-";
}

std::string ratioText(std::optional<double> ratio) {
    return ratio ? fmt::format("{:.1f}x", *ratio) : "-";
}

Tables::Tables(const Run& run, std::size_t labelWidth)
    : run_(run), labelWidth_(std::max(labelWidth, std::string_view("workload").size())) {}

template <class... Cells>
void Tables::printTimes(std::string_view label, const Cells&... cells) const {
    fmt::print("{:<{}} {:>13} {:>13} {:>7} {:>10} {:>8} {:>8} {:>9} {:>6}\n", label, labelWidth_,
               cells...);
    std::fflush(stdout);
}

void Tables::printHeading() const {
    const Machine& machine = thisMachine();
    const RaceResult& first = run_.results.front();
    fmt::print("CPU:     {}, {} at {:.1f} GHz{}{}\n", machine.cpu,
               raster::counted(machine.cores, "core"), machine.gigahertz,
               run_.sweepsSets ? "" : fmt::format("; {}", raster::nameOf(first.instructionSet)),
               run_.sweepsThreads ? "" : "; " + raster::counted(first.threads, "thread"));
    fmt::print("OpenGL:  {}\n",
               run_.glRenderer.empty() ? "none" : run_.glRenderer + ", " + run_.glVersion);
    fmt::print("Build:   {}, {}\n\n", machine.compiler, machine.flags);
    printTimes("", "median ms", "", "", "millions a", "second:", "", "cycles a", "live");
    printTimes("workload", "CPU", "OpenGL", "ratio", "triangles", "covered", "shaded", "fragment",
               "lanes");
}

void Tables::printLastResult() const {
    if (run_.results.size() == 1) {
        printHeading();
    }
    const RaceResult& result = run_.results.back();
    const auto millions = [&](double count) {
        return fmt::format("{:.1f}", result.perSecond(count) / 1e6);
    };
    printTimes(
        run_.labelOf(result), timingText(result.cpu), timingText(result.gl),
        result.imagesMatch ? ratioText(result.ratio()) : "differ", millions(result.triangles),
        millions(result.coveredFragments), millions(result.shadedFragments),
        result.shadedFragments > 0 ? fmt::format("{:.1f}", result.cyclesPerFragment) : "-",
        result.profile.liveShare ? fmt::format("{:.0f}%", 100 * *result.profile.liveShare) : "-");
}

void Tables::printTheRest() const {
    if (run_.results.empty()) {
        return;
    }
    for (const Run::Mean& mean : run_.means()) {
        const std::string variant = run_.variantOf(*mean.first);
        fmt::print("geometric mean, {}{}: {}\n", mean.set,
                   variant.empty() ? "" : " (" + variant + ")", ratioText(mean.ratio));
    }

    constexpr std::size_t stageWidth = 11;
    fmt::print("\n{:<{}}{:<{}} {:>15}\n", "", labelWidth_, "   CPU ms by stage",
               stageWidth * stageNames.size(), "first frame, ms");
    fmt::print("{:<{}}{:>11} {:>15}  {:<8}  {}\n", "workload", labelWidth_,
               fmt::join(stageNames, ""), "CPU / OpenGL", "image", "shaders");
    for (const RaceResult& result : run_.results) {
        fmt::print("{:<{}}{:>11.3f} {:>15}  {}  {}\n", run_.labelOf(result), labelWidth_,
                   fmt::join(result.stageMs, ""),
                   fmt::format("{:.0f} / {}", result.cpuSetupMs,
                               result.gl ? fmt::format("{:.0f}", result.glSetupMs) : "-"),
                   result.imageHash, result.shading);
    }
    for (const RaceResult& result : run_.results) {
        if (run_.profilesLines) {
            printLines(result);
        }
    }
}

void Tables::printLines(const RaceResult& result) const {
    constexpr double leastShareListed = 0.005;
    const raster::trace::ShadingProfile& profile = result.profile;
    if (!profile.liveShare) {
        return fmt::print("\n{} runs no GLSL fragment shader, so it has no lines to list\n",
                          run_.labelOf(result));
    }
    fmt::print(
        "\n{}: {:.0f} instructions for each fragment, counting idle lanes\n{:>7} {:>6}  line\n",
        run_.labelOf(result), profile.instructionsPerFragment, "share", "live");
    double rest = 1;
    for (const auto& [file, number, text, share, liveShare] : profile.lines) {
        if (share >= leastShareListed) {
            rest -= share;
            fmt::print("{:>6.1f}% {:>5.0f}%  {}:{}: {}\n", 100 * share, 100 * liveShare, file,
                       number, text);
        }
    }
    fmt::print("{:>6.1f}% {:>6}  the cheaper lines, and reading inputs and writing outputs\n",
               100 * std::max(rest, 0.0), "");
}

}  // namespace litness
