// An SDL2 window that shows a picture, and Dear ImGui's panels over it. On X11 it needs no OpenGL,
// because SDL's software renderer draws both. On Wayland, SDL draws them with OpenGL.
#pragma once

#include <SDL.h>

#include <array>
#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "raster/image.h"

namespace litness {

// Says where the picture lies in the window, and how much it is magnified.
struct Lens {
    int zoom = 1;          // This is always a power of two.
    glm::ivec2 origin{0};  // The position of the picture's top left corner in the window.

    glm::vec2 toWindow(glm::vec2 point) const {
        return glm::vec2(origin) + point * static_cast<float>(zoom);
    }
    glm::ivec2 pixelAt(glm::ivec2 point) const;
    bool showsGrid() const { return zoom >= 8; }
};

// The window is never destroyed, and closes when the program ends. SDL 2.26 sends itself wake-up
// events through a second X connection. If one of them arrives after its window has been destroyed,
// Xlib prints BadWindow and exits with status 1.
//
// All sizes and positions are in the screen's real pixels.
class Window {
public:
    // Throws raster::Error if there is no display.
    Window(raster::Size size, std::optional<float> scale);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    void setTitle(const std::string& title);
    raster::Size size() const;

    // Enlarges the window as far as the screen allows, and returns its new size.
    raster::Size growTo(raster::Size wanted);
    float scale() const { return scale_; }

    // Gives the event to ImGui, and converts its mouse position to pixels. Returns false if the
    // event was meant for a panel, so that nothing else should act on it.
    bool route(SDL_Event& event);

    // ImGui may be called only between these two.
    void startFrame();
    void finishFrame(const raster::Image& picture, const Lens& lens);

    // Makes a texture that ImGui can draw. It is valid until another is made in the same slot.
    enum class Slot : std::uint8_t { Legend, Thumbnails };
    SDL_Texture* textureOf(const raster::Image& image, Slot slot);

private:
    void drawPicture(const raster::Image& picture, const Lens& lens);
    void drawPanels();
    glm::ivec2 inPixels(int x, int y) const;

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* canvas_ = nullptr;
    std::array<SDL_Texture*, 2> slots_{};
    raster::Size canvasSize_;
    float scale_ = 1;
    std::optional<glm::ivec2> pointer_;
    bool isButtonDown_ = false;
};

}  // namespace litness
