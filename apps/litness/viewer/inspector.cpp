#include "apps/litness/viewer/inspector.h"

#include <glm/geometric.hpp>

#include "apps/litness/common/captured_findings.h"
#include "apps/litness/viewer/widgets.h"

namespace litness {
namespace {

constexpr int greatestZoom = 128;

}  // namespace

bool Inspector::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_MOUSEMOTION: {
            const glm::ivec2 before = std::exchange(pointer_, {event.motion.x, event.motion.y});
            lens_.origin += (event.motion.state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK)) != 0
                                ? pointer_ - before
                                : glm::ivec2(0);
            // A hand moves a little even during a click, so a drag starts only after a few pixels.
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
            return false;  // Controls also gets this key, and resets the pose.
        default:
            return false;
    }
}

void Inspector::showTab(Tab tab) {
    tab_ = tab;
    isPanelOpen_ = mustRaiseTab_ = true;
}

void Inspector::select(glm::ivec2 pixel) {
    const raster::Size size =
        showing.target.pass ? painter_.picture().image.size : workbench_.size();
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= painter_.picture().image.size.width ||
        pixel.y >= size.height) {
        return;
    }
    // When two pictures are side by side, a click in either one selects the CPU's pixel.
    pixel_ = {pixel.x % size.width, pixel.y};
    selection_.reset();
    pinnedDraw_.reset();
    requests.pause = true;
    status.clear();
    showTab(isPanelOpen_ && tab_ != Tab::Passes ? tab_ : Tab::Pixel);
    if (const Selection* chosen = selection(); chosen != nullptr && chosen->fragment() != nullptr) {
        object_ = static_cast<int>(
            nameOf(chosen->frameInspector, chosen->fragment()->id).object.value_or(object_));
    }
}

Selection* Inspector::selection() {
    const raster::trace::FrameInspector* frameInspector =
        pixel_ && !selection_ ? painter_.frameInspector() : nullptr;
    if (frameInspector != nullptr && pixel_->x < frameInspector->renderPass().size.width &&
        pixel_->y < frameInspector->renderPass().size.height) {
        raster::trace::PixelStory story = storyOf(
            *frameInspector, raster::trace::flipped(*pixel_, frameInspector->renderPass().size));
        const std::size_t shown =
            story.fragments.empty() ? 0 : story.mainFragment() - story.fragments.data();
        std::vector<raster::trace::Finding> findings =
            findingsOfPixel(*frameInspector, story, workbench_.captured());
        selection_.emplace(*frameInspector, std::move(story), std::move(findings), shown);
    }
    return selection_ ? &*selection_ : nullptr;
}

void Inspector::forgetFrame() {
    selection_.reset();
    outlines_.reset();
    legend_.reset();
    if (!std::exchange(keepsPassList_, false)) {
        passList_ = {};
    }
}

// This is the draw of the clicked pixel, or else the last one that is shown.
raster::DrawPlace Inspector::chosenDraw() {
    const raster::trace::FrameInspector* frameInspector = painter_.frameInspector();
    if (frameInspector == nullptr) {
        return {SIZE_MAX};
    }
    const raster::RenderPass& pass = frameInspector->renderPass();
    if (const Selection* chosen = pinnedDraw_ ? nullptr : selection();
        chosen != nullptr && chosen->fragment() != nullptr) {
        pinnedDraw_ = {pass.number, chosen->fragment()->id.draw};
    }
    return pinnedDraw_.value_or(raster::DrawPlace{pass.number, pass.draws.size() - 1});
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

// The picture is shifted to make room for the panel. It is not resized, because that would change
// the pixel that the user has just clicked.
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
    const raster::trace::FrameInspector* frameInspector =
        lens_.showsGrid() || showing.primitives ? painter_.frameInspector() : nullptr;
    if (frameInspector != nullptr && lens_.showsGrid()) {
        const raster::Scissor region =
            regionSeen(lens(), frameInspector->renderPass().size, window_.size());
        if (const glm::ivec4 corners(region.first, region.last);
            !outlines_ || outlines_->first != corners) {
            outlines_ = {corners, outlinesIn(*frameInspector, region)};
        }
        drawGrid(frameInspector->renderPass(), outlines_->second, lens(), window_.size());
    }
    if (frameInspector != nullptr && showing.primitives &&
        !frameInspector->renderPass().draws.empty()) {
        const std::span<const raster::DrawCall> draws = frameInspector->renderPass().draws;
        drawOutline(*frameInspector,
                    {static_cast<std::uint32_t>(draws.size() - 1),
                     static_cast<std::uint32_t>(draws.back().mesh->primitiveCount() - 1)},
                    lens());
    }
    if (const Selection* chosen = isPanelOpen_ ? selection() : nullptr) {
        drawSelection(*chosen, lens());
    }
}

}  // namespace litness
