// Draws a whole render pass a few dozen times with the fast renderer, each time with other errors
// that a driver might make. A correct image looks like one more of these trials.
//
// A perturbed shader is several times slower than its original, so the trials are drawn only in
// tiles where the two images differ. If there are many such tiles, only a sample of them is drawn.
#pragma once

#include "glcheck/judge/draw_map.h"
#include "glcheck/judge/side.h"

namespace glcheck {

class TrialImages {
public:
    // There are 32 trials with errors, and our own image counts as one more.
    static constexpr std::size_t count = 32 + 1;

    // A reference to `own` is kept. `differing` lists the pixels in which the other image differs
    // from it. `advance` is called after each trial with the share of the trials that is done.
    TrialImages(const Side& side, const Picture& own, const std::vector<std::size_t>& differing,
                raster::FastRenderer& renderer, const std::function<void(double)>& advance);

    bool wasDrawnAt(std::size_t pixel) const { return slots_[pixel] >= 0; }
    bool wasLeftOutOfSampleAt(std::size_t pixel) const { return slots_[pixel] == notSampled; }
    double shareSampled() const { return shareSampled_; }

    // Where the trials were not drawn, each has our own value.
    raster::Rgba8 valueAt(std::size_t pixel, std::size_t trial) const {
        return wasDrawnAt(pixel) ? values_[slots_[pixel]][trial] : own_.pixels[pixel];
    }

    // Returns how many 8-bit steps a value is from the nearest trial's, ignoring trial `leftOut`.
    // The result is 0 where the trials were not drawn.
    int stepsToNearest(std::size_t pixel, raster::Rgba8 value, std::size_t leftOut = count) const;

    // Returns whether the trials were drawn at this pixel and the value lies among theirs.
    bool surround(std::size_t pixel, raster::Rgba8 value) const;

    // A shader with rare outcomes, such as the stars of a night sky, gives a few pixels in every
    // correct image that even a thousand trials would not. This returns how many to expect at most,
    // for each draw. It is estimated from how often each trial lies outside all the others.
    std::vector<std::size_t> rarePixelsAllowed(const DrawMap& draws) const;

private:
    static constexpr int notDiffering = -1, notSampled = -2;

    raster::DrawCall chooseTiles(const std::vector<std::size_t>& differing);

    const raster::Image& own_;
    std::vector<int> slots_;  // for each pixel: its index in `values_`, or one of the two above
    std::vector<std::array<raster::Rgba8, count>> values_;
    double shareSampled_ = 1;
};

}  // namespace glcheck
