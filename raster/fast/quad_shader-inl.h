// Shades fragments in 2×2 quads of one triangle, as a GPU shades all of them. Here it serves the
// draws that BandShader cannot: those that take derivatives, discard, or write depth. Quads wait in
// a queue until they fill a packet, and their colours go straight to the image. Part of tile.cpp.

class QuadShader {
public:
    QuadShader(const Batch& batch, const Target& target, Tile& tile)
        : batch_(batch), target_(target), tile_(tile) {}

    // For a draw that decides visibility, and so cannot wait to see what is nearest. Call flush()
    // before another draw touches the tile. Returns how many samples the triangle covers.
    HWY_NOINLINE HWY_FLATTEN int drawInOrder(const TriangleRecord& triangle, Slot slot) {
        select(triangle.anchor.draw);
        // On a copy of its box, the usual test finds the pixels that the triangle might win.
        const StampRange range(triangle, tile_.origin);
        const glm::ivec2 first = (glm::ivec2(range.firstX, range.firstY) - tile_.origin) & ~1;
        const glm::ivec2 last = (glm::ivec2(range.lastX, range.lastY) - tile_.origin) | 1;
        trial_.origin = tile_.origin;
        for (int y = first.y; y <= last.y; y += stampHeight) {
            for (int x = first.x; x <= last.x; x += stampWidth) {
                const int stamp = stampAt(x, y);
                store(draw_->program->writesDepth ? splat(HUGE_VALF)
                                                  : load(&tile_.depths.values[stamp]),
                      &trial_.depths.values[stamp]);
                store(splatInt(noSlot), &trial_.nearest[stamp]);
            }
        }
        const int covered = rasterize(triangle, slot, trial_);
        for (int y = first.y; y <= last.y; y += 2) {
            for (int x = first.x; x <= last.x; x += 2) {
                if (const unsigned live = pixelsSeeing(slot, &trial_.nearest[pixelAt(x, y)]);
                    live != 0) {
                    enqueue({slot, x, y, live});
                }
            }
        }
        return covered;
    }

    // Takes the pixels that were won by draws with derivatives out of the tile, and shades them.
    HWY_NOINLINE HWY_FLATTEN void shadeVisible() {
        for (std::optional<int> draw = nextDraw_; draw; draw = nextDraw_) {
            select(*draw);
            nextDraw_.reset();
            Slot known = noSlot;  // the last triangle that was found to be this draw's
            for (int y = 0; y < tileSide; y += 2) {
                for (int x = 0; x < tileSide; x += 2) {
                    takeQuad(x, y, known);
                }
            }
        }
        flush();
    }

    void expect(int drawWithDerivatives) { nextDraw_ = drawWithDerivatives; }

    HWY_NOINLINE HWY_FLATTEN void flush() {
        const int count = std::exchange(queued_, 0);
        if (count == 0 || batch_.alarm.isRaised()) {
            return;
        }
        if (!std::exchange(tile_.hasColorsInImage, true)) {
            fillWithBackground(target_, tile_.origin);
        }
        const int lanes = interpolate(count);
        packet_.shade(*draw_, lanes);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            store(packet_.packedColors(lane), &colors_[lane]);
        }
        const detail::Program& program = *draw_->program;
        for (int i = 0; i < count; ++i) {
            writeColors(i, program.decidesVisibility() || program.fragmentStageLoops
                               ? survivorsOf(i)
                               : queue_[i].live);
        }
    }

    int shadedCount = 0;

