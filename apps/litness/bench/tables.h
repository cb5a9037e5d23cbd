// Prints a run as tables of text. The first table grows a row at a time, since a run can take
// minutes.
#pragma once

#include "apps/litness/bench/run.h"

namespace litness {

class Tables {
public:
    // The run need not have its results yet. None of their labels may be longer than `labelWidth`.
    Tables(const Run& run, std::size_t labelWidth);

    void printLastResult() const;
    void printTheRest() const;

private:
    void printHeading() const;
    void printLines(const RaceResult& result) const;
    template <class... Cells>
    void printTimes(std::string_view label, const Cells&... cells) const;

    const Run& run_;
    std::size_t labelWidth_;
};

// Both return "-" if there is no value.
std::string timingText(const std::optional<Timing>& timing);
std::string ratioText(std::optional<double> ratio);

}  // namespace litness
