// Lays out the inspector's ImGui windows: the notes over the picture, the toolbar, and the panel
// that holds the tabs.
#include <fmt/format.h>

#include "apps/litness/common/legend.h"
#include "apps/litness/viewer/inspector.h"
#include "apps/litness/viewer/widgets.h"

namespace litness {
namespace {

constexpr ImGuiWindowFlags fixedWindow =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

constexpr const char* keyList = R"(Click          a pixel's story
Cursor keys    spin the geometry
Drag, wheel    orbit the camera, zoom
+ -            magnify the pixels; also Ctrl and wheel
Right drag     move the magnifier
I              open or close the panel
, .            step through the shader or the frame
1 2 3 4        CPU, OpenGL, side by side, difference
F              fit the view, from the side and above
N              flat or smooth normals
L              lights in world, model or view space
Space          stop or start the time
P, S           save the picture, or the scene
R              back to the start
H              this list
Escape         quit)";

float barHeight() {
    return ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().ItemSpacing.y;
}

// Shows a box that clicks pass through. `pivot` says which of its corners lies at `place`, and
// `fill` adds its contents.
template <class Fill>
void showBox(const std::string& name, glm::vec2 place, ImVec2 pivot, Fill fill) {
    ImGui::SetNextWindowPos(toIm(place), ImGuiCond_Always, pivot);
    ImGui::Begin(name.c_str(), nullptr,
                 fixedWindow | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    fill();
    ImGui::End();
}

}  // namespace

void Inspector::showNotes() {
    const Picture& picture = painter_.picture();
    const float margin = 8 * window_.scale();
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    for (const Picture::Caption& caption : picture.captions) {
        if (!caption.text.empty() && !showsKeys_) {  // In a small window the two would overlap.
            const float left =
                caption.left == 0 ? 0 : lens().toWindow(glm::vec2(caption.left, 0)).x;
            showBox(fmt::format("caption {}", caption.left > 0), {left + margin, margin}, {0, 0},
                    [&] { ImGui::TextDisabled("%s", caption.text.c_str()); });
        }
    }
    if (picture.legend && !legend_) {
        const raster::Image image = pictureOf(*picture.legend, window_.scale());
        legend_ = {window_.textureOf(image, Window::Slot::Legend), image.size};
    }
    if (legend_) {
        const glm::vec2 corner(margin, margin);
        ImGui::GetBackgroundDrawList()->AddImage(
            legend_->first, toIm(glm::floor(corner)),
            toIm(glm::floor(corner) + glm::vec2(legend_->second.width, legend_->second.height)));
    }
    if (showsKeys_ || picture.isBlank || !error.empty()) {
        showBox("notes", {margin, size.y - barHeight() - margin / 2}, {0, 1}, [&] {
            ImGui::PushTextWrapPos(size.x - panelWidth() - 4 * margin);
            if (showsKeys_) {
                // The text shrinks until it fits, since this box cannot be scrolled.
                const ImVec2 needed = ImGui::CalcTextSize(keyList);
                ImGui::SetWindowFontScale(
                    std::min({1.0f, (size.x - 5 * margin) / needed.x,
                              (size.y - barHeight() - 3 * margin) / needed.y}));
                ImGui::PushTextWrapPos(-1);
                ImGui::TextUnformatted(keyList);
                ImGui::PopTextWrapPos();
                ImGui::SetWindowFontScale(1);
            }
            if (!error.empty()) {
                ImGui::TextColored(ImColor(troubleColor), "%s", error.c_str());
            } else if (picture.isBlank) {
                ImGui::TextColored(
                    ImColor(accentColor),
                    R"(Nothing shows. Click a pixel, or run "litness explain", to see why.)");
            }
            ImGui::PopTextWrapPos();
        });
    }
}

void Inspector::showBar() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, size.y - barHeight()});
    ImGui::SetNextWindowSize({size.x, barHeight()});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImGui::GetStyle().ItemSpacing);
    ImGui::Begin("bar", nullptr, fixedWindow);
    const auto button = [](const char* label, const char* meaning) {
        ImGui::SameLine();
        const bool isPressed = ImGui::Button(label);
        tooltip(meaning);
        return isPressed;
    };
    showViewChooser();
    isPanelOpen_ ^= button("Inspect", "Open or close the panel (I)");
    const bool shrinks = button("−", "Magnify less (-)");
    if (const bool grows = button("+", "Magnify the pixels (+)"); grows || shrinks) {
        magnify(grows ? 1 : -1, focus());
    }
    if (button("Save", "The picture (P), or the scene as it is now (S)")) {
        ImGui::OpenPopup("save");
    }
    if (ImGui::BeginPopup("save")) {
        requests.savePicture |= ImGui::MenuItem("Picture", "P");
        requests.saveScene |= ImGui::MenuItem("Scene file", "S");
        ImGui::EndPopup();
    }
    showsKeys_ ^= button("Keys", "List the keys (H)");
    ImGui::SameLine();
    std::string notes = lens_.zoom > 1 ? fmt::format(" {}× ", lens_.zoom) : "";
    if (showing.primitives && *showing.primitives < painter_.primitiveCount()) {
        notes +=
            fmt::format(" {} of {} triangles ", *showing.primitives, painter_.primitiveCount());
    }
    ImGui::TextDisabled("%s %s", notes.c_str(), status.c_str());
    ImGui::End();
    ImGui::PopStyleVar();
}

