#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <string>

namespace litness {

// On standard error. A terminal's is redrawn in place; a log gets a line for each tenth.
class ProgressBar {
public:
    ProgressBar(int total, std::string unit) : total_(total), unit_(std::move(unit)) {}
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { std::fputs(isTerminal_ && done_ > 0 ? "\n" : "", stderr); }

    void advance() {
        constexpr int width = 30;
        ++done_;
        if (isTerminal_ || 10 * done_ / total_ > 10 * (done_ - 1) / total_) {
            fmt::print(stderr, "{}[{:<{}}] {}/{} {}{}", isTerminal_ ? "\r" : "",
                       std::string(width * done_ / total_, '#'), width, done_, total_, unit_,
                       isTerminal_ ? "" : "\n");
        }
    }

private:
    int total_, done_ = 0;
    std::string unit_;
    bool isTerminal_ = isatty(STDERR_FILENO) != 0;
};

}  // namespace litness
