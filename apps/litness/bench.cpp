#include <algorithm>
#include <cstdio>
#include <memory>

#include "apps/litness/bench/race.h"
#include "apps/litness/commands.h"
#include "apps/litness/json.h"

namespace litness {
namespace {

using NamedResults = std::vector<std::pair<std::string, RaceResult>>;

std::unique_ptr<glcheck::GlRenderer> openGlIfAny() {
    try {
        return std::make_unique<glcheck::GlRenderer>();
    } catch (const glcheck::Unavailable& error) {
        printWarning(fmt::format("timing the CPU alone, since {}", error.what()));
        return nullptr;
    }
}

std::optional<double> geometricMeanRatio(const NamedResults& results) {
    double logSum = 0;
    int count = 0;
    for (const auto& [name, result] : results) {
        if (const std::optional<double> ratio = result.ratio()) {
            logSum += std::log(*ratio);
            ++count;
        }
    }
    return count > 0 ? std::optional(std::exp(logSum / count)) : std::nullopt;
}

class TablePrinter {
public:
    explicit TablePrinter(const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            nameWidth_ = std::max(nameWidth_, name.size());
        }
    }

    void printHeading(const raster::FastRenderer& cpu, const glcheck::GlRenderer* gl) const {
        fmt::print("CPU:     {}, {} {}\n", raster::nameOf(cpu.instructionSet()), cpu.threads(),
                   cpu.threads() == 1 ? "thread" : "threads");
        fmt::print("OpenGL:  {}\n\n",
                   gl != nullptr ? gl->driverName() + ", " + gl->driverVersion() : "none");
        printCells("", "median ms", "", "", "millions", "a second:", "", "first frame, ms");
        printCells("workload", "CPU", "OpenGL", "ratio", "triangles", "covered", "shaded",
                   "CPU / OpenGL");
    }

    void printRow(const std::string& name, const RaceResult& result) const {
        const auto millions = [](double count) { return fmt::format("{:.1f}", count / 1e6); };
        printCells(name, fmt::format("{:.2f}", result.cpu.medianMs),
                   result.gl ? fmt::format("{:.2f}", result.gl->medianMs) : "-",
                   result.imagesMatch ? textOf(result.ratio()) : "differ",
                   millions(result.trianglesPerSecond), millions(result.coveredFragmentsPerSecond),
                   millions(result.shadedFragmentsPerSecond),
                   fmt::format("{:.0f} / {}", result.cpu.setupMs,
                               result.gl ? fmt::format("{:.0f}", result.gl->setupMs) : "-"));
    }

    void printMean(const NamedResults& results) const {
        if (results.size() > 1) {
            fmt::print("{:<{}} {:>9} {:>8} {:>7}\n", meanLabel, nameWidth_, "", "",
                       textOf(geometricMeanRatio(results)));
        }
    }

private:
    static constexpr std::string_view meanLabel = "geometric mean";

    static std::string textOf(std::optional<double> ratio) {
        return ratio ? fmt::format("{:.1f}x", *ratio) : "-";
    }

    template <class... Cells>
    void printCells(std::string_view name, const Cells&... cells) const {
        fmt::print("{:<{}} {:>9} {:>8} {:>7} {:>10} {:>9} {:>8} {:>16}\n", name, nameWidth_,
                   cells...);
        std::fflush(stdout);
    }

    std::size_t nameWidth_ = meanLabel.size();
};

Json reportOf(const NamedResults& results, const raster::FastRenderer& cpu,
              const glcheck::GlRenderer* gl) {
    const auto numberOrNull = [](std::optional<double> n) { return n ? jsonOf(*n) : Json(); };
    Json workloads = Json::array();
    for (const auto& [name, result] : results) {
        workloads.push_back({{"name", name},
                             {"verdict", result.imagesMatch ? "match" : "differ"},
                             {"frames", result.frames},
                             {"cpu_ms", jsonOf(result.cpu.medianMs)},
                             {"gl_ms", result.gl ? jsonOf(result.gl->medianMs) : Json()},
                             {"ratio", numberOrNull(result.ratio())},
                             {"cpu_setup_ms", jsonOf(result.cpu.setupMs)},
                             {"gl_setup_ms", result.gl ? jsonOf(result.gl->setupMs) : Json()},
                             {"triangles_per_s", jsonOf(result.trianglesPerSecond)},
                             {"covered_fragments_per_s", jsonOf(result.coveredFragmentsPerSecond)},
                             {"shaded_fragments_per_s", jsonOf(result.shadedFragmentsPerSecond)}});
    }
    return {{"gl_renderer", gl != nullptr ? Json(gl->driverName()) : Json()},
            {"gl_version", gl != nullptr ? Json(gl->driverVersion()) : Json()},
            {"instruction_set", raster::nameOf(cpu.instructionSet())},
            {"threads", cpu.threads()},
            {"workloads", workloads},
            {"geometric_mean_ratio", numberOrNull(geometricMeanRatio(results))}};
}

}  // namespace

ExitStatus bench(const std::vector<std::string>& inputs, const Options& options,
                 double secondsEach) {
    const std::vector<std::string> names = inputs.empty() ? workloadNames() : inputs;
    raster::FastRenderer cpu({.threads = options.threads});
    const std::unique_ptr<glcheck::GlRenderer> gl = openGlIfAny();
    const TablePrinter table(names);

    NamedResults results;
    ExitStatus status = Success;
    for (const std::string& name : names) {
        const std::optional<Workload> workload = loadWorkload(name, options);
        if (!workload) {
            continue;
        }
        if (results.empty() && !options.json) {
            table.printHeading(cpu, gl.get());
        }
        const RaceResult result = race(*workload, cpu, gl.get(), secondsEach);
        results.emplace_back(name, result);
        if (!options.json) {
            table.printRow(name, result);
        }
        if (!result.imagesMatch) {
            printWarning(fmt::format("{}: the images differ, so its time does not count", name));
            status = ImagesDiffer;
        }
    }
    if (options.json) {
        printJson(reportOf(results, cpu, gl.get()));
    } else {
        table.printMean(results);
    }
    return status;
}

}  // namespace litness
