#include "apps/litness/commands/run_summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "glcheck/report/findings.h"
#include "glcheck/report/html.h"
#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/io/common/files.h"

namespace litness {
namespace {

namespace fs = std::filesystem;
using glcheck::escaped;

constexpr std::string_view junitName = "junit.xml", pageName = "summary.html",
                           sheetName = "summary.csv";
// Spreadsheets need the byte-order mark to read the file as UTF-8.
constexpr std::string_view sheetHeading = "\uFEFFfile,verdict,hint\r\n";
constexpr std::string_view linkStart = R"(<a href="./)";

// These two strings identify a file as one that an earlier run wrote.
std::string suiteStartOf(const std::string& command) {
    return fmt::format(R"(<testsuite name="litness {}")", command);
}

std::string pageTitleOf(const std::string& command) {
    return fmt::format("<title>Litness {}</title>", command);
}

std::string urlOf(const fs::path& link) {
    std::string url;
    for (const char c : link.native()) {
        const bool isPlain = raster::isWordLetter(c) || c == '-' || c == '.' || c == '/';
        url += isPlain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return url;
}

fs::path pathOfUrl(std::string_view url) {
    std::string path(raster::takeUntil(url, '%'));
    while (url.size() >= 2) {
        unsigned char byte = 0;
        const std::string_view digits = url.substr(0, 2);
        std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
        url.remove_prefix(2);
        path.append(1, static_cast<char>(byte)).append(raster::takeUntil(url, '%'));
    }
    return path;
}

// Leaves out any link that does not stay within the page's folder.
std::vector<fs::path> linksIn(std::string_view page) {
    std::vector<fs::path> links;
    for (std::size_t at = 0; (at = page.find(linkStart)) != std::string_view::npos;) {
        page.remove_prefix(at + linkStart.size());
        const fs::path link = pathOfUrl(raster::takeUntil(page, '"')).lexically_normal();
        if (!link.empty() && link.is_relative() && *link.begin() != "..") {
            links.push_back(link);
        }
    }
    return links;
}

// `results` has one for each name, here and in summaryPageOf().
std::string junitOf(const std::string& command, const std::vector<std::string>& names,
                    const std::vector<CaseResult>& results) {
    std::string xml = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "{} tests=\"{}\" failures=\"{}\" errors=\"{}\">\n",
        suiteStartOf(command), results.size(),
        std::ranges::count(results, ImagesDiffer, &CaseResult::status),
        std::ranges::count(results, BadInput, &CaseResult::status));
    for (std::size_t i = 0; i < results.size(); ++i) {
        const CaseResult& result = results[i];
        xml += fmt::format(R"(<testcase classname="litness.{}" name="{}" time="{:.3f}">)", command,
                           escaped(names[i]), result.seconds);
        xml += result.status == Success
                   ? fmt::format("<system-out>{}</system-out>", escaped(result.text))
                   : fmt::format(R"(<{0} message="{1}">{2}</{0}>)",
                                 result.status == BadInput ? "error" : "failure",
                                 escaped(result.brief), escaped(result.text));
        xml += "</testcase>\n";
    }
    return xml + "</testsuite>\n</testsuites>\n";
}

std::string summaryPageOf(const std::string& command, const std::vector<std::string>& names,
                          const std::vector<CaseResult>& results) {
    std::string page = fmt::format(
        "<!doctype html>\n<meta charset=\"utf-8\">\n{}\n<table style=\"font-family: "
        "sans-serif\">\n",
        pageTitleOf(command));
    for (std::size_t i = 0; i < results.size(); ++i) {
        const CaseResult& result = results[i];
        const std::string name = escaped(names[i]), url = urlOf(result.link);
        page +=
            fmt::format("<tr><td>{}</td><td>{}</td>",
                        url.empty() ? name : fmt::format(R"({}{}">{}</a>)", linkStart, url, name),
                        escaped(result.brief));
        if (result.status != Success && result.link.extension() == ".png") {
            page += fmt::format(R"(<td><img src="./{}" alt="heat map" width="240"></td>)", url);
        }
        page += "</tr>\n";
    }
    return page + "</table>\n";
}

std::array<std::string, 3> gradeOf(const std::string& name, const CaseResult& result) {
    return {fs::path(name).filename(),
            result.status == Success    ? "match"
            : result.status == BadInput ? "error"
                                        : "differ",
            result.status == BadInput                        ? result.text
            : result.hint.empty() && result.brief != "match" ? result.brief
                                                             : result.hint};
}

std::string gradesPageOf(const std::string& command, const std::vector<std::string>& names,
                         const std::vector<CaseResult>& results) {
    std::string page = fmt::format(
        "<!doctype html>\n<meta charset=\"utf-8\">\n{}\n<table style=\"font-family: sans-serif\" "
        "cellpadding=\"6\">\n"
        "<tr><th>File</th><th>Image</th><th>Verdict</th><th>Hint</th></tr>\n",
        pageTitleOf(command));
    for (std::size_t i = 0; i < results.size(); ++i) {
        const auto [file, verdict, hint] = gradeOf(names[i], results[i]);
        const fs::path& link = results[i].link;
        const std::string thumbnail =
            link.empty()
                ? ""
                : fmt::format(
                      R"({}{}"><img src="./{}" alt="the image" width="160" loading="lazy"></a>)",
                      linkStart, urlOf(link), urlOf(link.parent_path() / "gl.png"));
        page += fmt::format("<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n",
                            escaped(file), thumbnail, verdict, escaped(hint));
    }
    return page + "</table>\n";
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
std::string cellOf(const std::string& text) {
    const bool isFormula =
        !text.empty() && std::string_view("=+-@ \t\r\n").find(text[0]) != std::string_view::npos;
    return fmt::format(R"("{}{}")", isFormula ? "'" : "", raster::replaced(text, R"(")", R"("")"));
}

std::string sheetOf(const std::vector<std::string>& names, const std::vector<CaseResult>& results) {
    std::string sheet(sheetHeading);
    for (std::size_t i = 0; i < results.size(); ++i) {
        const auto [file, verdict, hint] = gradeOf(names[i], results[i]);
        sheet += fmt::format("{},{},{}\r\n", cellOf(file), verdict, cellOf(hint));
    }
    return sheet;
}

// A failed write leaves the old file, which here would pass for this run's.
void replaceOrRemove(const fs::path& path, std::string_view text) {
    try {
        raster::writeFile(path, text);
    } catch (const raster::Error&) {
        removeFile(path);
        throw;
    }
}

}  // namespace

CaseResult CaseResult::ofError(const std::string& message) {
    return {BadInput, "error: " + message.substr(0, message.find('\n')), message};
}

RunSummary::RunSummary(std::string command, fs::path folder, std::vector<std::string> names)
    : command_(std::move(command)), folder_(std::move(folder)), names_(std::move(names)) {
    std::error_code ignored;
    followsEarlierRun_ = hasNearItsStart(folder_ / junitName, suiteStartOf(command_));
    writesJunit_ = hasNearItsStart(folder_ / junitName, suiteStartOf("diff")) ||
                   hasNearItsStart(folder_ / junitName, suiteStartOf("compare")) ||
                   !fs::exists(folder_ / junitName, ignored);
    if (hasNearItsStart(folder_ / pageName, pageTitleOf(command_))) {
        linksOfLastRun_ = linksIn(raster::readFile(folder_ / pageName));
        removeFile(folder_ / pageName);
        if (hasNearItsStart(folder_ / sheetName, sheetHeading)) {
            removeFile(folder_ / sheetName);
        }
    }
    save();
}

void RunSummary::expect(std::vector<std::string> names) {
    names_ = std::move(names);
}

void RunSummary::claimFiles(const InputGuard& guard, Page page) {
    guard.checkOutput(folder_ / junitName, "--out");
    writesJunit_ = true;
    if (page != Page::None) {
        guard.checkOutput(folder_ / pageName, "--out");
    }
    if (page == Page::Grades) {
        guard.checkOutput(folder_ / sheetName, "--out");
    }
    page_ = page;
    save();
}

void RunSummary::add(CaseResult result) {
    results_.push_back(std::move(result));
    // With thousands of cases, rewriting the files after each would take longer than the
    // comparisons.
    if (results_.size() == names_.size() || results_.size() == 1 ||
        sinceSave_.milliseconds() > 1000) {
        save();
    }
}

void RunSummary::stop(const std::string& message) {
    results_.resize(names_.size(), CaseResult::ofError(message));
    try {
        save();
    } catch (const raster::Error& error) {
        printWarning(error.what());  // The error that stopped the run is the one to report.
    }
}

ExitStatus RunSummary::worstStatus() const {
    return std::ranges::max(results_, {}, &CaseResult::status).status;
}

std::string RunSummary::tally() const {
    return fmt::format("{} of {} passed; {}{} and {} are in {}",
                       std::ranges::count(results_, Success, &CaseResult::status), names_.size(),
                       pageName, page_ == Page::Grades ? fmt::format(", {}", sheetName) : "",
                       junitName, folder_.string());
}

void RunSummary::save() {
    std::vector<CaseResult> all = results_;
    all.resize(names_.size(), CaseResult::ofError("the run ended before this had a result"));
    glcheck::makeFolder(folder_);
    if (writesJunit_) {
        replaceOrRemove(folder_ / junitName, junitOf(command_, names_, all));
    }
    if (page_ == Page::List) {
        replaceOrRemove(folder_ / pageName, summaryPageOf(command_, names_, all));
    } else if (page_ == Page::Grades) {
        replaceOrRemove(folder_ / pageName, gradesPageOf(command_, names_, all));
        replaceOrRemove(folder_ / sheetName, sheetOf(names_, all));
    }
    sinceSave_ = {};
}

}  // namespace litness
