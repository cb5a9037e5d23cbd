// The rasterizer's output, which is a list of patches in the order of submission. Shading is
// deferred until the list is full or the tile is done, so that most hidden fragments can be removed
// first. tile_phase.cpp includes this file.

// A patch is the samples of one stamp that one triangle covers, and at which it passed the depth
// test.
template <int Samples>
struct Patch {
    // There are sixteen bits for the first sample of each pixel, then sixteen for the second, and
    // so on.
    using SampleBits = std::conditional_t<Samples == 1, std::uint32_t, std::uint64_t>;

    std::uint16_t triangle;  // the group's index × laneCount + the triangle's lane
    std::uint16_t stamp;
    SampleBits samples;

    unsigned pixels() const {
        SampleBits any = samples;
        for (int sample = 1; sample < Samples; ++sample) {
            any |= samples >> sample * pixelsPerStamp;
        }
        return Samples == 1 ? any : any & wholeStamp;
    }
    // Returns one sample's bits for the vector that starts at lane `first` of the stamp.
    unsigned lanes(int sample, int first) const {
        return lanesFrom(samples, sample * pixelsPerStamp + first);
    }
};

template <int Samples>
class PatchList {
public:
    static constexpr int maxTriangles = 2048, maxPatches = 8192;

    // A run is consecutive patches of one draw.
    struct Run {
        const Draw* draw;
        bool isOpaque;  // The draw hides what lies under it, whatever its shader returns.
        Patch<Samples>*first, *end;
    };

    TriangleGroup groups[maxTriangles / laneCount];
    int groupCount = 0;
    Patch<Samples>* end = patches_;

    bool hasRoomForGroup() const {
        return groupCount < std::ssize(groups) &&
               end + laneCount * stampsPerTile < patches_ + maxPatches;
    }

    // Assigns the patches that were added since the last call to this draw.
    void claimFor(const Draw& draw, bool isOpaque) {
        Patch<Samples>* first = runCount_ == 0 ? patches_ : runs_[runCount_ - 1].end;
        if (first < end) {
            runs_[runCount_++] = {&draw, isOpaque, first, end};
        }
    }

    struct Visible {
        std::span<const Run> runs;
        bool hidesTile = false;  // Opaque patches cover every sample.
    };

    // Hidden surface removal. It walks the list backwards, and removes from each patch the samples
    // that a later opaque patch covers. `lastStamp` is the last column and row inside the image.
    Visible removeHiddenSamples(glm::ivec2 lastStamp) {
        if (runCount_ == 0) {
            return {};
        }
        typename Patch<Samples>::SampleBits taken[stampsPerTile] = {};
        for (const Run& run : std::span(runs_, runCount_) | std::views::reverse) {
            const auto hides = run.isOpaque ? ~typename Patch<Samples>::SampleBits{0} : 0;
            for (Patch<Samples>* patch = run.end; patch-- != run.first;) {
                const auto samples = patch->samples, hidden = taken[patch->stamp];
                taken[patch->stamp] = hidden | (samples & hides);
                patch->samples = samples & ~hidden;
            }
        }
        constexpr auto allSamples = ~std::uint64_t{0} >> (64 - Samples * pixelsPerStamp);
        bool hidesTile = true;
        for (int row = 0; hidesTile && row <= lastStamp.y; ++row) {
            hidesTile = std::ranges::all_of(std::span(&taken[row * stampsPerRow], lastStamp.x + 1),
                                            [](auto samples) { return samples == allSamples; });
        }
        return {{runs_, runs_ + runCount_}, hidesTile};
    }

    void dropPatches() {
        end = patches_;
        runCount_ = 0;
    }

private:
    Patch<Samples> patches_[maxPatches];
    Run runs_[maxTriangles / laneCount + 1];  // one for each group, and for a backdrop
    int runCount_ = 0;
};
