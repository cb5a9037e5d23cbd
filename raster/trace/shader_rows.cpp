#include "raster/trace/shader_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace raster::trace {
namespace {

constexpr std::size_t mostShortSteps = 24;

std::vector<const Step*> stepsFor(const ShaderRun& run, Detail detail) {
    std::vector<const Step*> steps(run.steps.size());
    std::ranges::transform(run.steps, steps.begin(), [](const Step& step) { return &step; });
    if (detail == Detail::Complete || steps.empty()) {
        return steps;
    }
    const int outermost = std::ranges::min(steps, {}, &Step::depth)->depth;
    std::set<std::pair<int, std::string_view>> seen;
    std::vector<const Step*> kept;
    for (auto step = steps.rbegin(); step != steps.rend() && kept.size() < mostShortSteps; ++step) {
        const Step::Kind kind = (*step)->kind;
        const bool isTelling = kind == Step::Kind::TextureRead || kind == Step::Kind::Discard ||
                               (kind == Step::Kind::Assignment && (*step)->depth == outermost) ||
                               (kind == Step::Kind::Result && (*step)->depth <= outermost + 1);
        // A returned struct's members would appear twice: as the result, and where they are
        // assigned.
        const bool isRepeated =
            kind == Step::Kind::Result && (*step)->name.find(").") != std::string::npos;
        if (isTelling && !isRepeated &&
            (seen.emplace((*step)->line, (*step)->name).second || !run.isGlsl)) {
            kept.insert(kept.begin(), *step);
        }
    }
    return kept;
}

void addTexture(const TextureRead& read, Detail detail, std::vector<std::string>& lines) {
    const auto text = [&](std::initializer_list<double> numbers) {
        return textOf(numbers, glsl::Type::Float, digitsFor(detail));
    };
    const TextureQuery& query = read.query;
    std::set<int> levels;
    std::ranges::transform(read.texels, std::inserter(levels, levels.end()), &WeightedTexel::level);
    lines.push_back(fmt::format(
        "  at {}{}{} of {}×{}; level of detail {}, so from level {}", text({query.u, query.v}),
        read.layerCount > 1 ? ", layer " + text({query.layer}) + "," : "",
        read.isShadow ? ", depth " + text({query.depth}) + "," : "", read.size.width,
        read.size.height, text({query.levelOfDetail}), fmt::join(levels, " and ")));
    for (const WeightedTexel& texel :
         detail == Detail::Complete ? read.texels : std::vector<WeightedTexel>()) {
        const glm::vec4& value = texel.value;
        const glm::ivec4 bits = glm::floatBitsToInt(value);
        lines.push_back(fmt::format(
            "  {:.3f} × texel ({}, {}){} of level {}: {}", texel.weight, texel.x, texel.y,
            read.layerCount > 1 ? fmt::format(" in layer {}", texel.layer) : "", texel.level,
            read.isShadow ? (value.r > 0 ? "lit" : "in shadow")
            : query.call.readsIntegers
                ? fmt::format("({}, {}, {}, {})", bits.r, bits.g, bits.b, bits.a)
                : fmt::format("({:.3f}, {:.3f}, {:.3f}, {:.3f})", value.r, value.g, value.b,
                              value.a)));
    }
}

// `indent` is given if the values appear under a line of source.
void addValues(const Step& step, const std::optional<std::string>& indent, Detail detail,
               std::vector<Row>& rows) {
    const std::string owner = step.kind == Step::Kind::Argument ? step.function + "'s " : "";
    for (const std::string& line : linesOf(step, detail)) {
        rows.push_back(
            {"", fmt::format("{}{}{}",
                             indent ? *indent + (line.starts_with(' ') ? "    " : "  → ") : "",
                             owner, line)});
    }
}

}  // namespace

std::vector<std::string> linesOf(const Step& step, Detail detail) {
    if (step.kind == Step::Kind::Discard) {
        return {"the fragment is discarded"};
    }
    std::vector<std::string> lines{fmt::format("{}{} = {}",
                                               step.kind == Step::Kind::Uniform ? "uniform "
                                               : step.kind == Step::Kind::Input ? "in "
                                                                                : "",
                                               step.name,
                                               textOf(step.value, step.type, digitsFor(detail)))};
    if (step.texture) {
        addTexture(*step.texture, detail, lines);
    }
    return lines;
}

std::vector<Row> rowsOf(const ShaderRun& run, Detail detail) {
    const std::vector<const Step*> steps = stepsFor(run, detail);
    std::map<int, std::string> sourceLines;
    std::vector<Row> rows;
    int lastLine = 0;
    for (const Step* step : steps) {
        // An argument is shown at the line of its call, and so at the caller's indentation.
        const bool isArgument = step->kind == Step::Kind::Argument;
        const std::string indent(
            detail == Detail::Complete ? 2 * std::max(step->depth - (isArgument ? 1 : 0), 0) : 0,
            ' ');
        if (run.isGlsl && std::exchange(lastLine, step->line) != step->line) {
            std::string& source = sourceLines[step->line];
            source = source.empty() ? lineOf(*run.file, step->line) : source;
            rows.push_back({glsl::lineLabelOf(*run.file, step->line), indent + source});
        }
        addValues(*step, run.isGlsl ? indent : std::optional<std::string>(), detail, rows);
    }
    if (run.stepsLeftOut > 0) {
        rows.push_back({"", fmt::format("and it went on for {} more steps, which were not kept",
                                        run.stepsLeftOut)});
    }
    if (run.problem) {
        rows.push_back(
            {"problem", fmt::format("{}: {}", glsl::lineLabelOf(*run.file, run.problem->line),
                                    run.problem->text)});
    }
    return rows;
}

}  // namespace raster::trace
