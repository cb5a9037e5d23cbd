// What becomes of shaded fragments: discarding, the late depth test, blending and the write to the
// tile. Compare reference/framebuffer.cpp. Part of tile.cpp.

// `output(row)` gives a row of the shader's results, in the order of the stamp's pixels.
template <class Output>
RASTER_INLINE Vec4 colorIn(Output output) {
    return {output(0), output(1), output(2), output(3)};
}

class OutputStage {
public:
    OutputStage(const Batch& batch, const Draw& draw, Tile& tile)
        : batch_(batch),
          tile_(tile),
          depth_(draw.call->depth),
          blend_(draw.call->blend),
          isSrgb_(batch.drawing.isSrgb()),
          discards_(draw.program->discards),
          writesDepth_(draw.program->writesDepth),
          mayNotEnd_(draw.program->fragmentMayNotEnd) {}

    // Whether there is nothing to do but store a colour for each pixel.
    bool onlyStores() const {
        return blend_ == Blend::None && tile_.samples == 1 && !discards_ && !writesDepth_ &&
               !mayNotEnd_;
    }

    template <class Output>
    RASTER_INLINE void write(std::ptrdiff_t stamp, Mask live, Output output) const {
        if (discards_ || mayNotEnd_) {
            const Float outcome = output(detail::fragmentOutcomeOutput);
            raiseAlarm(stamp, laneBits(floatTag, hn::And(live, outcome > splat(0))));
            live = hn::AndNot(outcome == splat(detail::discardedOutcome), live);
        }
        const Vec4 color = colorIn(output);
        const Int packed = blend_ == Blend::None ? packColor(color, isSrgb_) : splatInt(0);
        for (int sample = 0; sample < tile_.samples; ++sample) {
            const Layer layer = tile_.layers[sample];
            Mask written = live;
            if (tile_.samples > 1) {
                const IntMask isWon =
                    hn::TestBit(load(&tile_.chosenSamples[stamp]), splatInt(1 << sample));
                written = hn::And(written, hn::RebindMask(floatTag, isWon));
            }
            if (discards_ || writesDepth_) {
                const Float before = load(&layer.depths[stamp]);
                const Float depth =
                    writesDepth_ ? output(detail::depthOutput) : load(&layer.waitingDepths[stamp]);
                written = hn::And(written, passes(depth_.test, depth, before));
                store(depth_.write ? select(written, depth, before) : before, &layer.depths[stamp]);
            }
            const Int old = load(&layer.colors[stamp]);
            store(
                select(written,
                       blend_ == Blend::None ? packed : blended(blend_, color, old, isSrgb_), old),
                &layer.colors[stamp]);
        }
    }

private:
    void raiseAlarm(std::ptrdiff_t stamp, unsigned endlessLanes) const {
        for (; endlessLanes != 0; endlessLanes &= endlessLanes - 1) {
            const int lane = std::countr_zero(endlessLanes);
            const glm::ivec2 inTile(
                stamp % stampAt(0, stampHeight) / stampHeight + lane % stampWidth,
                stamp / stampAt(0, stampHeight) * stampHeight + lane / stampWidth);
            if (batch_.grid.holds(tile_.origin + inTile)) {
                batch_.alarm.raise(tile_.origin + inTile);
            }
        }
    }

    const Batch& batch_;
    Tile& tile_;
    DepthState depth_;
    Blend blend_;
    bool isSrgb_, discards_, writesDepth_, mayNotEnd_;
};
