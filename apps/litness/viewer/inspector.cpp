#include "apps/litness/viewer/inspector.h"

#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "apps/litness/legend.h"
#include "apps/litness/viewer/widgets.h"

namespace litness {
namespace {

constexpr int greatestZoom = 128;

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
N              flat or smooth normals
L              lights in world, model or view space
Space          stop or start the shaders' time
P, S           save the picture, or the scene
R              back to the start
H              this list
Escape         quit)";

float barHeight() {
    return ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().ItemSpacing.y;
}

// A box that takes no clicks. `pivot` says which of its corners lies at `place`.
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

bool Inspector::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_MOUSEMOTION: {
            const glm::ivec2 before = std::exchange(pointer_, {event.motion.x, event.motion.y});
            lens_.origin += (event.motion.state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK)) != 0
                                ? pointer_ - before
                                : glm::ivec2(0);
            // A hand trembles a little even in a click.
            if (pressedAt_ &&
                glm::distance(glm::vec2(pointer_), glm::vec2(*pressedAt_)) > 3 * window_.scale()) {
                pressedAt_.reset();
            }
            return !pressedAt_;
        }
        case SDL_MOUSEBUTTONDOWN:
            pressedAt_ = event.button.button == SDL_BUTTON_LEFT
                             ? std::optional(glm::ivec2(event.button.x, event.button.y))
                             : std::nullopt;
            return true;
        case SDL_MOUSEBUTTONUP:
            if (const std::optional<glm::ivec2> clicked = std::exchange(pressedAt_, std::nullopt)) {
                select(lens().pixelAt(*clicked));
            }
            return true;
        case SDL_MOUSEWHEEL:
            if ((SDL_GetModState() & KMOD_CTRL) == 0 && lens_.zoom == 1) {
                return true;
            }
            magnify(event.wheel.y, pointer_);
            return false;
        case SDL_KEYDOWN:
            return !press(event.key.keysym);
        default:
            return true;
    }
}

bool Inspector::press(const SDL_Keysym& key) {
    switch (key.sym) {
        case SDLK_PLUS:
        case SDLK_EQUALS:
        case SDLK_KP_PLUS:
            magnify(1, focus());
            return true;
        case SDLK_MINUS:
        case SDLK_KP_MINUS:
            magnify(-1, focus());
            return true;
        case SDLK_COMMA:
        case SDLK_PERIOD:
            if (tab_ == Tab::Frame) {
                const std::size_t shown = showing.primitives.value_or(painter_.primitiveCount());
                showing.primitives =
                    key.sym == SDLK_PERIOD ? shown + 1 : std::max<std::size_t>(shown, 1) - 1;
                requests.repaint = true;
            } else {
                stepper_.step += key.sym == SDLK_PERIOD ? 1 : -1;
                showTab(Tab::Shader);
            }
            return true;
        case SDLK_i:
            isPanelOpen_ = !isPanelOpen_;
            return true;
        case SDLK_h:
        case SDLK_F1:
            showsKeys_ = !showsKeys_;
            return true;
        case SDLK_p:
            return requests.savePicture = true;
        case SDLK_s:
            return requests.saveScene = true;
        case SDLK_r:
            lens_ = {};
            showing = {};
            return false;  // The pose goes back too.
        default:
            return false;
    }
}

void Inspector::showTab(Tab tab) {
    tab_ = tab;
    isPanelOpen_ = mustRaiseTab_ = true;
}

void Inspector::select(glm::ivec2 pixel) {
    const raster::Size size = workbench_.scene().size;
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= painter_.picture().image.size.width ||
        pixel.y >= size.height) {
        return;
    }
    pixel_ = {pixel.x % size.width, pixel.y};  // Side by side, both halves ask the CPU.
    selection_.reset();
    requests.pause = true;
    status.clear();
    showTab(isPanelOpen_ ? tab_ : Tab::Pixel);
    if (const Selection* chosen = selection(); chosen != nullptr && chosen->fragment() != nullptr) {
        object_ = static_cast<int>(
            nameOf(chosen->subject, chosen->fragment()->id).object.value_or(object_));
    }
}

Selection* Inspector::selection() {
    const raster::trace::Subject* subject = pixel_ && !selection_ ? painter_.subject() : nullptr;
    if (subject != nullptr && pixel_->x < subject->drawing().size.width &&
        pixel_->y < subject->drawing().size.height) {
        raster::trace::PixelStory story =
            storyOf(*subject, raster::trace::flipped(*pixel_, subject->drawing().size));
        const std::size_t chief =
            story.fragments.empty() ? 0 : story.chief() - story.fragments.data();
        std::vector<raster::trace::Finding> findings =
            raster::trace::Diagnostician(*subject).findingsOf(story);
        selection_.emplace(*subject, std::move(story), std::move(findings), chief);
    }
    return selection_ ? &*selection_ : nullptr;
}

void Inspector::forgetFrame() {
    selection_.reset();
    outlines_.reset();
    legend_.reset();
}

void Inspector::setView(const std::string& name) {
    showing.view = name;
    requests.repaint = true;
    error.clear();
}

float Inspector::panelWidth() const {
    return isPanelOpen_ ? std::min(34 * ImGui::GetFontSize(),
                                   0.6f * static_cast<float>(window_.size().width))
                        : 0;
}

// The picture moves aside for the panel, and keeps its size so that each pixel stays what it was.
Lens Inspector::lens() const {
    const glm::ivec2 spare(window_.size().width - pictureSize().width,
                           window_.size().height - pictureSize().height);
    return {lens_.zoom, lens_.origin + spare / 2 - glm::ivec2(panelWidth() / 2, 0)};
}

