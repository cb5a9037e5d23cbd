// What `diff` and `compare` leave for a test run's tools and readers: junit.xml and summary.html.
//
// A tool that reads these cannot tell which run wrote them. So they are replaced as soon as a run
// starts, with every case marked as an error until it has a result. They then describe this run
// however it ends, even if the program crashes or is killed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "apps/litness/commands/commands.h"
#include "apps/litness/commands/outputs.h"
#include "apps/litness/common/stopwatch.h"

namespace litness {

// The result for one scene, or for one pair of images.
struct CaseResult {
    ExitStatus status = Success;
    std::string brief, text;       // a one-line summary, and the full text
    std::filesystem::path link{};  // to its report or its heat map, from the summary's folder
    double seconds = 0;
    std::string hint{};  // what is wrong with an image, for whoever drew it

    static CaseResult ofError(const std::string& message);
};

// Every method that writes throws raster::Error if it cannot.
class RunSummary {
public:
    // What summary.html shows. Grades come with thumbnails and hints, and as summary.csv too.
    enum class Page : std::uint8_t { None, List, Grades };

    // Writes junit.xml for cases of these names. The inputs are not yet known, so for now it
    // replaces only files that an earlier run of the same command wrote.
    RunSummary(std::string command, std::filesystem::path folder, std::vector<std::string> names);

    bool followsEarlierRun() const { return followsEarlierRun_; }

    // Returns the `link` of each case in the earlier run's summary.html.
    const std::vector<std::filesystem::path>& linksOfLastRun() const { return linksOfLastRun_; }

    // Replaces the cases, for a command that has to look for them.
    void expect(std::vector<std::string> names);

    // Checks that the summary's files are not inputs. From then on they are replaced, whoever wrote
    // them.
    void claimFiles(const InputGuard& guard, Page page);

    // Adds the result of the next case.
    void add(CaseResult result);

    // Ends the run early, with this error for each case that is left.
    void stop(const std::string& message);

    ExitStatus worstStatus() const;

    // Returns a line such as "2 of 3 passed", with where the files are.
    std::string tally() const;

private:
    void save();

    std::string command_;
    std::filesystem::path folder_;
    std::vector<std::string> names_;
    std::vector<CaseResult> results_;  // one for each of the names that is done so far
    std::vector<std::filesystem::path> linksOfLastRun_;
    bool followsEarlierRun_ = false, writesJunit_ = false;
    Page page_ = Page::None;
    Stopwatch sinceSave_;
};

}  // namespace litness
