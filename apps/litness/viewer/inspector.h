// All that lies over the picture: the bar, the side panel, the magnifier and the clicked pixel.
#pragma once

#include "apps/litness/viewer/panels.h"

namespace litness {

class Inspector {
public:
    Inspector(Window& window, Painter& painter, Workbench& workbench)
        : window_(window), painter_(painter), workbench_(workbench) {}

    // False if the event is its own, and the controls should not see it.
    bool handle(const SDL_Event& event);

    // Before the painter's frame goes.
    void forgetFrame();

    // The window's, unless that has grown to make room for the panel.
    raster::Size pictureSize() const;

    // One frame of the window.
    void show();

    Showing showing;
    std::string status = "Click a pixel for its story";
    std::string error;

    // What its user has asked for since these were last cleared.
    struct Requests {
        bool repaint = false, pause = false, savePicture = false, saveScene = false;
    } requests;

private:
    enum class Tab : std::uint8_t { Pixel, Shader, Scene, Frame };

    bool press(const SDL_Keysym& key);
    void select(glm::ivec2 pixel);
    Selection* selection();
    void setView(const std::string& name);
    void magnify(int steps, glm::ivec2 around);
    glm::ivec2 focus() const;
    Lens lens() const;
    float panelWidth() const;
    void makeRoomForPanel();

    void annotate();
    void showNotes();
    void showBar();
    void showViewChooser();
    void showPanel();
    void showTab(Tab tab);

    Window& window_;
    Painter& painter_;
    Workbench& workbench_;

    Lens lens_;                                                   // while the panel is closed
    std::optional<std::pair<raster::Size, raster::Size>> grown_;  // from, and to
    glm::ivec2 pointer_{0};
    std::optional<glm::ivec2> pressedAt_;  // until the pointer moves away from there

    std::optional<glm::ivec2> pixel_;  // from the picture's top left
    std::optional<Selection> selection_;
    std::optional<std::pair<glm::ivec4, Outlines>> outlines_;  // with the region that they are of
    std::optional<std::pair<SDL_Texture*, raster::Size>> legend_;

    bool isPanelOpen_ = false, showsKeys_ = false;
    Tab tab_ = Tab::Pixel;
    bool mustRaiseTab_ = false;
    Stepper stepper_;
    int object_ = 0;
    std::string stats_;
    std::array<char, 128> typedVariable_{};
};

}  // namespace litness
