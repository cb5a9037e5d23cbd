#include "raster/trace/stepping.h"

#include <algorithm>

namespace raster::trace {
namespace {

template <class Test>
int nextWhere(const ShaderRun& run, int from, Test test) {
    const auto found = std::find_if(run.steps.begin() + from + 1, run.steps.end(), test);
    return static_cast<int>(std::min(found, run.steps.end() - 1) - run.steps.begin());
}

// Returns the first and the last line of the innermost loop that holds a line. A loop ends at the
// first semicolon or closing brace that is outside all of its brackets.
std::optional<std::pair<int, int>> loopAround(const GlslFile& file, int line) {
    const glsl::Tokens tokens = glsl::tokensOfGenerated(file.text);
    std::optional<std::pair<int, int>> innermost;
    for (auto start = tokens.begin(); start != tokens.end() && start->line <= line; ++start) {
        if (start->text != "for" && start->text != "while" && start->text != "do") {
            continue;
        }
        int depth = 0;
        const auto end = std::find_if(start, tokens.end() - 1, [&](const glsl::Token& token) {
            depth += token.text == "(" || token.text == "{"   ? 1
                     : token.text == ")" || token.text == "}" ? -1
                                                              : 0;
            return depth == 0 && (token.text == ";" || (token.text == "}" && start->text != "do"));
        });
        const bool endsDo = start->text == "while" && end->text == ";" && end[-1].text == ")" &&
                            start[-1].text == "}";
        if (end->line >= line && !endsDo) {
            innermost = {start->line, end->line};
        }
    }
    return innermost;
}

}  // namespace

int stepOver(const ShaderRun& run, int from) {
    return nextWhere(run, from,
                     [&](const Step& step) { return step.depth <= run.steps[from].depth; });
}

int stepOut(const ShaderRun& run, int from) {
    const Step& now = run.steps[from];
    const std::optional<std::pair<int, int>> loop = loopAround(*run.file, now.line);
    return nextWhere(run, from, [&](const Step& step) {
        return step.depth < now.depth || (loop && step.depth == now.depth &&
                                          (step.line < loop->first || step.line > loop->second));
    });
}

int runToLine(const ShaderRun& run, int from, int line) {
    const auto count = static_cast<int>(run.steps.size());
    for (int ahead = 1; ahead <= count; ++ahead) {
        const int next = (from + ahead) % count;
        if (run.steps[next].line == line && (next == 0 || run.steps[next - 1].line != line)) {
            return next;
        }
    }
    return from;
}

std::vector<int> repeatsOf(const ShaderRun& run, int step) {
    std::vector<int> repeats;
    const Step& now = run.steps[step];
    for (int i = 0; i < std::ssize(run.steps); ++i) {
        if (const Step& other = run.steps[i];
            other.line == now.line && other.kind == now.kind && other.name == now.name) {
            repeats.push_back(i);
        }
    }
    return repeats;
}

}  // namespace raster::trace
