#include "apps/litness/viewer/window.h"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <utility>

#include "apps/litness/common/font.h"
#include "apps/litness/viewer/widgets.h"
#include "raster/error.h"

// Dear ImGui renamed its SDL back end between Debian 12's version, 1.86, and Debian 13's, 1.90.
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace litness {
namespace {

[[noreturn]] void cannotOpen(const std::string& cause) {
    SDL_Quit();
    throw raster::Error(fmt::format(
        "cannot open a window: {}; run on a desktop, or use \"litness render INPUT -o OUT.png\"",
        cause));
}

void checkDrawing(int status) {
    if (status != 0) {
        throw raster::Error(fmt::format("cannot draw in the window: {}", SDL_GetError()));
    }
}

SDL_Texture* textureFrom(SDL_Renderer* renderer, const void* pixels, raster::Size size) {
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, size.width, size.height);
    checkDrawing(SDL_UpdateTexture(texture, nullptr, pixels, 4 * size.width));
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

// Dear ImGui 1.87 changed how it takes input: it has a queue of events, where it had plain fields.
#if IMGUI_VERSION_NUM >= 18700
void connectImGui(SDL_Window* window, SDL_Renderer* renderer) {
    ImGui_ImplSDL2_InitForSDLRenderer(window, renderer);
    // The viewer already gives each press a frame of its own, so ImGui need not hold events back.
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}

void setImGuiMouse(ImVec2 position, bool isButtonDown) {
    ImGui::GetIO().AddMousePosEvent(position.x, position.y);
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, isButtonDown);
}
#else
void connectImGui(SDL_Window* window, SDL_Renderer* /*renderer*/) {
    ImGui_ImplSDL2_InitForSDLRenderer(window);
}

void setImGuiMouse(ImVec2 position, bool isButtonDown) {
    ImGui::GetIO().MousePos = position;
    ImGui::GetIO().MouseDown[ImGuiMouseButton_Left] = isButtonDown;
}
#endif

void styleFor(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, 4};
    style.ItemSpacing = {8, 5};
    style.WindowBorderSize = style.TabRounding = style.ScrollbarRounding = 0;
    style.WindowMinSize = {1, 1};
    style.AntiAliasedLinesUseTex = style.AntiAliasedFill = false;
    style.ScaleAllSizes(scale);
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImColor(color);
        }
    };
    paint(IM_COL32(28, 31, 38, 255), {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
    paint(IM_COL32(48, 54, 66, 255),
          {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Tab});
    paint(IM_COL32(64, 74, 92, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered,
                                      ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint(IM_COL32(52, 96, 160, 255), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive,
                                       ImGuiCol_HeaderActive, ImGuiCol_TabActive});
    paint(IM_COL32(232, 234, 238, 255), {ImGuiCol_Text});
    paint(IM_COL32(150, 158, 172, 255), {ImGuiCol_TextDisabled});
}

}  // namespace

glm::ivec2 Lens::pixelAt(glm::ivec2 point) const {
    return glm::floor(glm::dvec2(point - origin) / static_cast<double>(zoom));
}

Window::Window(raster::Size size, std::optional<float> scale) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        cannotOpen(SDL_GetError());
    }
    // With no display, SDL falls back on a driver that shows nothing. The program would seem to
    // hang, because nobody could see the window or close it.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" || driver == "dummy") {
        cannotOpen("there is no display");
    }
    // On X11, SDL must keep away from OpenGL. It would make a GLX context current, and EGL would
    // then refuse to switch to the twin's context. On Wayland, SDL 2 can show a window only through
    // OpenGL. There it uses EGL as the twin does, so the two contexts can take turns.
    const bool needsOpenGl = driver == "wayland";
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    // We look for the driver first, because SDL crashes if it misses it while making the renderer.
    if (needsOpenGl && SDL_GL_LoadLibrary(nullptr) != 0) {
        cannotOpen(fmt::format("Wayland needs an OpenGL driver, and none is installed ({})",
                               SDL_GetError()));
    }
    window_ = SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                               size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window_ != nullptr) {
        renderer_ = SDL_CreateRenderer(
            window_, -1, needsOpenGl ? SDL_RENDERER_ACCELERATED : SDL_RENDERER_SOFTWARE);
    }
    if (renderer_ == nullptr) {
        cannotOpen(SDL_GetError());
    }
    // The panels are scaled up on a dense screen. Wayland measures windows in points, each of which
    // may be several pixels wide. X11 has only pixels, so there we go by the dots per inch.
    float dotsPerInch = 0;
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window_), nullptr, &dotsPerInch, nullptr);
    const float density =
        driver == "x11" ? dotsPerInch / 96 : static_cast<float>(inPixels(100, 0).x) / 100;
    scale_ = scale.value_or(std::clamp(std::floor(4 * density + 0.1f) / 4, 1.0f, 4.0f));

    ImGui::CreateContext();
    connectImGui(window_, renderer_);
    styleFor(scale_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    addFont(*io.Fonts, scale_);
    unsigned char* glyphs = nullptr;
    raster::Size atlas;
    io.Fonts->GetTexDataAsRGBA32(&glyphs, &atlas.width, &atlas.height);
    io.Fonts->SetTexID(textureFrom(renderer_, glyphs, atlas));
}

void Window::setTitle(const std::string& title) {
    SDL_SetWindowTitle(window_, title.c_str());
}