private:
    struct PixelQuad {
        Slot triangle;
        int x, y;       // in the tile
        unsigned live;  // a bit for each pixel; the others are helper lanes
    };

    // From a quad's first pixel to each of its four, in a tile's arrays.
    static constexpr int quadOffsets[4] = {0, pixelAt(1, 0), pixelAt(0, 1), pixelAt(1, 1)};

    static unsigned pixelsSeeing(Slot triangle, const Slot* quad) {
        unsigned bits = 0;
        for (int i = 0; i < 4; ++i) {
            bits |= (quad[quadOffsets[i]] == triangle ? 1U : 0U) << i;
        }
        return bits;
    }

    void select(int draw) {
        if (draw_ != &batch_.draws[draw]) {
            flush();
            draw_ = &batch_.draws[draw];
        }
    }

    void takeQuad(int x, int y, Slot& known) {
        Slot* quad = &tile_.nearest[pixelAt(x, y)];
        if (known != noSlot && pixelsSeeing(known, quad) == 0b1111) [[likely]] {
            quad[quadOffsets[0]] = quad[quadOffsets[1]] = quad[quadOffsets[2]] =
                quad[quadOffsets[3]] = noSlot;
            return enqueue({known, x, y, 0b1111});
        }
        for (const int offset : quadOffsets) {
            const Slot triangle = quad[offset];
            if (triangle == noSlot) {
                continue;
            }
            const int draw = batch_.arena.at<TriangleRecord>(triangle).anchor.draw;
            if (&batch_.draws[draw] != draw_) {
                nextDraw_ = batch_.draws[draw].program->takesDerivatives ? draw : nextDraw_;
                continue;
            }
            known = triangle;
            const unsigned live = pixelsSeeing(triangle, quad);
            for (const int other : quadOffsets) {
                quad[other] = quad[other] == triangle ? noSlot : quad[other];
            }
            enqueue({triangle, x, y, live});
        }
    }

    void enqueue(PixelQuad quad) {
        queue_[queued_++] = quad;
        if (queued_ == packetLanes / 4) {
            flush();
        }
    }

    // Returns how many lanes it has filled: whole vectors, the last padded with copies of a quad.
    int interpolate(int count) {
        const int lanes = (4 * count + laneCount - 1) / laneCount * laneCount;
        std::fill(queue_ + count, queue_ + lanes / 4, queue_[count - 1]);
        const Needs needs{QuadCounts(*draw_->program),
                          draw_->program->readsPixel || draw_->program->decidesVisibility(),
                          batch_.grid.imageSize.height};
        const Int inVector = hn::Iota(intTag, 0);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const Vec4 quads = gatherQuads([&](int each) { return &queue_[(lane + each) / 4]; });
            const Int corner = inVector + splatInt(lane);
            const Float sampleX =
                samplesFrom(tile_.origin.x, hn::BitCast(intTag, quads.y) + (corner & splatInt(1)));
            const Float sampleY =
                samplesFrom(tile_.origin.y, hn::BitCast(intTag, quads.z) +
                                                (hn::ShiftRight<1>(corner) & splatInt(1)));
            const auto fill = [&](const auto& triangles) {
                const Vec4 anchor = triangles.fetch(anchorOf);
                interpolateLanes(triangles, anchor, sampleX - anchor.x, sampleY - anchor.y, needs,
                                 &packet_.inputs[0][lane]);
            };
            const Int slots = hn::BitCast(intTag, quads.x);
            const Slot first = queue_[lane / 4].triangle;
            hn::AllTrue(intTag, slots == splatInt(first))
                ? fill(OneTriangle{batch_.arena.at<TriangleRecord>(first)})
                : fill(ManyTriangles(batch_.arena, slots));
        }
        return lanes;
    }

    // The late depth test, in the order of submission, since quads in the queue may overlap.
    unsigned survivorsOf(int index) {
        const PixelQuad& quad = queue_[index];
        const detail::Program& program = *draw_->program;
        unsigned survivors = 0;
        for (unsigned live = quad.live; live != 0; live &= live - 1) {
            const int corner = std::countr_zero(live), lane = 4 * index + corner;
            const float outcome = program.discards || program.fragmentStageLoops
                                      ? packet_.outputs[detail::fragmentOutcomeOutput][lane]
                                      : 0;
            if (const glm::ivec2 pixel = pixelOf(quad, corner);
                outcome > 0 && batch_.grid.holds(pixel)) {
                batch_.alarm.raise(pixel);
            }
            if (program.decidesVisibility()) {
                const int at = pixelAt(quad.x, quad.y) + quadOffsets[corner];
                const float depth = program.writesDepth
                                        ? packet_.outputs[detail::depthOutput][lane]
                                        : packet_.inputs[detail::fragCoordInput + 2][lane];
                if (outcome == detail::discardedOutcome || !(depth < tile_.depths.values[at])) {
                    continue;
                }
                tile_.depths.values[at] = depth;
                tile_.nearest[at] = noSlot;
            }
            survivors |= 1U << corner;
        }
        return survivors;
    }

    glm::ivec2 pixelOf(const PixelQuad& quad, int corner) const {
        return tile_.origin + glm::ivec2(quad.x + corner % 2, quad.y + corner / 2);
    }

    void writeColors(int index, unsigned live) {
        const PixelQuad& quad = queue_[index];
        const std::int32_t* colors = &colors_[4 * index];
        shadedCount += std::popcount(quad.live);
        if (live == 0b1111 && batch_.grid.holds(pixelOf(quad, 3))) [[likely]] {
            std::memcpy(target_.addressOf(pixelOf(quad, 0)), colors, 2 * sizeof(Rgba8));
            std::memcpy(target_.addressOf(pixelOf(quad, 2)), colors + 2, 2 * sizeof(Rgba8));
            return;
        }
        for (; live != 0; live &= live - 1) {
            if (const int corner = std::countr_zero(live);
                batch_.grid.holds(pixelOf(quad, corner))) {
                std::memcpy(target_.addressOf(pixelOf(quad, corner)), colors + corner,
                            sizeof(Rgba8));
            }
        }
    }

    FragmentPacket packet_;
    alignas(64) std::int32_t colors_[packetLanes];
    alignas(16) PixelQuad queue_[packetLanes / 4];
    Tile trial_;
    int queued_ = 0;
    const Draw* draw_ = nullptr;
    std::optional<int> nextDraw_;
    const Batch& batch_;
    const Target& target_;
    Tile& tile_;
};
