#include <fmt/format.h>

#include <locale>
#include <set>

#include "apps/litness/diff_summary.h"
#include "apps/litness/json.h"
#include "apps/litness/outputs.h"
#include "apps/litness/stopwatch.h"
#include "glcheck/check.h"
#include "glcheck/diff/verdict.h"
#include "glcheck/gl/renderer.h"
#include "glcheck/report/findings.h"
#include "raster/error.h"
#include "raster/io/image_file.h"
#include "raster/text.h"

namespace litness {
namespace {

namespace fs = std::filesystem;
using glcheck::Cause;
using glcheck::Findings;

// Holds one scene after another to OpenGL, or to someone's images.
class Differ {
public:
    Differ(const Options& options, const DiffOptions& wanted)
        : options_(options), wanted_(wanted), cpu_({.threads = options.threads}) {}

    Findings findingsOf(const std::string& input) {
        LoadedScene loaded = load(input, options_, &inputs_);
        raster::Image ours = cpu_.render(raster::buildFrame(loaded.scene, loaded.geometry));
        // OpenGL makes no mistakes, so against it the CPU's image is the one under suspicion.
        const bool suspectsCpu = wanted_.against.empty() &&
                                 std::exchange(loaded.scene.mistakes, {}) != raster::Mistakes();
        const raster::trace::Subject subject(raster::buildFrame(loaded.scene, loaded.geometry),
                                             cpu_, loaded.scene, loaded.geometry);
        Findings findings{.title = input};
        raster::Image theirs = wanted_.against.empty() ? drawInOpenGl(subject.frame(), findings)
                                                       : readTheirs(input, ours, findings);
        findings.precision = {wanted_.subpixelBits.value_or(findings.precision.subpixelBits),
                              wanted_.depthBits.value_or(findings.precision.depthBits)};
        findings.diff = verdictOn(subject, std::move(ours), std::move(theirs), findings.precision);
        investigate(subject, findings, suspectsCpu ? findings.diff.first : findings.diff.second);
        return findings;
    }

    Json jsonOf(const Findings& findings) const {
        const glcheck::Diff& diff = findings.diff;
        Json report{
            {"verdict", diff.matches() ? "match" : "differ"},
            {"gl_renderer", gl_ ? Json(gl_->driverName()) : Json()},
            {"gl_version", gl_ ? Json(gl_->driverVersion()) : Json()},
            {"pixels", diff.causes.size()},
            {"pixels_differing", diff.pixelsDiffering},
            {"max_difference", diff.maxDifference},
            {"causes", Json::object()},
            {"mean_signed_error", litness::jsonOf(static_cast<float>(diff.meanSignedError))},
            {"sensitive_lines", Json::array()},
            {"suspects", Json::array()},
            {"fixes", Json::object()},
            {"precision", precisionJsonOf(findings.precision)},
            {"coarser_precision", findings.coarser ? precisionJsonOf(*findings.coarser) : Json()},
            {"doubts", diff.doubts}};
        for (std::size_t cause = 1; cause < glcheck::causeNames.size(); ++cause) {
            report["causes"][std::string(glcheck::causeNames[cause])] = diff.counts[cause];
        }
        for (const glcheck::SensitiveLine& line : diff.sensitiveLines) {
            report["sensitive_lines"].push_back({{"file", line.file},
                                                 {"line", line.line},
                                                 {"reason", line.reason},
                                                 {"pixels", line.pixels}});
        }
        for (const glcheck::Suspect& suspect : findings.suspects) {
            report["suspects"].push_back(suspect.name);
            report["fixes"][suspect.name] = suspect.fix;
        }
        return report;
    }

    bool isRefusedAsStrict(const Findings& findings) const {
        return (wanted_.isStrict || glcheck::isSetInEnvironment("LITNESS_STRICT")) &&
               !findings.diff.doubts.empty();
    }

    void checkReportReplacesNoInput(const fs::path& folder) const {
        for (const char* name : {"cpu.png", "gl.png", "diff.png", "report.html"}) {
            checkIsNoInput(folder / name, inputs_, "--out");
        }
    }

private:
    static Json precisionJsonOf(const glcheck::Precision& precision) {
        return {{"subpixel_bits", precision.subpixelBits}, {"depth_bits", precision.depthBits}};
    }

    raster::Image drawInOpenGl(const raster::Frame& frame, Findings& findings) {
        gl_ = gl_ ? std::move(gl_) : std::make_unique<glcheck::GlRenderer>();
        findings.other = gl_->driverName() + ", " + gl_->driverVersion();
        findings.precision = gl_->precision();
        findings.isPrecisionKnown = true;
        return gl_->render(frame);
    }

