// The Pixel tab, which explains stage by stage how the clicked pixel got its colour.
#include <fmt/format.h>

#include "apps/litness/viewer/panels.h"
#include "apps/litness/viewer/widgets.h"

namespace litness {
namespace {

using namespace raster::trace;

void showFragmentList(Selection& selection) {
    const std::vector<FragmentStory>& fragments = selection.story.fragments;
    const auto count = static_cast<int>(fragments.size());
    ImGui::BeginChild("fragments", {0, static_cast<float>(std::min(count, 6)) *
                                           ImGui::GetTextLineHeightWithSpacing()});
    ImGuiListClipper clipper;
    for (clipper.Begin(count); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const std::string label =
                fmt::format("{}##{}", headlineOf(selection.frameInspector, fragments[i]), i);
            if (ImGui::Selectable(label.c_str(), std::cmp_equal(i, selection.fragmentNumber))) {
                selection.fragmentNumber = i;
            }
        }
    }
    ImGui::EndChild();
}

void showRows(const Section& section) {
    float widest = 0;
    for (const Row& row : section.rows) {
        widest = std::max(widest, ImGui::CalcTextSize(row.label.c_str()).x);
    }
    const float column = ImGui::GetCursorPosX() + widest + ImGui::GetFontSize();
    for (const Row& row : section.rows) {
        if (widest > 0) {
            ImGui::TextDisabled("%s", row.label.c_str());
            ImGui::SameLine(column);
        }
        wrappedText(row.text);
    }
}

}  // namespace

bool showPixelPanel(Selection& selection) {
    const raster::Rgba8 color = selection.story.color;
    const glm::ivec2 pixel =
        flipped(selection.story.pixel, selection.frameInspector.renderPass().size);
    ImGui::ColorButton("##color", ImColor(color.r, color.g, color.b),
                       ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop);
    ImGui::SameLine();
    ImGui::Text("Pixel %d,%d is %s", pixel.x, pixel.y, raster::trace::textOf(color).c_str());
    for (const Finding& finding : selection.findings) {
        wrappedText(finding.text, accentColor);
    }
    for (const PixelOrigin& origin : originsOf(selection.frameInspector, selection.story)) {
        if (ImGui::SmallButton(
                fmt::format("Follow {} to pass {}", origin.how, origin.pass).c_str())) {
            selection.followed = origin;
        }
    }
    if (selection.fragment() == nullptr) {
        return false;
    }
    showFragmentList(selection);
    bool wantsSteps = false;
    ImGui::BeginChild("story");
    for (const Section& section : sectionsOf(selection.frameInspector, selection.story,
                                             *selection.fragment(), Detail::Short)) {
        const bool isShader = section.title.starts_with("Fragment shader");
        const bool startsOpen =
            section.title != "Vertices" && section.title != "Face" && section.title != "Coverage";
        if (ImGui::CollapsingHeader(isShader ? "Fragment shader" : section.title.c_str(),
                                    startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0)) {
            wantsSteps = (isShader && !selection.fragment()->run.steps.empty() &&
                          ImGui::SmallButton("Step through it")) ||
                         wantsSteps;
            showRows(section);
        }
    }
    ImGui::EndChild();
    return wantsSteps;
}

}  // namespace litness