raster::Size Inspector::pictureSize() const {
    return grown_ && grown_->second == window_.size() ? grown_->first : window_.size();
}

void Inspector::makeRoomForPanel() {
    const auto em = static_cast<int>(ImGui::GetFontSize());
    if (const raster::Size size = window_.size();
        !grown_ && (size.width < 50 * em || size.height < 32 * em)) {
        grown_ = {size, window_.growTo({std::max(size.width, 24 * em) + 35 * em,
                                        std::max(size.height, 42 * em)})};
        requests.repaint = true;
    }
}

glm::ivec2 Inspector::focus() const {
    return pixel_ ? glm::ivec2(lens().toWindow(glm::vec2(*pixel_) + 0.5f))
                  : glm::ivec2(window_.size().width - static_cast<int>(panelWidth()),
                               window_.size().height) /
                        2;
}

void Inspector::magnify(int steps, glm::ivec2 around) {
    const int zoom = std::clamp(steps > 0   ? lens_.zoom * 2
                                : steps < 0 ? lens_.zoom / 2
                                            : lens_.zoom,
                                1, greatestZoom);
    const glm::ivec2 moved = zoom * lens().pixelAt(around) + zoom / 2;
    lens_ = zoom == 1 ? Lens() : Lens{zoom, around - moved + lens_.origin - lens().origin};
}

void Inspector::show() {
    if (isPanelOpen_) {
        makeRoomForPanel();
    }
    window_.startFrame();
    const Lens used = lens();
    annotate();
    showNotes();
    showBar();
    if (isPanelOpen_) {
        showPanel();
    }
    window_.finishFrame(painter_.picture().image, used);
}

void Inspector::annotate() {
    const raster::trace::Subject* subject =
        lens_.showsGrid() || showing.primitives ? painter_.subject() : nullptr;
    if (subject != nullptr && lens_.showsGrid()) {
        const raster::reference::Scissor region =
            regionSeen(lens(), subject->drawing().size, window_.size());
        if (const glm::ivec4 corners(region.first, region.last);
            !outlines_ || outlines_->first != corners) {
            outlines_ = {corners, outlinesIn(*subject, region)};
        }
        drawGrid(subject->drawing(), outlines_->second, lens(), window_.size());
    }
    if (subject != nullptr && showing.primitives && !subject->drawing().draws.empty()) {
        const std::span<const raster::DrawCall> draws = subject->drawing().draws;
        drawOutline(*subject,
                    {static_cast<std::uint32_t>(draws.size() - 1),
                     static_cast<std::uint32_t>(draws.back().mesh->primitiveCount() - 1)},
                    lens());
    }
    if (const Selection* chosen = isPanelOpen_ ? selection() : nullptr) {
        drawSelection(*chosen, lens());
    }
}

void Inspector::showNotes() {
    const Picture& picture = painter_.picture();
    const float margin = 8 * window_.scale();
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    for (const Picture::Caption& caption : picture.captions) {
        if (!caption.text.empty()) {
            const float left =
                caption.left == 0 ? 0 : lens().toWindow(glm::vec2(caption.left, 0)).x;
            showBox(fmt::format("caption {}", caption.left > 0), {left + margin, margin}, {0, 0},
                    [&] { ImGui::TextDisabled("%s", caption.text.c_str()); });
        }
    }
    if (picture.legend && !legend_) {
        const raster::Image image = pictureOf(*picture.legend, window_.scale());
        legend_ = {window_.textureOf(image), image.size};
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
                ImGui::TextUnformatted(keyList);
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

void Inspector::showPanel() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({std::floor(size.x - panelWidth()), 0});
    ImGui::SetNextWindowSize({std::ceil(panelWidth()), size.y - barHeight()});
    ImGui::Begin("panel", nullptr, fixedWindow);
    ImGui::BeginTabBar("tabs");
    const std::optional<Tab> raised =
        std::exchange(mustRaiseTab_, false) ? std::optional(tab_) : std::nullopt;
    for (const auto& [tab, name] : {std::pair(Tab::Pixel, "Pixel"),
                                    {Tab::Shader, "Shader"},
                                    {Tab::Scene, "Scene"},
                                    {Tab::Frame, "Frame"}}) {
        if (!ImGui::BeginTabItem(name, nullptr,
                                 tab == raised ? ImGuiTabItemFlags_SetSelected : 0)) {
            continue;
        }
        tab_ = raised.value_or(tab);
        Selection* chosen = selection();
        if (tab == Tab::Scene) {
            showScenePanel(workbench_, object_);
        } else if (tab == Tab::Frame) {
            requests.repaint |= showFramePanel(painter_, showing, stats_);
        } else if (chosen == nullptr || (tab == Tab::Shader && chosen->fragment() == nullptr)) {
            quietText("Click a pixel of the picture that something covers.");
        } else if (tab == Tab::Pixel && showPixelPanel(*chosen)) {
            showTab(Tab::Shader);
        } else if (const std::string variable =
                       tab == Tab::Shader ? stepper_.show(*chosen->fragment()) : "";
                   !variable.empty()) {
            setView(variable);
        }
        ImGui::EndTabItem();
    }
    isPanelOpen_ =
        !ImGui::TabItemButton("×", ImGuiTabItemFlags_Trailing | ImGuiTabItemFlags_NoTooltip);
    ImGui::EndTabBar();
    ImGui::End();
}

}  // namespace litness
