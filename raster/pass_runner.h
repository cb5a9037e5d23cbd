// Takes a CPU renderer through a frame's render passes. It gives each pass the memory to draw into,
// and lets later passes read the textures that earlier ones have drawn.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "raster/pass_rows.h"

namespace raster {

// Holds copies of a pass's draws, changed to read one renderer's own texels. Other renderers may be
// drawing the same frame, so the frame itself is left alone.
class TexelBinder {
public:
    // Returns the texels that stand for a texture, or null if no pass has drawn into it.
    using TexelsOf = std::function<const Texture*(const Texture*)>;

    // The result is valid until the next call.
    RenderPass bind(RenderPass pass, const TexelsOf& texelsOf);

private:
    std::vector<DrawCall> draws_;
    std::vector<std::shared_ptr<void>> uniforms_;
};

// A PassRunner keeps its memory from one frame to the next, so a frame like the previous one
// allocates nothing.
class PassRunner {
public:
    using DrawPass = std::function<void(const RenderPass&, const PassRows&)>;

    using EditPasses = std::function<void(std::vector<RenderPass>&)>;

    // Calls `drawPass` for each pass in turn, once `edit` has had its chance to change their list.
    // Throws Error if the frame is invalid.
    void drawFrame(const Frame& frame, Image& image, const DrawPass& drawPass,
                   const EditPasses& edit = {});

    // These three take a frame step by step. start() returns its passes, and the frame must outlive
    // the other calls. ready() returns the next pass without drawing it, and its result is valid
    // until another call. draw() draws any pass but the last.
    std::span<const RenderPass> start(const Frame& frame);
    RenderPass ready(const RenderPass& pass);
    void draw(const RenderPass& pass, const DrawPass& drawPass);

    // Returns what the passes so far have drawn into a texture, or null if they have drawn nothing.
    // Later passes may change it, but later frames leave it alone for as long as it is held.
    std::shared_ptr<const Texture> texelsOf(const Texture* texture) const;

private:
    struct Storage {
        std::shared_ptr<Texture> texels;
        const Texture* standsFor = nullptr;  // in this frame
        int framesUnused = 0;
    };
    Texture* find(const Texture* texture) const;
    void allocate(const PassBuffer& buffer);

    std::vector<RenderPass> passes_;
    std::vector<Storage> storage_;
    TexelBinder binder_;
};

}  // namespace raster
