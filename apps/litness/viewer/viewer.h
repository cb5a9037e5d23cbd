// The main loop of `litness view`. It sleeps until there is an event or a saved file, and then
// redraws whatever has changed.
#pragma once

#include <functional>

#include "apps/litness/viewer/file_watch.h"
#include "apps/litness/viewer/inspector.h"

namespace litness {

class Viewer {
public:
    // Loads the input and opens the window. Throws raster::Error if either fails.
    Viewer(const std::string& input, const Options& options, const std::string& show,
           std::optional<float> scale);

    // Runs until the user quits. Throws raster::Error if not even the first picture can be drawn.
    void run();

private:
    void advancePose(std::uint32_t ticks);
    void handleEvents();
    void handle(SDL_Event& event);
    void load(const std::function<void()>& action);
    void repaint();
    void serveRequests();
    void report(const std::string& error);

    Workbench workbench_;
    FileWatch watch_;
    Window window_;
    Controls controls_;
    Painter painter_;
    Inspector inspector_{window_, painter_, workbench_};

    bool isStale_ = true;  // The picture must be rendered again.
    // After an error in drawing, we do not try again until the scene is reloaded, because detecting
    // an endless loop in a shader takes a while.
    bool isDrawable_ = true;
    int framesToSettle_ = 0;  // The window must be redrawn so many more times for ImGui's sake.
    std::pair<raster::Size, bool> lastLayout_;  // the picture's size, and whether it was split
};

}  // namespace litness
