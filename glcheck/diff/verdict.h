// Turns two images of a frame into a Diff, by running the judge on each render pass in turn.
#pragma once

#include <functional>

#include "glcheck/diff/diff.h"
#include "glcheck/judge/picture.h"

namespace glcheck {

class GlRenderer;

// An image of the frame, with what is known of the renderer that drew it.
struct Rendering {
    enum class Source {
        Ours,  // the fast or the reference renderer
        Twin,  // OpenGL, as GlRenderer drives it
        Other,
    };

    raster::Image image;
    Source source = Source::Other;
    Profile profile{};  // not used for our own renderers

    // What it drew in each of the frame's render passes but the last, if that could be read back.
    std::vector<PassImages> passImages{};
};

// Draws the frame. If the renderer is a GlRenderer, this also measures its driver and reads back
// the textures of its render passes.
Rendering renderingOf(const raster::Frame& frame, raster::Renderer& renderer);

// A callback that is given the share of the work that is done, from 0 to 1.
using Progress = std::function<void(double)>;

// Judges both images against the frame. Throws raster::Error if either has the wrong size.
Diff verdictOn(const raster::Frame& frame, raster::FastRenderer& renderer, Rendering first,
               Rendering second, const Progress& progress = {});

// Returns whether a renderer with this profile could have produced a sample of the second image's
// unexplained and unexamined pixels. Returns false if there are no such pixels.
bool wouldExplain(const Profile& profile, const raster::Frame& frame,
                  raster::FastRenderer& renderer, const Diff& diff);

}  // namespace glcheck
