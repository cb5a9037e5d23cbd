// The inspector is the viewer's user interface: the toolbar, the side panel, the magnifier, and the
// marks on the pixel that was clicked.
#pragma once

#include "apps/litness/viewer/panels.h"

namespace litness {

class Inspector {
public:
    Inspector(Window& window, Painter& painter, Workbench& workbench)
        : window_(window), painter_(painter), workbench_(workbench) {}

    // Handles an event, and returns whether the scene's Controls should get it too.
    bool handle(const SDL_Event& event);

    // Drops everything that refers to the painter's frame. Call it before that frame is replaced.
    void forgetFrame();
    // Drops the texts that were typed into the Edit tab. Call it when the input is loaded again.
    void forgetEdits() { drawEditor_ = {}; }

    // Returns the size at which to render. That is the window's size, unless the window was
    // enlarged to make room for the panel, in which case the picture keeps its earlier size.
    raster::Size pictureSize() const;

    // Redraws the window, with the picture and the interface over it.
    void show();

    Showing showing;
    double seconds = 0;  // The viewer sets this to the pose's time, and the time slider changes it.
    std::string status = "Click a pixel for its story";
    std::string error;

    // What the user has asked for through the interface. The viewer acts on these and clears them.
    struct Requests {
        bool repaint = false, pause = false, savePicture = false, saveScene = false,
             setTime = false;
    } requests;

private:
    enum class Tab : std::uint8_t { Pixel, Shader, Scene, Passes, Frame };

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
    void fillTab(Tab tab);
    raster::DrawPlace chosenDraw();

    Window& window_;
    Painter& painter_;
    Workbench& workbench_;

    // The zoom and the panning. lens() adds the shift that makes room for the panel.
    Lens lens_;
    // The window's size before and after it was enlarged for the panel.
    std::optional<std::pair<raster::Size, raster::Size>> grown_;
    glm::ivec2 pointer_{0};
    // Where the left button went down. It is cleared once the press has turned into a drag.
    std::optional<glm::ivec2> pressedAt_;

    std::optional<glm::ivec2> pixel_;  // The clicked pixel, counted from the top left.
    std::optional<Selection> selection_;
    // The cached outlines of the visible triangles, and the region for which they were found.
    std::optional<std::pair<glm::ivec4, Outlines>> outlines_;
    std::optional<std::pair<SDL_Texture*, raster::Size>> legend_;

    bool isPanelOpen_ = false, showsKeys_ = false;
    Tab tab_ = Tab::Pixel;
    bool mustRaiseTab_ = false;
    Stepper stepper_;
    DrawEditor drawEditor_;
    // The Edit tab stays with a draw, even if an edit moves it away from the clicked pixel.
    std::optional<raster::DrawPlace> pinnedDraw_;
    PassList passList_;
    bool keepsPassList_ = false;  // The next picture is only another part of the same frame.
    int object_ = 0;
    std::string stats_;
    std::array<char, 128> typedVariable_{};
};

}  // namespace litness
