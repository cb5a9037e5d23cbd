// `litness diff` draws each scene on the CPU, judges it against OpenGL or someone's image, and
// writes the reports.
#include <fmt/format.h>

#include <future>

#include "apps/litness/commands/diff_json.h"
#include "apps/litness/commands/diff_reports.h"
#include "apps/litness/commands/outputs.h"
#include "apps/litness/commands/run_summary.h"
#include "apps/litness/commands/their_images.h"
#include "apps/litness/common/error_message.h"
#include "apps/litness/common/json.h"
#include "apps/litness/common/progress_bar.h"
#include "apps/litness/common/stopwatch.h"
#include "glcheck/check.h"
#include "glcheck/diff/recording.h"
#include "glcheck/gl/renderer.h"
#include "glcheck/report/findings.h"
#include "raster/error.h"
#include "raster/io/image/image_file.h"

namespace litness {
namespace {

namespace fs = std::filesystem;
using glcheck::Cause;
using glcheck::Findings;

// Compares one scene after another with OpenGL, or with someone's images.
class Differ {
public:
    Differ(const Options& options, const DiffOptions& wanted, const TheirImages& theirImages)
        : wanted_(wanted), theirImages_(theirImages), cpu_({.threads = options.threads}) {
        if (!wanted.profile.empty()) {
            profile_ = glcheck::loadProfile(wanted.profile);
        }
    }

    Findings findingsOf(const std::string& input, FrameSource source) {
        raster::Image ours = cpu_.render(source.frameAt());
        // OpenGL draws the scene without its [mistakes], so they can only be in the CPU's image.
        const bool hasImage = !wanted_.against.empty() || !wanted_.againstEach.empty();
        const bool suspectsCpu = !hasImage && source.hasMistakes();
        if (suspectsCpu) {
            source.dropMistakes();
        }
        const auto inspector = source.inspect(source.frameAt(), cpu_);
        Findings findings{.title = input};
        glcheck::Rendering theirs = hasImage ? glcheck::Rendering{readTheirs(input, ours, findings)}
                                    : source.captured() != nullptr
                                        ? asRecorded(*source.captured(), findings)
                                        : drawInOpenGl(inspector->frame(), findings);
        theirs.profile = profile_.value_or(theirs.profile);
        glcheck::Precision& precision = theirs.profile.precision;
        precision = {wanted_.subpixelBits.value_or(precision.subpixelBits),
                     wanted_.depthBits.value_or(precision.depthBits)};
        findings.profile = theirs.profile;
        findings.diff = judged(inspector->frame(), std::move(ours), std::move(theirs));
        findings.exceededLimits = findings.diff.exceeded(wanted_.limits);
        investigate(*inspector, findings, suspectsCpu ? findings.diff.first : findings.diff.second);
        return findings;
    }

    bool isRefusedAsStrict(const Findings& findings) const {
        return (wanted_.isStrict || glcheck::isSetInEnvironment("LITNESS_STRICT")) &&
               !findings.diff.doubts.empty();
    }

private:
    // Runs the judge, and shows a progress bar if that takes more than two seconds.
    glcheck::Diff judged(const raster::Frame& frame, raster::Image ours,
                         glcheck::Rendering theirs) {
        constexpr double patienceInMilliseconds = 2000;
        const Stopwatch stopwatch;
        ProgressBar bar(100, "judged");
        glcheck::Diff diff =
            verdictOn(frame, cpu_, {std::move(ours), glcheck::Rendering::Source::Ours},
                      std::move(theirs), [&](double done) {
                          if (stopwatch.milliseconds() > patienceInMilliseconds) {
                              bar.advanceTo(static_cast<int>(100 * done));
                          }
                      });
        bar.advanceTo(bar.hasStarted() ? 100 : 0);
        return diff;
    }

    static glcheck::Rendering asRecorded(const raster::CapturedFrame& captured,
                                         Findings& findings) {
        findings.other = fmt::format("{}, {}, as recorded", captured.manifest.renderer,
                                     captured.manifest.glVersion);
        findings.driver = {captured.manifest.renderer, captured.manifest.glVersion};
        findings.isMeasured = !captured.profile.empty();
        return glcheck::renderingOf(captured);
    }

