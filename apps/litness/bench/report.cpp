#include "apps/litness/bench/report.h"

#include "apps/litness/bench/machine.h"

namespace litness {
namespace {

Json numberOrNull(std::optional<double> number) {
    return number ? jsonOf(*number) : Json();
}

Json quartilesOf(const Timing& timing) {
    return {jsonOf(timing.lowerQuartile), jsonOf(timing.upperQuartile)};
}

Json variantJsonOf(const RaceResult& result) {
    return {{"threads", result.threads},
            {"instruction_set", raster::nameOf(result.instructionSet)},
            {"size", {result.size.width, result.size.height}}};
}

Json workloadJsonOf(const RaceResult& result, bool withLines) {
    Json stages;
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage) {
        stages[std::string(stageNames[stage])] = jsonOf(result.stageMs[stage]);
    }
    Json workload{{"name", result.name}};
    workload.update(variantJsonOf(result));
    workload.update({{"verdict", result.imagesMatch ? "match" : "differ"},
                     {"image_hash", result.imageHash},
                     {"shading", result.shading},
                     {"frames", result.frames},
                     {"cpu_ms", jsonOf(result.cpu.median)},
                     {"gl_ms", result.gl ? jsonOf(result.gl->median) : Json()},
                     {"ratio", numberOrNull(result.ratio())},
                     {"cpu_ms_quartiles", quartilesOf(result.cpu)},
                     {"gl_ms_quartiles", result.gl ? quartilesOf(*result.gl) : Json()},
                     {"cpu_setup_ms", jsonOf(result.cpuSetupMs)},
                     {"gl_setup_ms", result.gl ? jsonOf(result.glSetupMs) : Json()},
                     {"stage_ms", stages},
                     {"cycles_per_fragment",
                      result.shadedFragments > 0 ? jsonOf(result.cyclesPerFragment) : Json()},
                     {"triangles_per_s", jsonOf(result.perSecond(result.triangles))},
                     {"covered_fragments_per_s", jsonOf(result.perSecond(result.coveredFragments))},
                     {"shaded_fragments_per_s", jsonOf(result.perSecond(result.shadedFragments))},
                     {"live_lanes", numberOrNull(result.profile.liveShare)}});
    if (withLines) {
        workload["lines"] = Json::array();
        for (const auto& [file, number, text, share, liveShare] : result.profile.lines) {
            workload["lines"].push_back({{"file", file},
                                         {"line", number},
                                         {"text", text},
                                         {"share", jsonOf(share)},
                                         {"live_lanes", jsonOf(liveShare)}});
        }
    }
    return workload;
}

}  // namespace

Json reportOf(const Run& run, const raster::FastRenderer& first) {
    Json workloads = Json::array(), means = Json::array();
    std::vector<const RaceResult*> all;
    for (const RaceResult& result : run.results) {
        workloads.push_back(workloadJsonOf(result, run.profilesLines));
        all.push_back(&result);
    }
    for (const Run::Mean& mean : run.means()) {
        means.push_back({{"set", mean.set}, {"ratio", jsonOf(mean.ratio)}});
        means.back().update(variantJsonOf(*mean.first));
    }
    const Machine& machine = thisMachine();
    const bool hasDriver = !run.glRenderer.empty();
    return {{"version", machine.version},
            {"cpu", machine.cpu},
            {"cores", machine.cores},
            {"gigahertz", jsonOf(machine.gigahertz)},
            {"compiler", machine.compiler},
            {"flags", machine.flags},
            {"gl_renderer", hasDriver ? Json(run.glRenderer) : Json()},
            {"gl_version", hasDriver ? Json(run.glVersion) : Json()},
            {"instruction_set", raster::nameOf(first.instructionSet())},
            {"threads", first.threads()},
            {"settings", run.settings},
            {"workloads", workloads},
            {"means", means},
            {"geometric_mean_ratio", numberOrNull(geometricMeanRatio(all))}};
}

}  // namespace litness
