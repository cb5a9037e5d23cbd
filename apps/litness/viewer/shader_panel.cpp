// The tab that steps forward and back through a shader's recorded run.
#include <fmt/format.h>

#include "apps/litness/viewer/panels.h"
#include "apps/litness/viewer/widgets.h"
#include "raster/base/text.h"
#include "raster/glsl/front/dialect.h"
#include "raster/trace/shader_rows.h"
#include "raster/trace/stepping.h"

namespace litness {
namespace {

using namespace raster::trace;

// Holds the step that last assigned each variable, in the order of their first assignments.
using Scope = std::vector<const Step*>;

// Replays the steps, and returns the variables that then exist. The first scope holds the shader's
// inputs and uniforms. Each further one belongs to a function call that has not returned.
std::vector<Scope> scopesAfter(std::span<const Step> steps) {
    std::vector<Scope> scopes(1);
    const Step* last = nullptr;
    for (const Step& step : steps) {
        scopes.resize(step.depth + 2);
        const bool goesOnWithArguments =
            last != nullptr && last->kind == Step::Kind::Argument && last->depth == step.depth;
        if (!scopes.back().empty() &&
            (scopes.back()[0]->function != step.function ||
             (step.kind == Step::Kind::Argument && !goesOnWithArguments))) {
            scopes.back().clear();
        }
        last = &step;
        Scope& scope = step.isGiven() ? scopes.front() : scopes.back();
        if (step.kind <= Step::Kind::Argument) {
            const auto found = std::ranges::find(scope, step.name, &Step::name);
            (found != scope.end() ? *found : scope.emplace_back()) = &step;
        }
    }
    return scopes;
}

void showButtons(const ShaderRun& run, int& step) {
    const int last = static_cast<int>(run.steps.size()) - 1;
    step = std::clamp(step, 0, last);
    const auto button = [](const char* label, const char* meaning) {
        const bool isPressed = ImGui::Button(label);
        tooltip(meaning);
        ImGui::SameLine();
        return isPressed;
    };
    step = button("Back", "One step back (,)") ? std::max(step - 1, 0) : step;
    step = button("Next", "One step on (.)") ? std::min(step + 1, last) : step;
    step =
        button("Over", "To the next step outside any call from here") ? stepOver(run, step) : step;
    step =
        button("Out", "Out of this loop, or else out of this function") ? stepOut(run, step) : step;
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##step", &step, 0, last, fmt::format("step %d of {}", last).c_str());
    step = std::clamp(step, 0, last);

    const std::vector<int> repeats = repeatsOf(run, step);
    const auto count = static_cast<int>(repeats.size());
    int iteration = static_cast<int>(std::ranges::find(repeats, step) - repeats.begin()) + 1;
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##iteration", &iteration, 1, count,
                     fmt::format("time %d of {} that this runs", count).c_str(),
                     ImGuiSliderFlags_AlwaysClamp);
    tooltip("Drag to choose an iteration, or Ctrl-click to type its number");
    step = repeats[iteration - 1];
}

// Returns the line that the user has clicked, or 0.
int showSource(const ShaderRun& run, int line, bool scrolls) {
    int clicked = 0;
    std::vector<std::string_view> lines;
    for (std::string_view rest = run.file->text; !rest.empty();) {
        lines.push_back(raster::takeUntil(rest, '\n'));
    }
    const float lineHeight = ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("source", {0, ImGui::GetContentRegionAvail().y * 0.5f}, true,
                      ImGuiWindowFlags_HorizontalScrollbar);
    if (scrolls) {
        ImGui::SetScrollY(static_cast<float>(line) * lineHeight - ImGui::GetWindowHeight() / 2);
    }
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(lines.size()), lineHeight); clipper.Step();) {
        for (int number = clipper.DisplayStart + 1; number <= clipper.DisplayEnd; ++number) {
            const ImU32 color = number == line ? accentColor
                                : run.problem() != nullptr && number == run.problem()->line
                                    ? troubleColor
                                    : ImGui::GetColorU32(ImGuiCol_Text);
            ImGui::TextDisabled("%3d%s", raster::glsl::placeOf(*run.file, number).line,
                                number == line ? "→" : " ");
            ImGui::SameLine();
            ImGui::TextColored(ImColor(color), "%s",
                               raster::glsl::asWritten(std::string(lines[number - 1])).c_str());
            clicked = ImGui::IsItemClicked() ? number : clicked;
        }
    }
    ImGui::EndChild();
    return clicked;
}

// Returns the variable that was clicked, if any.
std::string showScope(const Scope& scope, bool isClickable) {
    std::string clicked;
    for (const Step* step : scope) {
        ImGui::PushID(step);
        if (ImGui::Selectable(fmt::format("{} = {}", step->name,
                                          raster::trace::textOf(step->value, step->type, 5))
                                  .c_str()) &&
            isClickable) {
            clicked = !step->function.empty() ? fmt::format("var:{}:{}", step->name, step->line)
                                              : "var:" + step->name;
        }
        if (isClickable) {
            tooltip("Click to see it over the whole frame");
        }
        ImGui::PopID();
    }
    return clicked;
}

}  // namespace

std::string Stepper::show(const FragmentStory& fragment) {
    constexpr std::array<std::string_view, 4> runNames{"the fragment", "vertex 0", "vertex 1",
                                                       "vertex 2"};
    run = fragment.vertexRuns.empty() ? 0 : run;
    ImGui::SetNextItemWidth(9 * ImGui::GetFontSize());
    step =
        choice("##run", run, std::span(runNames).first(1 + fragment.vertexRuns.size())) ? 0 : step;
    const ShaderRun& chosen = run == 0 ? fragment.run : fragment.vertexRuns[run - 1];
    if (chosen.steps.empty()) {
        quietText(
            "No shader ran for this fragment: it was culled, or failed the depth test first.");
        return "";
    }
    ImGui::SameLine();
    const int line = chosen.steps[std::min<std::size_t>(step, chosen.steps.size() - 1)].line;
    quietText(
        std::filesystem::path(raster::glsl::placeOf(*chosen.file, line).file).filename().string());
    showButtons(chosen, step);
    const Step& now = chosen.steps[step];
    quietText("Click a line to run to it.");
    const int clickedLine = showSource(
        chosen, now.line, std::exchange(shownLine, now.line) != now.line && now.line > 0);

    ImGui::BeginChild("values");
    quietText(lineOf(*chosen.file, now.line));
    wrappedText(fmt::to_string(fmt::join(linesOf(now, Detail::Complete), "\n")), accentColor);
    if (const Problem* problem = chosen.problem()) {
        wrappedText(fmt::format("{}: {}", raster::glsl::lineLabelOf(*chosen.file, problem->line),
                                problem->text),
                    troubleColor);
    }
    const std::vector<Scope> scopes = scopesAfter(std::span(chosen.steps).first(step + 1));
    std::string clicked;
    for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
        if (!scope->empty()) {
            ImGui::Separator();
            quietText(&*scope == scopes.data()        ? "Inputs and uniforms"
                      : (*scope)[0]->function.empty() ? "Variables"
                                                      : "In " + (*scope)[0]->function + "()");
            clicked += showScope(*scope, run == 0);
        }
    }
    ImGui::EndChild();
    step = clickedLine > 0 ? runToLine(chosen, step, clickedLine) : step;
    return clicked;
}

}  // namespace litness