void Inspector::showViewChooser() {
    ImGui::SetNextItemWidth(10 * ImGui::GetFontSize());
    const std::string current = showing.view.empty()
                                    ? "picture"
                                    : showing.view.substr(showing.view.starts_with("var:") ? 4 : 0);
    if (!ImGui::BeginCombo("##view", current.c_str(), ImGuiComboFlags_HeightLargest)) {
        return;
    }
    ImGui::SetNextItemWidth(12 * ImGui::GetFontSize());
    if (ImGui::InputTextWithHint("##variable", "a shader's variable", typedVariable_.data(),
                                 typedVariable_.size(), ImGuiInputTextFlags_EnterReturnsTrue)) {
        setView(fmt::format("var:{}", typedVariable_.data()));
        ImGui::CloseCurrentPopup();
    }
    for (const std::string_view name : raster::trace::viewNames) {
        if (ImGui::Selectable(std::string(name).c_str(), name == showing.view)) {
            setView(std::string(name));
        }
    }
    if (ImGui::Selectable("picture", showing.view.empty())) {
        setView("");
    }
    ImGui::EndCombo();
}

void Inspector::fillTab(Tab tab) {
    Selection* chosen = selection();
    if (tab == Tab::Scene && workbench_.captured() != nullptr) {
        drawEditor_.show(workbench_, chosenDraw());
        error = workbench_.takeEditError().value_or(error);
    } else if (tab == Tab::Scene) {
        if (showScenePanel(workbench_, object_, seconds)) {
            requests.setTime = requests.pause = requests.repaint = true;
        }
    } else if (tab == Tab::Frame) {
        requests.repaint |= showFramePanel(painter_, showing, stats_);
    } else if (tab == Tab::Passes) {
        requests.pause = true;
        if (passList_.show(painter_, window_, workbench_.captured(), showing)) {
            requests.repaint = keepsPassList_ = true;
            pinnedDraw_.reset();
            pixel_.reset();
        }
    } else if (chosen == nullptr || (tab == Tab::Shader && chosen->fragment() == nullptr)) {
        quietText("Click a pixel of the picture that something covers.");
    } else if (tab == Tab::Pixel && showPixelPanel(*chosen)) {
        showTab(Tab::Shader);
    } else if (const std::string variable =
                   tab == Tab::Shader ? stepper_.show(*chosen->fragment()) : "";
               !variable.empty()) {
        setView(variable);
    }
    if (chosen != nullptr && chosen->followed) {
        const raster::trace::PixelOrigin origin = *std::exchange(chosen->followed, std::nullopt);
        showing = {.target = {origin.pass, origin.layer}};
        pixel_ = origin.pixel;
        pinnedDraw_.reset();
        requests.repaint = keepsPassList_ = true;
    }
}

void Inspector::showPanel() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({std::floor(size.x - panelWidth()), 0});
    ImGui::SetNextWindowSize({std::ceil(panelWidth()), size.y - barHeight()});
    ImGui::Begin("panel", nullptr, fixedWindow);
    ImGui::BeginTabBar("tabs");
    const bool mustRaise = std::exchange(mustRaiseTab_, false);
    for (const auto& [tab, name] :
         {std::pair(Tab::Pixel, "Pixel"),
          {Tab::Shader, "Shader"},
          {Tab::Scene, workbench_.captured() != nullptr ? "Edit" : "Scene"},
          {Tab::Frame, "Frame"},
          {Tab::Passes, "Passes"}}) {
        if (!ImGui::BeginTabItem(name, nullptr,
                                 mustRaise && tab == tab_ ? ImGuiTabItemFlags_SetSelected : 0)) {
            continue;
        }
        tab_ = mustRaise ? tab_ : tab;
        fillTab(tab);
        ImGui::EndTabItem();
    }
    isPanelOpen_ =
        !ImGui::TabItemButton("×", ImGuiTabItemFlags_Trailing | ImGuiTabItemFlags_NoTooltip);
    ImGui::EndTabBar();
    ImGui::End();
}

}  // namespace litness
