// What the rasterizer leaves for the shader: a list of patches, in the order of submission. Shading
// is put off until the list is full or the tile is done, and by then most that is hidden can be
// struck out. Part of tile.cpp.

// The samples of one stamp that a triangle covers, and at which it passed the depth test.
template <int Samples>
struct Patch {
    // Sixteen bits for the first sample of each pixel, then for the second, and so on.
    using SampleBits = std::conditional_t<Samples == 1, std::uint32_t, std::uint64_t>;

    std::uint16_t triangle;  // among the list's groups, lane by lane
    std::uint16_t stamp;
    SampleBits samples;

    unsigned pixels() const {
        SampleBits any = samples;
        for (int sample = 1; sample < Samples; ++sample) {
            any |= samples >> sample * pixelsPerStamp;
        }
        return Samples == 1 ? any : any & wholeStamp;
    }
    // Of the vector that starts at lane `first` of the stamp.
    unsigned lanes(int sample, int first) const {
        return lanesFrom(samples, sample * pixelsPerStamp + first);
    }
};

template <int Samples>
class PatchList {
public:
    static constexpr int maxTriangles = 2048, maxPatches = 8192;

    // One draw's patches.
    struct Run {
        const Draw* draw;
        bool isOpaque;  // It hides what lies under it, whatever its shader does.
        Patch<Samples>*first, *end;
    };

    TriangleGroup groups[maxTriangles / laneCount];
    int groupCount = 0;
    Patch<Samples>* end = patches_;

    bool hasRoomForGroup() const {
        return groupCount < std::ssize(groups) &&
               end + laneCount * stampsPerTile < patches_ + maxPatches;
    }

    // The patches since the last call are this draw's.
    void claimFor(const Draw& draw, bool isOpaque) {
        Patch<Samples>* first = runCount_ == 0 ? patches_ : runs_[runCount_ - 1].end;
        if (first < end) {
            runs_[runCount_++] = {&draw, isOpaque, first, end};
        }
    }

    // Goes backwards, and takes from each patch the samples that a later opaque one has.
    std::span<const Run> strikeOutHidden() {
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
        return {runs_, runs_ + runCount_};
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
