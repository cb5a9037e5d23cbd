// `litness bench` races each workload against OpenGL in every variant that was asked for, or
// compares two saved runs.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <set>

#include "apps/litness/bench/chart.h"
#include "apps/litness/bench/comparison.h"
#include "apps/litness/bench/machine.h"
#include "apps/litness/bench/report.h"
#include "apps/litness/bench/tables.h"
#include "apps/litness/commands/commands.h"
#include "apps/litness/commands/outputs.h"
#include "apps/litness/common/driver_threads.h"
#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/io/common/files.h"

namespace litness {
namespace {

// An output's path is checked before the run, which may take minutes.
void checkOutput(std::string_view flag, const std::filesystem::path& path,
                 std::string_view extension) {
    if (path.empty()) {
        return;
    }
    if (raster::extensionOf(path) != extension) {
        throw raster::Error(
            fmt::format("{} {}: end its name in {}", flag, path.string(), extension));
    }
    if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path())) {
        throw raster::Error(fmt::format("{} {}: there is no such folder", flag, path.string()));
    }
}

// A repeated result would count twice in a mean.
template <class Value>
std::vector<Value> withoutRepeats(const std::vector<Value>& values) {
    std::vector<Value> kept;
    for (const Value& value : values) {
        if (std::ranges::count(kept, value) == 0) {
            kept.push_back(value);
        }
    }
    return kept;
}

std::vector<raster::InstructionSet> setsNamed(const std::vector<std::string>& names) {
    const auto flagOf = [](std::string_view name) {
        return raster::replaced(raster::lowerCase(name), "-", "");
    };
    const std::vector<raster::InstructionSet> supported = raster::supportedInstructionSets();
    std::vector<std::string> flags;
    std::ranges::transform(supported, std::back_inserter(flags),
                           [&](auto set) { return flagOf(raster::nameOf(set)); });

    std::vector<raster::InstructionSet> sets;
    for (const std::string& name : names) {
        const auto found = std::ranges::find(flags, flagOf(name));
        if (found != flags.end()) {
            sets.push_back(supported[found - flags.begin()]);
        } else if (flagOf(name) == "all") {
            sets.insert(sets.end(), supported.begin(), supported.end());
        } else {
            throw raster::Error(
                fmt::format("--isa {}: this CPU runs {}; give some of those, or all", name,
                            fmt::join(flags, ", ")));
        }
    }
    return sets.empty() ? std::vector{supported.front()} : withoutRepeats(sets);
}

// llvmpipe reads its thread count only when it starts, so drivers are restarted for each count.
std::unique_ptr<glcheck::GlRenderer> openGlIfAny(int threads) {
    if (threads > 0) {
        glcheck::GlRenderer::stopDrivers();
        limitDriverThreads(threads);
    }
    try {
        return std::make_unique<glcheck::GlRenderer>();
    } catch (const glcheck::Unavailable& error) {
        printWarning(fmt::format("timing the CPU alone, since {}", error.what()));
        return nullptr;
    }
}

// Returns the settings that all results share, and that the rows' labels therefore leave out.
std::string sharedVariantOf(const Run& run) {
    if (run.results.empty()) {
        return "";
    }
    const RaceResult& first = run.results.front();
    const Run others{
        .sweepsThreads = !run.sweepsThreads,
        .sweepsSets = !run.sweepsSets,
        .sweepsSizes = std::ranges::count(run.results, first.size, &RaceResult::size) ==
                       std::ssize(run.results)};
    const std::string variant = others.variantOf(first);
    return variant.empty() ? "" : "; " + variant;
}

Chart chartOf(const Run& run) {
    const bool hasDriver = !run.glRenderer.empty();
    Chart chart{hasDriver ? "Litness beside OpenGL" : "Litness",
                {"Litness on " + thisMachine().cpu + sharedVariantOf(run),
                 hasDriver ? run.glRenderer + ", " + run.glVersion : ""}};
    const bool isSweep = run.sweepsThreads || run.sweepsSets || run.sweepsSizes;
    for (const RaceResult& result : run.results) {
        chart.rows.push_back({run.labelOf(result),
                              hasDriver || isSweep ? result.name : "",
                              {result.cpu, result.gl},
                              !result.imagesMatch ? "images differ"
                              : hasDriver         ? ratioText(result.ratio())
                                                  : ""});
    }
    return chart;
}

// Runs every workload with every combination of thread count, size and instruction set.
class Sweep {
public:
    Sweep(const std::vector<std::string>& names, const Options& options, const BenchOptions& wanted)
        : names_(withoutRepeats(names)),
          options_(options),
          wanted_(wanted),
          threadCounts_(wanted.threadCounts.empty() ? std::vector{0}
                                                    : withoutRepeats(wanted.threadCounts)),
          sizes_(withoutRepeats(wanted.sizes)),
          sets_(setsNamed(wanted.instructionSets)),
          run_{.settings = options.settings,
               .sweepsThreads = threadCounts_.size() > 1,
               .sweepsSets = sets_.size() > 1,
               .sweepsSizes = sizes_.size() > 1,
               .profilesLines = wanted.profilesLines},
          tables_(run_, labelWidth()) {}

