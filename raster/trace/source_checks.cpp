#include "raster/trace/source_checks.h"

#include "raster/base/text.h"

namespace raster::trace {

SourceChecks::SourceChecks(const GlslFile& file) : file_(file) {
    const glsl::Tokens tokens = glsl::tokensOfGenerated(file.text);
    int openBrackets = 0;
    for (std::size_t i = 2; i + 1 < tokens.size(); ++i) {
        const std::string& text = tokens[i].text;
        openBrackets += text == "[" ? 1 : text == "]" ? -1 : 0;
        takesRemainders_ = takesRemainders_ || text == "%";
        // In `x * 1 / 2`, the left operand is the whole product, which may be a float.
        if (text != "/" || openBrackets > 0 || tokens[i - 2].text == "*" ||
            tokens[i - 2].text == "/") {
            continue;
        }
        const std::optional<int> dividend = numberIn<int>(tokens[i - 1].text),
                                 divisor = numberIn<int>(tokens[i + 1].text);
        const bool isExponent = tokens[i - 2].spaceBefore.empty() && i > 2 &&
                                tokens[i - 3].text.ends_with('e') && !tokens[i - 3].isWord();
        if (dividend && divisor.value_or(0) > 0 && *dividend % *divisor != 0 && !isExponent) {
            literalDivisions_.try_emplace(tokens[i].line, *dividend, *divisor);
        }
    }
}

std::optional<std::pair<int, int>> SourceChecks::literalDivisionOn(int line) const {
    const auto found = literalDivisions_.find(line);
    return found != literalDivisions_.end() ? std::optional(found->second) : std::nullopt;
}

bool SourceChecks::speaksOfLight(int line) const {
    const std::string text = replaced(lowerCase(lineOf(file_, line)), "normalize", "");
    return text.find("norm") != std::string::npos || text.find("light") != std::string::npos;
}

}  // namespace raster::trace
