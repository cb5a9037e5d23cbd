#include <fmt/core.h>

#include "raster/error.h"
#include "raster/io/tidy.h"
#include "raster/text.h"

namespace raster {

std::string_view textIn(std::string_view bytes, const std::string& name) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        throw Error(fmt::format("{}: the file is UTF-16 text; save it as UTF-8", name));
    }
    return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

Lines::Lines(std::string_view bytes, const std::string& name)
    : name_(name),
      rest_(textIn(bytes, name)),
      lineEnd_(bytes.find('\n') == std::string_view::npos ? '\r' : '\n') {}

bool Lines::next() {
    line_ = {};
    while (line_.empty() && !rest_.empty()) {
        line_ = trimmed(takeUntil(rest_, lineEnd_));
        ++number_;
    }
    return !line_.empty();
}

void Lines::appendNumber(std::string& text, std::string_view word) const {
    text += ' ';
    const std::size_t start = text.size();
    text += word;
    std::replace(text.end() - std::ssize(word), text.end(), ',', '.');
    if (!numberIn<double>(std::string_view(text).substr(start))) {
        fail(word.empty() ? "a number is missing; complete the line"
                          : fmt::format("\"{:.40}\" is not a number; correct it", word));
    }
    // Assimp takes a line's numbers to start with a digit or a sign.
    if (text[start] == '.') {
        text.insert(start, 1, '0');
    }
}

void Lines::fail(std::string_view problem) const {
    throw Error(fmt::format("{}:{}: {}", name_, number_, problem));
}

}  // namespace raster
