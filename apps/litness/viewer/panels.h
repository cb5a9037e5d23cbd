// Declares the inspector's tabs, each of which has its own source file, and the functions in
// annotations.cpp that draw over the picture.
#pragma once

#include "apps/litness/viewer/painter.h"
#include "apps/litness/viewer/window.h"
#include "raster/trace/diagnosis.h"
#include "raster/trace/origins.h"
#include "raster/trace/story_text.h"

namespace litness {

// The pixel that was clicked, in the frame that is shown.
struct Selection {
    const raster::trace::FrameInspector& frameInspector;
    raster::trace::PixelStory story;
    std::vector<raster::trace::Finding> findings;
    std::size_t fragmentNumber = 0;  // This picks the fragment that the tabs describe.
    // The Pixel tab sets this if the user asks to follow the pixel into an earlier pass.
    std::optional<raster::trace::PixelOrigin> followed{};

    // Returns null if no primitive covers the pixel.
    const raster::trace::FragmentStory* fragment() const {
        return story.fragments.empty() ? nullptr : &story.fragments[fragmentNumber];
    }
};

// Shows the Pixel tab. Returns true if the user asks to step through the shader.
bool showPixelPanel(Selection& selection);

// The Shader tab, and its position in the recorded execution of a shader.
struct Stepper {
    int run = 0;  // 0 is the fragment shader's run, and 1 and up are the vertex shader's runs.
    int step = 0;
    int shownLine = 0;

    // Shows the tab. If the user clicks a variable to see it over the whole frame, this returns the
    // name of that view. Otherwise it returns an empty string.
    std::string show(const raster::trace::FragmentStory& fragment);
};

// Shows the Scene tab. `object` is the index of the object whose settings it edits. Returns
// whether the user has moved `seconds`, the time since the scene's own.
bool showScenePanel(Workbench& workbench, int& object, double& seconds);

// The Edit tab, with the texts that the user has typed into it.
class DrawEditor {
public:
    // The workbench must hold a captured frame.
    void show(Workbench& workbench, raster::DrawPlace place);

private:
    void editText(Workbench& workbench, raster::DrawPlace place, const std::string& part);

    std::map<std::string, std::string> drafts_;  // by the name of the shader's part
};

// The Passes tab. It is filled in when it is first shown, so replace it when the frame changes.
class PassList {
public:
    // Returns true if the user has changed `showing`. `captured` may be null.
    bool show(Painter& painter, Window& window, const raster::CapturedFrame* captured,
              Showing& showing);

private:
    static constexpr std::size_t mostPictures = 800;

    struct Thumbnail {
        int buffer;
        std::string_view format;
        std::size_t cell;
        raster::Size size;
    };
    struct DrawLine {
        std::string text;
        std::size_t primitivesSoFar;
    };
    // One render pass.
    struct Row {
        ShownTarget target;
        std::string title;
        std::vector<Thumbnail> pictures;
        std::vector<DrawLine> draws;

        bool isShown(const Showing& showing) const;
        std::size_t drawShown(const Showing& showing) const;
        void choose(std::size_t draw, Showing& showing) const;
    };

    void fill(Painter& painter, Window& window, const raster::CapturedFrame* captured);
    void add(const raster::RenderPass& pass, const raster::CapturedFrame* captured);
    void showSlider(Showing& showing) const;
    void showRow(const Row& row, Showing& showing) const;

    std::vector<Row> rows_;
    SDL_Texture* sheet_ = nullptr;
    glm::vec2 sheetSize_{1};
};

// Shows the Frame tab. Returns true if the user has changed `showing`.
bool showFramePanel(Painter& painter, Showing& showing, std::string& stats);

// The corners of the triangles that are visible in a part of the picture. They are in the picture's
// pixels, with y up.
using Outlines = std::vector<std::array<glm::vec2, 3>>;
raster::Scissor regionSeen(const Lens& lens, raster::Size picture, raster::Size window);
Outlines outlinesIn(const raster::trace::FrameInspector& frameInspector, raster::Scissor region);

void drawGrid(const raster::RenderPass& renderPass, const Outlines& outlines, const Lens& lens,
              raster::Size window);
void drawOutline(const raster::trace::FrameInspector& frameInspector, raster::trace::PrimitiveId id,
                 const Lens& lens);
void drawSelection(const Selection& selection, const Lens& lens);

}  // namespace litness
