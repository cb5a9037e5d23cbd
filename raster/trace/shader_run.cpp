#include "raster/trace/shader_run.h"

#include <fmt/format.h>

#include <cmath>

#include "raster/glsl/front/dialect.h"
#include "raster/text.h"

namespace raster::trace {

const Step* ShaderRun::lastNamed(std::string_view name) const {
    const auto found = std::find_if(steps.rbegin(), steps.rend(),
                                    [&](const Step& step) { return step.name == name; });
    return found != steps.rend() ? &*found : nullptr;
}

std::string textOf(std::span<const double> value, glsl::Type type, int digits) {
    // With few digits, what rounding has left of a zero would only distract.
    double noise = 0;
    for (const double number : value) {
        noise = std::isfinite(number) ? std::max(noise, 1e-7 * std::abs(number)) : noise;
    }
    std::vector<std::string> words;
    for (const double number : value) {
        const bool isLarge = digits > 0 && std::abs(number) >= 1000 && std::abs(number) < 1e9;
        words.push_back(type == glsl::Type::Bool             ? (number != 0 ? "true" : "false")
                        : type == glsl::Type::Int || isLarge ? fmt::format("{:.0f}", number)
                        : std::isnan(number)                 ? "NaN"
                        : number == 0 || (digits > 0 && std::abs(number) < noise) ? "0"
                        : digits == 0 ? fmt::format("{}", static_cast<float>(number))
                                      : fmt::format("{:.{}g}", number, digits));
    }
    return words.size() == 1 ? words[0] : fmt::format("({})", fmt::join(words, ", "));
}

std::string lineOf(const GlslFile& file, int line) {
    std::string_view rest = file.text, text;
    for (int number = 0; number < line; ++number) {
        text = takeUntil(rest, '\n');
    }
    return glsl::asWritten(std::string(trimmed(text)));
}

}  // namespace raster::trace