    raster::Image readTheirs(const std::string& input, const raster::Image& ours,
                             Findings& findings) {
        fs::path path = wanted_.against;
        if (std::error_code ignored; fs::is_directory(path, ignored)) {
            path /= fs::path(input).stem().string() + ".png";
        }
        findings.other = path.string();
        inputs_.insert(path);
        bool hasAlpha = false;
        raster::Image image = raster::readImage(path, &hasAlpha);
        if (image.size != ours.size) {
            throw raster::Error(
                fmt::format("{0}: its size is {1}x{2}, and the scene's {3}x{4}; if the scene fits "
                            "it, add --size {1}x{2}",
                            path.string(), image.size.width, image.size.height, ours.size.width,
                            ours.size.height));
        }
        if (!hasAlpha) {
            glcheck::copyAlpha(ours, image);
        }
        return image;
    }

    const Options& options_;
    const DiffOptions& wanted_;
    raster::FilesRead inputs_;  // of all the scenes so far
    raster::FastRenderer cpu_;
    std::unique_ptr<glcheck::GlRenderer> gl_;
};

// One that needs no escaping in a link, and that no earlier input has.
fs::path folderFor(const std::string& input, std::set<std::string>& taken) {
    std::string stem = fs::path(input).stem().string();
    std::ranges::replace_if(
        stem, [](char c) { return !std::isalnum(c, std::locale::classic()) && c != '-'; }, '_');
    std::string name = stem;
    for (int number = 2; name.empty() || !taken.insert(raster::lowerCase(name)).second; ++number) {
        name = fmt::format("{}-{}", stem, number);
    }
    return name;
}

std::string briefOf(const Findings& findings, bool isRefused) {
    const glcheck::Diff& diff = findings.diff;
    if (diff.matches()) {
        return diff.doubts.empty()
                   ? "match"
                   : fmt::format("{}, but {}", isRefused ? "fails as strict: they match" : "match",
                                 diff.doubts[0]);
    }
    return fmt::format("differ: {}{}",
                       diff.countOf(Cause::Unexplained) > 0
                           ? fmt::format("{} unexplained", diff.countOf(Cause::Unexplained))
                           : "a bias",
                       findings.suspects.empty() ? "" : "; suspect " + findings.suspects[0].name);
}

// Writes its report, and returns its JSON. Throws raster::Error.
Json diffOne(Differ& differ, const fs::path& root, DiffOutcome& outcome) {
    const Findings findings = differ.findingsOf(outcome.input);
    const fs::path folder = root / outcome.folder;
    differ.checkReportReplacesNoInput(folder);
    writeReport(findings, folder);
    const bool isRefused = differ.isRefusedAsStrict(findings);
    outcome.status = findings.diff.matches() && !isRefused ? Success : ImagesDiffer;
    outcome.brief = briefOf(findings, isRefused);
    outcome.text = fmt::format(
        "{:<20}{}\n{}{}", "report:", (folder / "report.html").string(), textOf(findings),
        isRefused && findings.diff.matches() ? "That is not enough for --strict.\n" : "");
    return differ.jsonOf(findings);
}

}  // namespace

ExitStatus diff(const std::vector<std::string>& inputs, const Options& options,
                const DiffOptions& wanted) {
    const bool isAlone = inputs.size() == 1;
    Differ differ(options, wanted);
    std::vector<DiffOutcome> outcomes;
    std::set<std::string> folders;
    Json reports = Json::array();
    for (const std::string& input : inputs) {
        DiffOutcome& outcome =
            outcomes.emplace_back(DiffOutcome{input, isAlone ? "" : folderFor(input, folders)});
        const Stopwatch stopwatch;
        Json report{{"input", input}};
        try {
            report.update(diffOne(differ, wanted.folder, outcome));
        } catch (const raster::Error& error) {
            if (isAlone) {
                throw;
            }
            outcome.status = BadInput;
            report["error"] = outcome.text = error.what();
            outcome.brief = "error: " + outcome.text.substr(0, outcome.text.find('\n'));
        }
        outcome.seconds = stopwatch.milliseconds() / 1000;
        report["passed"] = outcome.status == Success;
        reports.push_back(std::move(report));
        if (!options.json) {
            fmt::print("{}",
                       isAlone ? outcome.text : fmt::format("{}: {}\n", input, outcome.brief));
            std::fflush(stdout);
        }
    }
    glcheck::makeFolder(wanted.folder);
    writeSummary(outcomes, wanted.folder);
    const ExitStatus status = std::ranges::max(outcomes, {}, &DiffOutcome::status).status;
    if (options.json) {
        printJson(isAlone ? reports[0]
                          : Json{{"verdict", status == Success ? "match" : "differ"},
                                 {"scenes", reports}});
    } else if (!isAlone) {
        fmt::print("{} of {} passed; summary.html and junit.xml are in {}\n",
                   std::ranges::count(outcomes, Success, &DiffOutcome::status), outcomes.size(),
                   wanted.folder);
    }
    return status;
}

}  // namespace litness
