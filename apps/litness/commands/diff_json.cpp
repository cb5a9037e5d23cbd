#include "apps/litness/commands/diff_json.h"

namespace litness {
namespace {

Json precisionJsonOf(const glcheck::Precision& precision) {
    return {{"subpixel_bits", precision.subpixelBits}, {"depth_bits", precision.depthBits}};
}

Json firstDifferenceJsonOf(const glcheck::FirstDifference& first) {
    return {{"pass", first.pass}, {"draw", first.draw ? Json(*first.draw) : Json()}};
}

}  // namespace

Json jsonOf(const glcheck::Findings& findings) {
    const glcheck::Diff& diff = findings.diff;
    Json report{
        {"verdict", diff.matches() ? "match" : "differ"},
        {"gl_renderer", findings.driver ? Json(findings.driver->name) : Json()},
        {"gl_version", findings.driver ? Json(findings.driver->version) : Json()},
        {"pixels", diff.causes.size()},
        {"pixels_differing", diff.pixelsDiffering},
        {"max_difference", diff.maxDifference},
        {"causes", Json::object()},
        {"mean_signed_error", jsonOf(static_cast<float>(diff.meanSignedError))},
        {"sensitive_lines", Json::array()},
        {"observations", Json::array()},
        {"suspects", Json::array()},
        {"fixes", Json::object()},
        {"precision", precisionJsonOf(findings.profile.precision)},
        {"coarser_precision", findings.coarser ? precisionJsonOf(*findings.coarser) : Json()},
        {"doubts", diff.doubts},
        {"wrong_side", diff.wrongSide
                           ? Json(glcheck::wrongSideNames[static_cast<int>(*diff.wrongSide)])
                           : Json()},
        {"first_difference",
         diff.firstDifference ? firstDifferenceJsonOf(*diff.firstDifference) : Json()},
        {"faults", diff.faults},
        {"notes", diff.notes},
        {"limits_exceeded", findings.exceededLimits}};
    for (std::size_t cause = 1; cause < glcheck::causeNames.size(); ++cause) {
        report["causes"][std::string(glcheck::causeNames[cause])] = diff.counts[cause];
    }
    for (const glcheck::SensitiveLine& line : diff.sensitiveLines) {
        report["sensitive_lines"].push_back({{"file", line.file},
                                             {"line", line.line},
                                             {"reason", line.reason},
                                             {"pixels", line.pixels}});
    }
    for (const glcheck::Observation& observation : findings.observations) {
        report["observations"].push_back({{"kind", observation.kind}, {"text", observation.text}});
    }
    for (const glcheck::Suspect& suspect : findings.suspects) {
        report["suspects"].push_back(suspect.name);
        report["fixes"][suspect.name] = suspect.fix;
    }
    return report;
}

}  // namespace litness
