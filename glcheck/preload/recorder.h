// Records one frame. Draws and clears into the same images form a pass. When the program turns to
// other images, the pass is closed, and what the driver has drawn into it is read back.
//
// Each function is called just before the driver gets the program's call, unless it says otherwise.
#pragma once

#include <thread>

#include "glcheck/preload/draw_state.h"
#include "glcheck/preload/framebuffer.h"
#include "glcheck/preload/vertices.h"

namespace glcheck::preload {

struct ClearRequest {
    std::optional<glm::dvec4> color{};
    std::optional<int> onlyTarget{};
    std::optional<float> depth{};
    std::optional<std::uint8_t> stencil{};
};

class Recorder {
public:
    explicit Recorder(const std::filesystem::path& folder) : parts_(folder) {}

    bool hasDrawn() const { return hasDrawn_; }
    void setLabel(std::string label) { label_ = std::move(label); }

    // Returns how many draws it has added.
    std::size_t addDraws(std::string_view call, const std::vector<DrawRange>& ranges);
    // Call this if the driver has refused those draws with an error.
    void takeBackDraws(std::size_t count);
    void addUnsupportedDraw(std::string_view call, const std::string& reason);
    void addCompute();
    void addClear(std::string_view call, ClearRequest request);

    // A blit takes two calls, one before the driver's and one after it.
    void startBlit(const raster::manifest::BlitEntry& blit, bool copiesColors);
    void finishBlit(bool hasFailed);

    // Call closePass() before the driver fills the mip levels, and this afterwards.
    void addMipLevels(GLuint texture);

    void noteChange(SurfaceName name);
    void closePass();

    // Writes the manifest. The image is the window's, or that of the framebuffer that is being
    // read. Throws std::runtime_error.
    void finish(bool isWindow, std::vector<raster::manifest::Note> notes);

private:
    using PassEntry = raster::manifest::PassEntry;
    using TargetEntry = raster::manifest::TargetEntry;

    // Returns null if the framebuffer has nothing to draw into.
    PassEntry* openPass(const ClearRequest& wholeClear = {});
    void takeOverClears(PassEntry& pass);
    std::optional<TargetEntry> targetOf(const std::optional<AttachedImage>& image,
                                        bool isOverwritten, PassEntry& pass);
    TargetTraits traitsOf(const PassEntry& pass);
    void readDraw(const DrawRange& range, const PassEntry& pass, raster::manifest::DrawEntry& draw);
    void checkTargets(const PassEntry& pass, raster::manifest::DrawEntry& draw);
    int indexOfProgram(const std::shared_ptr<const LinkedProgram>& program);
    void clearColors(PassEntry& pass, ClearRequest& request, raster::DrawCall& state);
    void readResults(PassEntry& pass);

    Parts parts_;
    TextureTable textures_{parts_};
    raster::manifest::Manifest manifest_;
    std::map<std::shared_ptr<const LinkedProgram>, int> programs_;
    std::optional<AttachedImages> open_;  // the images of the last pass, while that is open
    std::thread::id thread_;              // the one whose context has drawn that pass
    std::size_t firstBlit_ = 0;
    std::string label_;
    bool hasDrawn_ = false;
};

}  // namespace glcheck::preload
