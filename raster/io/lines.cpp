#include "raster/io/lines.h"

#include <fmt/format.h>

#include <cmath>

#include "raster/error.h"
#include "raster/text.h"

namespace raster {
namespace {

// Programs built with an older Visual C++ print "1.#INF00", "-1.#IND00" and "1.#QNAN0".
bool isNotFiniteAt(std::string_view text, std::size_t hash) {
    const std::string_view kind = text.substr(hash + 1);
    return text.substr(0, hash).ends_with("1.") &&
           (kind.starts_with("IN") || kind.starts_with("QNAN") || kind.starts_with("SNAN"));
}

}  // namespace

std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string_view textIn(std::string_view bytes, const std::string& name) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        throw Error(fmt::format("{}: the file is UTF-16 text; save it as UTF-8", name));
    }
    return withoutByteOrderMark(bytes);
}

std::string_view withoutComment(std::string_view line) {
    std::size_t hash = line.find('#');
    while (hash != std::string_view::npos && isNotFiniteAt(line, hash)) {
        hash = line.find('#', hash + 1);
    }
    return trimmed(line.substr(0, hash));
}

std::optional<double> decimalIn(std::string_view word) {
    if (const std::optional<double> plain = numberIn<double>(word)) {
        return plain;
    }
    const std::size_t hash = word.find('#');
    return hash != std::string_view::npos && isNotFiniteAt(word, hash)
               ? std::nan("")
               : numberIn<double>(replaced(std::string(word), ",", "."));
}

Lines::Lines(std::string_view bytes, const std::string& name)
    : name_(name),
      rest_(textIn(bytes, name)),
      lineEnd_(bytes.find('\n') == std::string_view::npos ? '\r' : '\n') {}

bool Lines::next() {
    while (!rest_.empty()) {
        // Files that were joined end to end have a mark at each seam.
        line_ = trimmed(withoutByteOrderMark(takeUntil(rest_, lineEnd_)));
        ++number_;
        if (!line_.empty() && !line_.starts_with('#')) {
            return true;
        }
    }
    line_ = {};
    return false;
}

double Lines::numberOf(std::string_view word) const {
    const std::optional<double> number = decimalIn(word);
    if (!number) {
        fail(word.empty() ? "a number is missing; complete the line"
                          : fmt::format("\"{}\" is not a number; correct it", word.substr(0, 40)));
    }
    return *number;
}

std::string Lines::place() const {
    return fmt::format("{}:{}", name_, number_);
}

void Lines::fail(std::string_view problem) const {
    throw Error(fmt::format("{}: {}", place(), problem));
}

}  // namespace raster