raster::Size Window::size() const {
    raster::Size size;
    SDL_GetRendererOutputSize(renderer_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

raster::Size Window::growTo(raster::Size wanted) {
    SDL_Rect screen{};
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window_), &screen) != 0) {
        return size();
    }
    const glm::ivec2 density = glm::max(inPixels(100, 100), 1), now(size().width, size().height);
    const glm::ivec2 points = glm::max(
        glm::min(glm::ivec2(wanted.width, wanted.height) * 100 / density, {screen.w, screen.h}),
        now * 100 / density);
    glm::ivec2 corner;
    SDL_GetWindowPosition(window_, &corner.x, &corner.y);
    corner =
        glm::max(glm::min(corner, glm::ivec2(screen.x + screen.w, screen.y + screen.h) - points),
                 {screen.x, screen.y});
    SDL_SetWindowPosition(window_, corner.x, corner.y);
    SDL_SetWindowSize(window_, points.x, points.y);
    return size();
}

glm::ivec2 Window::inPixels(int x, int y) const {
    int points = 1;
    SDL_GetWindowSize(window_, &points, nullptr);
    return glm::ivec2(x, y) * size().width / std::max(points, 1);
}

bool Window::route(SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    const ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
        case SDL_MOUSEMOTION:
            pointer_ = inPixels(event.motion.x, event.motion.y);
            event.motion.x = pointer_->x;
            event.motion.y = pointer_->y;
            return !io.WantCaptureMouse;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            pointer_ = inPixels(event.button.x, event.button.y);
            event.button.x = pointer_->x;
            event.button.y = pointer_->y;
            isButtonDown_ = event.button.button == SDL_BUTTON_LEFT
                                ? event.button.state == SDL_PRESSED
                                : isButtonDown_;
            return !io.WantCaptureMouse;
        case SDL_MOUSEWHEEL:
            return !io.WantCaptureMouse;
        case SDL_KEYDOWN:
            return !io.WantTextInput;
        default:
            return true;
    }
}

void Window::startFrame() {
    ImGui_ImplSDL2_NewFrame();
    // The back end reports where the pointer is now. After a slow frame that may no longer be where
    // the user clicked, so we report the position from the last event instead.
    setImGuiMouse(pointer_ ? toIm(*pointer_) : ImVec2(-FLT_MAX, -FLT_MAX), isButtonDown_);
    ImGui::GetIO().DisplaySize = toIm({size().width, size().height});
    ImGui::NewFrame();
}

void Window::finishFrame(const raster::Image& picture, const Lens& lens) {
    ImGui::Render();
    drawPicture(picture, lens);
    drawPanels();
    SDL_RenderPresent(renderer_);
}

SDL_Texture* Window::textureOf(const raster::Image& image, Slot slot) {
    SDL_Texture*& texture = slots_[static_cast<int>(slot)];
    if (texture != nullptr) {
        SDL_DestroyTexture(std::exchange(texture, nullptr));
    }
    return texture = textureFrom(renderer_, image.pixels.data(), image.size);
}

void Window::drawPicture(const raster::Image& picture, const Lens& lens) {
    const auto [width, height] = size();
    if (std::exchange(canvasSize_, size()) != size()) {
        if (canvas_ != nullptr) {
            SDL_DestroyTexture(canvas_);
        }
        canvas_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                    width, height);
    }
    void* pixels = nullptr;
    int pitch = 0;
    checkDrawing(SDL_LockTexture(canvas_, nullptr, &pixels, &pitch));
    constexpr std::uint32_t beyond = 0x14161a;
    const glm::ivec2 first = glm::clamp(lens.origin, {0, 0}, {width, height});
    const glm::ivec2 end =
        glm::min(lens.origin + glm::ivec2(picture.size.width, picture.size.height) * lens.zoom,
                 {width, height});
    const int zoomBits = std::countr_zero(static_cast<unsigned>(lens.zoom));
    for (int y = 0; y < height; ++y) {
        auto* row = reinterpret_cast<std::uint32_t*>(static_cast<char*>(pixels) +
                                                     std::ptrdiff_t{y} * pitch);
        std::fill_n(row, width, beyond);
        const raster::Rgba8* from =
            y >= first.y && y < end.y ? &picture.at(0, (y - lens.origin.y) >> zoomBits) : nullptr;
        for (int x = first.x; from != nullptr && x < end.x; ++x) {
            const raster::Rgba8 color = from[(x - lens.origin.x) >> zoomBits];
            row[x] = color.r << 16 | color.g << 8 | color.b;
        }
    }
    SDL_UnlockTexture(canvas_);
    SDL_RenderSetClipRect(renderer_, nullptr);
    SDL_RenderCopy(renderer_, canvas_, nullptr, nullptr);
}

// Draws ImGui's triangles. Debian 12's Dear ImGui lacks the back end that would do this for us.
void Window::drawPanels() {
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList* list = data.CmdLists[i];
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const glm::ivec4 corners(command.ClipRect.x, command.ClipRect.y, command.ClipRect.z,
                                     command.ClipRect.w);
            const SDL_Rect clip{corners.x, corners.y, corners.z - corners.x, corners.w - corners.y};
            const ImDrawVert* vertices = list->VtxBuffer.Data + command.VtxOffset;
            if (clip.w > 0 && clip.h > 0 && command.ElemCount > 0) {
                SDL_RenderSetClipRect(renderer_, &clip);
                SDL_RenderGeometryRaw(renderer_, static_cast<SDL_Texture*>(command.GetTexID()),
                                      &vertices->pos.x, sizeof *vertices,
                                      reinterpret_cast<const SDL_Color*>(&vertices->col),
                                      sizeof *vertices, &vertices->uv.x, sizeof *vertices,
                                      list->VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                                      list->IdxBuffer.Data + command.IdxOffset,
                                      static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
            }
        }
    }
}

}  // namespace litness