    glcheck::Rendering drawInOpenGl(const raster::Frame& frame, Findings& findings) {
        gl_ = gl_ ? std::move(gl_) : std::make_unique<glcheck::GlRenderer>();
        findings.other = gl_->driverName() + ", " + gl_->driverVersion();
        findings.driver = {gl_->driverName(), gl_->driverVersion()};
        findings.isMeasured = true;
        return renderingOf(frame, *gl_);
    }

    raster::Image readTheirs(const std::string& input, const raster::Image& ours,
                             Findings& findings) {
        const fs::path& path = theirImages_.imageFor(input);
        findings.other = path.string();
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

    const DiffOptions& wanted_;
    const TheirImages& theirImages_;
    raster::FastRenderer cpu_;
    std::optional<glcheck::Profile> profile_;
    std::unique_ptr<glcheck::GlRenderer> gl_;
};

std::string briefOf(const Findings& findings, bool isRefused) {
    const glcheck::Diff& diff = findings.diff;
    if (diff.matches() && !findings.exceededLimits.empty()) {
        return "over the limit: " + findings.exceededLimits[0];
    }
    if (diff.matches()) {
        return diff.doubts.empty()
                   ? "match"
                   : fmt::format("{}, but {}", isRefused ? "fails as strict: they match" : "match",
                                 diff.doubts[0]);
    }
    return fmt::format("differ: {}{}",
                       diff.countOf(Cause::Unexplained) > 0
                           ? fmt::format("{} unexplained", diff.countOf(Cause::Unexplained))
                       : diff.faults.empty() ? "a bias"
                                             : diff.faults[0],
                       findings.suspects.empty() ? "" : "; suspect " + findings.suspects[0].name);
}

// Says what is plainly so, and then what to do about each suspect.
std::string hintOf(const Findings& findings) {
    std::vector<std::string> sentences;
    sentences.reserve(findings.observations.size() + findings.suspects.size());
    for (const glcheck::Observation& observation : findings.observations) {
        sentences.push_back(observation.text);
    }
    for (const glcheck::Suspect& suspect : findings.suspects) {
        sentences.push_back(fmt::format("Suspect {}: {}", suspect.name, suspect.fix));
    }
    if (findings.coarser) {
        sentences.push_back(
            fmt::format("It fits a precision of {} subpixel bits and {} depth bits.",
                        findings.coarser->subpixelBits, findings.coarser->depthBits));
    }
    return fmt::to_string(fmt::join(sentences, " "));
}

// Writes the scene's report.
CaseResult reportOn(const Findings& findings, bool isRefused, const fs::path& root,
                    const fs::path& report) {
    writeReport(findings, root / report.parent_path());
    return {.status = findings.passes() && !isRefused ? Success : ImagesDiffer,
            .brief = briefOf(findings, isRefused),
            .text = fmt::format(
                "{:<20}{}\n{}{}", "report:", (root / report).string(), textOf(findings),
                isRefused && findings.diff.matches() ? "That is not enough for --strict.\n" : ""),
            .link = report,
            .hint = hintOf(findings)};
}

// Clears away the last run's reports, and checks every output against every input.
void prepareFolder(const fs::path& root, const std::vector<fs::path>& reports,
                   RunSummary::Page page, const std::function<raster::FilesRead()>& findInputs,
                   RunSummary& summary) {
    std::vector<fs::path> candidates = summary.linksOfLastRun();
    candidates.insert(candidates.end(), reports.begin(), reports.end());
    const std::vector<fs::path> oldReports = removeOldReportPages(root, std::move(candidates));
    const InputGuard guard(findInputs());
    summary.claimFiles(guard, page);
    for (const fs::path& report : reports) {
        checkReport(root, report, guard);
    }
    removeOldReportPictures(root, oldReports, guard);
}

RunSummary::Page summaryPageFor(bool isGrading, bool isAlone) {
    using enum RunSummary::Page;
    return isGrading ? Grades : isAlone ? None : List;
}

// Returns the JSON of each case. The cases are the scenes or, with --against-each, the images.
Json diffEach(const std::vector<std::string>& scenes, const Options& options,
              const DiffOptions& wanted, bool isFolderNew, RunSummary& summary) {
    const bool isGrading = !wanted.againstEach.empty(), isAlone = scenes.size() == 1 && !isGrading;
    if (isGrading && scenes.size() > 1) {
        throw raster::Error("--against-each judges images of one scene; give one INPUT");
    }
    const std::vector<std::string> inputs =
        isGrading ? TheirImages::filesIn(wanted.againstEach) : scenes;
    summary.expect(inputs);
    const std::vector<fs::path> reports = reportsFor(inputs);
    const TheirImages theirImages =
        isGrading ? TheirImages(inputs) : TheirImages(wanted.against, inputs);

    // The files that a scene reads are known only by loading it. The first scene, or its error, is
    // kept until its turn. All the scenes together might not fit in memory, so the others are
    // loaded twice, unless the output folder is new and so cannot hold any input.
    raster::FilesRead files = theirImages.files();
    if (!wanted.profile.empty()) {
        files.insert(wanted.profile);
    }
    const std::shared_future<FrameSource> first =
        std::async(std::launch::deferred, [&] { return load(scenes[0], options, &files); });
    const auto findInputs = [&] {
        first.wait();
        for (std::size_t i = 1; i < scenes.size() && !isFolderNew; ++i) {
            addFilesOf(scenes[i], options, files);
        }
        return files;
    };
    prepareFolder(wanted.folder, reports, summaryPageFor(isGrading, isAlone), findInputs, summary);
    if (isGrading) {
        first.get();  // A bad scene ends the run, where a bad image is only a row.
    }

    Differ differ(options, wanted, theirImages);
    Json cases = Json::array();
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const Stopwatch stopwatch;
        Json json{{"input", inputs[i]}};
        CaseResult result;
        try {
            const Findings findings = differ.findingsOf(
                inputs[i], i == 0 || isGrading ? first.get() : load(inputs[i], options));
            result =
                reportOn(findings, differ.isRefusedAsStrict(findings), wanted.folder, reports[i]);
            json.update(jsonOf(findings));
        } catch (const raster::Error& error) {
            if (isAlone) {
                throw;
            }
            result = CaseResult::ofError(error.what());
            json["error"] = error.what();
        }
        result.seconds = stopwatch.milliseconds() / 1000;
        json["passed"] = result.status == Success;
        cases.push_back(std::move(json));
        summary.add(result);
        if (!options.json) {
            fmt::print("{}",
                       isAlone ? result.text : fmt::format("{}: {}\n", inputs[i], result.brief));
            std::fflush(stdout);
        }
    }
    return cases;
}

}  // namespace

ExitStatus diff(const std::vector<std::string>& inputs, Options options, const DiffOptions& wanted,
                const CaptureOptions& capture) {
    std::error_code ignored;
    const bool isFolderNew = !fs::exists(fs::weakly_canonical(wanted.folder, ignored), ignored);
    RunSummary summary("diff", wanted.folder, inputs);
    Json scenes;
    try {
        // The other commands get their frame from main(). Here a failure must reach the summary.
        options.captured =
            capture.program.empty() ? nullptr : captureFrame(capture, /*needsProfile=*/true);
        scenes = diffEach(inputs, options, wanted, isFolderNew, summary);
    } catch (const std::exception& error) {
        summary.stop(messageOf(error));
        throw;
    }
    const ExitStatus status = summary.worstStatus();
    const bool isAlone = inputs.size() == 1 && wanted.againstEach.empty();
    if (options.json) {
        printJson(isAlone ? scenes[0]
                          : Json{{"verdict", status == Success ? "match" : "differ"},
                                 {"scenes", scenes}});
    } else if (!isAlone) {
        fmt::print("{}\n", summary.tally());
    }
    return status;
}

}  // namespace litness
