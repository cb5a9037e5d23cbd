#include "raster/trace/source_checks.h"

#include "raster/base/text.h"

#include <algorithm>
#include <array>

namespace raster::trace {

SourceChecks::SourceChecks(const GlslFile& file) : file_(file) {
    const glsl::Tokens tokens = glsl::tokensOfGenerated(file.text);
    int openBrackets = 0;
    for (std::size_t i = 2; i + 1 < tokens.size(); ++i) {
        const std::string& text = tokens[i].text;
        openBrackets += text == "[" ? 1 : text == "]" ? -1 : 0;
        takesRemainders_ =
            takesRemainders_ || text == "%" ||
            (text == "mod" && i + 2 < tokens.size() && tokens[i + 2].text == "float");
        // In `x * 1 / 2`, the left operand is the whole product, which may be a float.
        if (text != "/" || openBrackets > 0 || tokens[i - 2].text == "*" ||
            tokens[i - 2].text == "/") {
            continue;
        }
        const std::optional<int> dividend = numberIn<int>(tokens[i - 1].text),
                                 divisor = numberIn<int>(tokens[i + 1].text);
        // A float such as 3.14 or 1e-3 is several tokens, whose digits look like an integer.
        const bool endsFloat = tokens[i - 2].text.ends_with('.') ||
                               (tokens[i - 2].spaceBefore.empty() && i > 2 &&
                                tokens[i - 3].text.ends_with('e') && !tokens[i - 3].isWord());
        const bool startsFloat = i + 2 < tokens.size() && tokens[i + 2].text.starts_with('.');
        if (dividend && divisor.value_or(0) > 0 && *dividend % *divisor != 0 && !endsFloat &&
            !startsFloat) {
            literalDivisions_.try_emplace(tokens[i].line, *dividend, *divisor);
        }
    }
}

std::optional<std::pair<int, int>> SourceChecks::literalDivisionOn(int line) const {
    const auto found = literalDivisions_.find(line);
    return found != literalDivisions_.end() ? std::optional(found->second) : std::nullopt;
}

bool SourceChecks::speaksOfLight(int line) const {
    std::string text = lowerCase(lineOf(file_, line));
    std::erase(text, ' ');
    // A line that divides by a length may be normalizing afterwards.
    return text.find("/length(") == std::string::npos && text.find("/dist") == std::string::npos &&
           std::ranges::any_of(std::array{"norm", "light", "dot(n,"}, [&](const char* word) {
               return replaced(text, "normalize", "").find(word) != std::string::npos;
           });
}

}  // namespace raster::trace