    const Run& run() {
        bool triesOpenGl = !wanted_.isCpuOnly;
        for (const int threads : threadCounts_) {
            const std::unique_ptr<glcheck::GlRenderer> gl =
                triesOpenGl ? openGlIfAny(threads) : nullptr;
            triesOpenGl = gl != nullptr;
            if (gl) {
                run_.glRenderer = gl->driverName();
                run_.glVersion = gl->driverVersion();
            }
            for (const std::string& name : names_) {
                // One bad input must not lose the results of the others.
                try {
                    raceAtEachSize(name, threads, gl.get());
                } catch (const raster::Error& error) {
                    if (failures_.insert(error.what()).second) {
                        fmt::print(stderr, "litness: {}\n", error.what());
                    }
                }
            }
        }
        if (!options_.json) {
            tables_.printTheRest();
        }
        return run_;
    }

    const raster::FilesRead& filesRead() const { return filesRead_; }
    bool hasFailures() const { return !failures_.empty(); }
    raster::FastOptions firstVariant() const { return {threadCounts_.front(), sets_.front()}; }

private:
    std::size_t labelWidth() const {
        const std::size_t name = std::ranges::max(names_, {}, &std::string::size).size();
        const std::string variant =
            run_.variantOf(std::ranges::max(threadCounts_) + 1, raster::InstructionSet::Portable,
                           {raster::maxImageSide, 1080});
        return variant.empty() ? name : name + variant.size() + std::string_view(" ()").size();
    }

    void raceAtEachSize(const std::string& name, int threads, glcheck::GlRenderer* gl) {
        std::optional<Workload> workload = loadWorkload(name, options_, &filesRead_);
        if (!workload) {
            return;
        }
        if (workload->source.captured() != nullptr && !sizes_.empty()) {
            throw raster::Error(name + ": a captured frame keeps its size, so leave --size out");
        }
        for (const raster::Size size :
             sizes_.empty() ? std::vector{workload->source.size()} : sizes_) {
            workload->source.resize(size);
            for (const raster::InstructionSet set : sets_) {
                const RaceResult& result = run_.results.emplace_back(
                    race(name, *workload, {threads, set}, gl, wanted_.seconds));
                if (!options_.json) {
                    tables_.printLastResult();
                }
                warnIfDoubtful(result);
            }
        }
    }

    void warnIfDoubtful(const RaceResult& result) const {
        if (!result.imagesMatch) {
            printWarning(fmt::format(
                "{}: the images differ, so its time does not count; litness diff says why",
                run_.labelOf(result)));
        }
        if (result.isMostlyIdle()) {
            printWarning(fmt::format(
                "{}: its threads mostly waited, as they do when other programs have the cores; "
                "stop those{}",
                run_.labelOf(result),
                std::getenv("OMP_WAIT_POLICY") == nullptr ? ", or set OMP_WAIT_POLICY=passive"
                                                          : ""));
        }
    }

    const std::vector<std::string> names_;
    const Options& options_;
    const BenchOptions& wanted_;
    const std::vector<int> threadCounts_;
    const std::vector<raster::Size> sizes_;
    const std::vector<raster::InstructionSet> sets_;
    Run run_;
    const Tables tables_;
    std::set<std::string> failures_;
    raster::FilesRead filesRead_;
};

}  // namespace

ExitStatus bench(const std::vector<std::string>& inputs, const Options& options,
                 const BenchOptions& wanted) {
    checkOutput("--save", wanted.savePath, ".json");
    checkOutput("--chart", wanted.chartPath, ".svg");
    const auto checkOutputsAgainst = [&](const raster::FilesRead& files) {
        const InputGuard guard(files);
        guard.checkOutput(wanted.savePath, "--save");
        guard.checkOutput(wanted.chartPath, "--chart");
    };
    checkOutputsAgainst({wanted.compared.begin(), wanted.compared.end()});
    const auto writeChart = [&](const Chart& chart) {
        if (!wanted.chartPath.empty()) {
            raster::writeFile(wanted.chartPath, svgOf(chart));
        }
    };
    if (!wanted.compared.empty()) {
        const Comparison comparison = compareRuns(wanted.compared.at(0), wanted.compared.at(1),
                                                  wanted.failSlowerPercent, options.json);
        writeChart(comparison.chart);
        return comparison.isTooSlow ? TooSlow : Success;
    }

    const std::vector<std::string> names = inputs.empty() ? workloadNames() : inputs;
    Sweep sweep(names, options, wanted);
    const Run& run = sweep.run();
    if (sweep.hasFailures() && run.results.empty()) {
        return BadInput;
    }
    const Json report = reportOf(run, raster::FastRenderer(sweep.firstVariant()));
    if (options.json) {
        printJson(report);
    }
    checkOutputsAgainst(sweep.filesRead());
    if (!wanted.savePath.empty()) {
        raster::writeFile(wanted.savePath, jsonTextOf(report));
    }
    writeChart(chartOf(run));
    if (sweep.hasFailures()) {
        return BadInput;
    }
    return std::ranges::all_of(run.results, &RaceResult::imagesMatch) ? Success : ImagesDiffer;
}

}  // namespace litness
