// `litness view`: waits for something to happen, and then draws what it has changed.
#pragma once

#include <functional>
#include "apps/litness/viewer/file_watch.h"
#include "apps/litness/viewer/inspector.h"

namespace litness {

class Viewer {
public:
    // Throws raster::Error.
    Viewer(const std::string& input, const Options& options, const std::string& show,
           std::optional<float> scale);

    // Until its user quits. Throws raster::Error if not even the first picture can be drawn.
    void run();

private:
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

    bool isStale_ = true;
    bool isDrawable_ =
        true;  // False until it is loaded again: finding an endless loop takes a while.
    int framesToSettle_ = 0;
};

}  // namespace litness
