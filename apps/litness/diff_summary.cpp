#include "apps/litness/diff_summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "apps/litness/markup.h"
#include "raster/io/files.h"

namespace litness {
namespace {

std::string junitOf(std::span<const DiffOutcome> outcomes) {
    std::string xml = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"litness "
        "diff\" tests=\"{}\" failures=\"{}\" errors=\"{}\">\n",
        outcomes.size(), std::ranges::count(outcomes, ImagesDiffer, &DiffOutcome::status),
        std::ranges::count(outcomes, BadInput, &DiffOutcome::status));
    for (const DiffOutcome& outcome : outcomes) {
        xml += fmt::format(R"(<testcase classname="litness.diff" name="{}" time="{:.3f}">)",
                           markupOf(outcome.input), outcome.seconds);
        xml += outcome.status == Success
                   ? fmt::format("<system-out>{}</system-out>", markupOf(outcome.text))
                   : fmt::format(R"(<{0} message="{1}">{2}</{0}>)",
                                 outcome.status == BadInput ? "error" : "failure",
                                 markupOf(outcome.brief), markupOf(outcome.text));
        xml += "</testcase>\n";
    }
    return xml + "</testsuite>\n</testsuites>\n";
}

std::string summaryPageOf(std::span<const DiffOutcome> outcomes) {
    std::string page =
        "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Litness diff</title>\n<table "
        "style=\"font-family: sans-serif\">\n";
    for (const DiffOutcome& outcome : outcomes) {
        const std::string name = markupOf(outcome.input);
        page += fmt::format("<tr><td>{}</td><td>{}</td></tr>\n",
                            outcome.status == BadInput
                                ? name
                                : fmt::format(R"(<a href="./{}/report.html">{}</a>)",
                                              outcome.folder.string(), name),
                            markupOf(outcome.brief));
    }
    return page + "</table>\n";
}

}  // namespace

void writeSummary(std::span<const DiffOutcome> outcomes, const std::filesystem::path& folder) {
    raster::writeFile(folder / "junit.xml", junitOf(outcomes));
    if (outcomes.size() > 1) {
        raster::writeFile(folder / "summary.html", summaryPageOf(outcomes));
    }
}

}  // namespace litness
