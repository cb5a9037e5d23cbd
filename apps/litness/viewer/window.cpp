#include "apps/litness/viewer/window.h"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "raster/error.h"

namespace litness {
namespace {

[[noreturn]] void cannotOpen(const std::string& cause) {
    SDL_Quit();
    throw raster::Error(fmt::format(
        "cannot open a window: {}; run on a desktop, or use \"litness render INPUT -o OUT.png\"",
        cause));
}

}  // namespace

Window::Window(const std::string& title, raster::Size size) {
    // Otherwise SDL draws the framebuffer through a GL context of its own, and once that is
    // current EGL refuses ours.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        cannotOpen(SDL_GetError());
    }
    // With no display SDL takes a driver that shows nothing, and nobody could press Escape.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" || driver == "dummy") {
        cannotOpen("there is no display");
    }
    window_ = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                               size.width, size.height, SDL_WINDOW_RESIZABLE);
    if (window_ == nullptr) {
        cannotOpen(SDL_GetError());
    }
}

raster::Size Window::clear() {
    framebuffer_ = SDL_GetWindowSurface(window_);
    if (framebuffer_ == nullptr) {
        throw raster::Error(fmt::format("cannot draw in the window: {}", SDL_GetError()));
    }
    SDL_FillRect(framebuffer_, nullptr, 0);
    return {framebuffer_->w, framebuffer_->h};
}

void Window::draw(const raster::Image& image, int left) {
    if (left >= framebuffer_->w) {
        return;
    }
    const auto [width, height] = image.size;
    const std::ptrdiff_t offset = std::ptrdiff_t{left} * framebuffer_->format->BytesPerPixel;
    SDL_ConvertPixels(std::min(width, framebuffer_->w - left), std::min(height, framebuffer_->h),
                      SDL_PIXELFORMAT_RGBA32, image.pixels.data(), width * 4,
                      framebuffer_->format->format,
                      static_cast<char*>(framebuffer_->pixels) + offset, framebuffer_->pitch);
}

void Window::write(const std::vector<std::string>& lines, int left, int top) {
    constexpr int padding = 6;
    std::size_t longest = 0;
    for (const std::string& line : lines) {
        longest = std::max(longest, line.size());
    }
    SDL_Rect panel{left, top, static_cast<int>(longest) * Font::advance + 2 * padding,
                   static_cast<int>(lines.size()) * Font::lineHeight + 2 * padding};
    if (top < 0) {
        panel.y = framebuffer_->h + top - panel.h;
    }
    SDL_FillRect(framebuffer_, &panel, SDL_MapRGB(framebuffer_->format, 32, 36, 44));
    int y = panel.y + padding;
    for (const std::string& line : lines) {
        font_.draw(line, *framebuffer_, panel.x + padding, y);
        y += Font::lineHeight;
    }
}

void Window::present() {
    SDL_UpdateWindowSurface(window_);
}

}  // namespace litness
