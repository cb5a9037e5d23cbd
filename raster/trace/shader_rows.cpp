#include "raster/trace/shader_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace raster::trace {
namespace {

constexpr std::size_t mostShortSteps = 30, fewestShortSteps = 8, longestSourceShown = 100;

struct ShownStep {
    const Step* step;
    int times = 1;  // how often its line gave its variable a value
};

// A Shadertoy's own code starts one call deep, under a main() that only initializes its globals.
int outermostDepthOf(const ShaderRun& run) {
    const bool isWrapped =
        run.steps.back().depth > 0 && std::ranges::any_of(run.steps, [](const Step& step) {
            return step.depth == 1 &&
                   (step.function == "mainImage" || step.function == "mainCubemap");
        });
    return isWrapped ? 1 : std::ranges::min(run.steps, {}, &Step::depth).depth;
}

// Returns the steps down to a depth of calls, with each line of a loop only for its last time.
std::vector<ShownStep> foldedSteps(const ShaderRun& run, int deepest) {
    std::map<std::pair<int, std::string_view>, std::size_t> seen;
    std::vector<ShownStep> kept;
    for (auto step = run.steps.rbegin(); step != run.steps.rend(); ++step) {
        const Step::Kind kind = step->kind;
        const bool isTelling = kind == Step::Kind::TextureRead || kind == Step::Kind::Discard ||
                               (kind == Step::Kind::Assignment && step->depth <= deepest) ||
                               (kind == Step::Kind::Result && step->depth <= deepest + 1);
        // A returned struct's members would appear twice: as the result, and where they are
        // assigned.
        if (!isTelling ||
            (kind == Step::Kind::Result && step->name.find(").") != std::string::npos)) {
            continue;
        }
        if (const auto [entry, isNew] = seen.try_emplace({step->line, step->name}, kept.size());
            isNew || !run.isGlsl) {
            kept.push_back({&*step});
        } else {
            ++kept[entry->second].times;
        }
    }
    std::ranges::reverse(kept);
    return kept;
}

// If the outermost function only passes on what another has computed, that one is shown too.
std::vector<ShownStep> stepsFor(const ShaderRun& run, Detail detail) {
    std::vector<ShownStep> steps;
    if (detail == Detail::Complete || run.steps.empty()) {
        std::ranges::transform(run.steps, std::back_inserter(steps),
                               [](const Step& step) { return ShownStep{&step}; });
        return steps;
    }
    const int outermost = outermostDepthOf(run);
    for (int deepest = outermost; deepest < outermost + 3 && steps.size() < fewestShortSteps;
         ++deepest) {
        steps = foldedSteps(run, deepest);
    }
    return steps;
}

void addTexture(const TextureRead& read, Detail detail, std::vector<std::string>& lines) {
    const auto text = [&](std::initializer_list<double> numbers) {
        return textOf(numbers, glsl::Type::Float, digitsFor(detail));
    };
    const TextureQuery& query = read.query;
    std::set<int> levels;
    std::ranges::transform(read.texels, std::inserter(levels, levels.end()), &WeightedTexel::level);
    const std::string source =
        read.fetchesOutside()
            ? "it has no such texel, so the result is undefined, and Litness gives 0"
            : fmt::format("level of detail {}, so from level {}", text({query.levelOfDetail}),
                          fmt::join(levels, " and "));
    lines.push_back(fmt::format("  at {}{}{} of {}×{}; {}", text({query.u, query.v}),
                                read.layerCount > 1 ? ", layer " + text({query.layer}) + "," : "",
                                read.isShadow ? ", depth " + text({query.depth}) + "," : "",
                                read.size.width, read.size.height, source));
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

namespace {

void addProblemRows(const ShaderRun& run, Detail detail, std::vector<Row>& rows) {
    const std::size_t most = detail == Detail::Short ? 2 : run.problems.size();
    for (const Problem& problem :
         std::span(run.problems).first(std::min(run.problems.size(), most))) {
        rows.push_back(
            {problem.weight == Problem::Weight::Harmless ? "harmless" : "problem",
             fmt::format("{}: {}", glsl::lineLabelOf(*run.file, problem.line), problem.text)});
    }
}

}  // namespace

std::vector<Row> rowsOf(const ShaderRun& run, Detail detail) {
    const std::vector<ShownStep> all = stepsFor(run, detail);
    const auto steps = std::span(all).last(
        detail == Detail::Short ? std::min(all.size(), mostShortSteps) : all.size());
    std::map<int, std::string> sourceLines;
    std::vector<Row> rows;
    if (steps.size() < all.size()) {
        rows.push_back({"", fmt::format("{} earlier values are left out; --verbose shows them",
                                        all.size() - steps.size())});
    }
    int lastLine = 0;
    for (const auto& [step, times] : steps) {
        // An argument is shown at the line of its call, and so at the caller's indentation.
        const bool isArgument = step->kind == Step::Kind::Argument;
        const std::string indent(
            detail == Detail::Complete ? 2 * std::max(step->depth - (isArgument ? 1 : 0), 0) : 0,
            ' ');
        if (run.isGlsl && std::exchange(lastLine, step->line) != step->line) {
            std::string& source = sourceLines[step->line];
            source = source.empty() ? lineOf(*run.file, step->line) : source;
            const bool isCut = detail == Detail::Short && source.size() > longestSourceShown;
            rows.push_back(
                {glsl::lineLabelOf(*run.file, step->line),
                 indent + (isCut ? source.substr(0, source.rfind(' ', longestSourceShown)) + " …"
                                 : source)});
        }
        const std::size_t firstValue = rows.size();
        addValues(*step, run.isGlsl ? indent : std::optional<std::string>(), detail, rows);
        rows[firstValue].text += times > 1 ? fmt::format(", the last of {} times", times) : "";
    }
    if (run.stepsLeftOut > 0) {
        rows.push_back({"", fmt::format("and it went on for {} more steps, which were not kept",
                                        run.stepsLeftOut)});
    }
    addProblemRows(run, detail, rows);
    return rows;
}

}  // namespace raster::trace
