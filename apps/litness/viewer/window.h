// An SDL2 window that shows images and text, by writing into its framebuffer. It uses no OpenGL.
#pragma once

#include <SDL_video.h>

#include <string>
#include <vector>

#include "apps/litness/viewer/font.h"
#include "raster/image.h"

namespace litness {

// It stays open until the program ends. SDL 2.26 wakes a window through a second X connection, so
// destroying it just after an event can make Xlib print BadWindow and exit with status 1.
class Window {
public:
    // Throws raster::Error if there is no display.
    Window(const std::string& title, raster::Size size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    // Starts a new picture, all black, and returns its size.
    raster::Size clear();

    int height() const { return framebuffer_->h; }

    void draw(const raster::Image& image, int left);

    // On a dark panel. A negative `top` counts from the bottom.
    void write(const std::vector<std::string>& lines, int left, int top);

    void present();

private:
    SDL_Window* window_ = nullptr;
    SDL_Surface* framebuffer_ = nullptr;  // the window's own; a resize replaces it
    Font font_;
};

}  // namespace litness
