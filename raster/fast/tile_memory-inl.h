// The memory of the tile that a thread is drawing. Each word of each sample has a plane, which is
// cleared or loaded from the target only when it is first needed. Often it is overwritten entirely,
// and never is. tile_phase.cpp includes this file.

class Tile {
public:
    const glm::ivec2 origin, extent;

    // `own` has room for each sample. A tile that more than one batch draws is drawn directly in
    // the Target's memory instead, which saves copying it in and out.
    Tile(const Batch& batch, Target& target, int index, int thread, SampleValues* own)
        : origin(batch.grid.originOf(index)),
          extent(batch.grid.extentOf(index)),
          target_(target),
          samples_(batch.renderPass.samples),
          hasDepths_(target.isStarted(index)),
          hasColors_(hasDepths_),
          values_(hasDepths_ || !batch.isLast ? &target.kept(index, 0) : own),
          planes_(values_ == own ? target.ownPlanes(thread) : target.keptPlanes(index)) {
        for (int sample = 0; !hasDepths_ && target.stencilWord() && sample < samples_; ++sample) {
            start(*target.stencilWord(), sample, stencils(sample));
        }
    }

    SampleValues* samples() const { return values_; }

    // The planes are numbered as the Target's words are.
    std::int32_t* plane(int number, int sample) const {
        return number == 0 ? values_[sample].colors
                           : planes_[(number - 1) * samples_ + sample].words;
    }
    std::int32_t* stencils(int sample) const { return plane(target_.stencilPlane(), sample); }

    void needDepths() {
        for (int sample = 0; !hasDepths_ && sample < samples_; ++sample) {
            start(target_.depthWord(), sample,
                  reinterpret_cast<std::int32_t*>(values_[sample].depths));
        }
        hasDepths_ = true;
    }
    void needColors() {
        const std::span<const Target::Word> words = target_.colorWords();
        for (int i = 0; !hasColors_ && i < std::ssize(words) * samples_; ++i) {
            start(words[i / samples_], i % samples_, plane(i / samples_, i % samples_));
        }
        hasColors_ = true;
    }
    void willOverwriteDepths() { hasDepths_ = true; }
    void willOverwriteColors() { hasColors_ = true; }

    // Calls `visit` with each plane that the target stores, and with the rows that it goes to.
    template <class Visit>
    void forEachStoredPlane(Visit visit) const {
        const auto visitSamples = [&](const Target::Word& word, auto planeOf) {
            for (int sample = 0; sample < word.storedSamples; ++sample) {
                visit(planeOf(sample), word.rows.planeOf(word.index, sample).from(origin));
            }
        };
        for (int number = 0; number < std::ssize(target_.colorWords()); ++number) {
            visitSamples(target_.colorWords()[number],
                         [&](int sample) { return plane(number, sample); });
        }
        visitSamples(target_.depthWord(), [&](int sample) {
            return reinterpret_cast<std::int32_t*>(values_[sample].depths);
        });
        if (target_.stencilWord()) {
            visitSamples(*target_.stencilWord(), [&](int sample) { return stencils(sample); });
        }
    }

private:
    // A kept plane is copied a pair of pixels at a time, since those are adjacent in a stamp too. A
    // texture's padding makes it safe to read one pixel past its last column.
    HWY_NOINLINE void start(const Target::Word& word, int sample, std::int32_t* plane) const {
        const Int cleared = splatInt(word.clear);
        if (!word.isKept || extent != glm::ivec2(tileSide)) {
#pragma GCC unroll 8
            for (int first = 0; first < pixelsPerTile; first += laneCount) {
                store(cleared, plane + first);
            }
        }
        for (int y = 0; word.isKept && y < extent.y; ++y) {
            const std::int32_t* row =
                word.buffer->rowBefore(word.index, sample, origin.y + y) + origin.x;
            std::int32_t* stamps = plane + y / stampSide * stampSide * tileSide + y % stampSide * 2;
            for (int x = 0; x < extent.x; x += 2) {
                std::memcpy(stamps + x * stampSide, row + x, 2 * sizeof *row);
            }
        }
    }

    const Target& target_;
    int samples_;
    bool hasDepths_, hasColors_;
    SampleValues* values_;
    TilePlane* planes_;
};
