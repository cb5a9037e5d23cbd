// Shades fragments in loose 2×2 quads, each of one triangle, as a GPU shades all of them. Here it
// serves draws that discard or write depth, and the edges of those that take derivatives. Quads
// wait in a queue until they fill a packet, and their colours go straight to the image. Part of
// tile.cpp.

class QuadShader {
public:
    QuadShader(const Batch& batch, const Target& target, Tile& tile)
        : batch_(batch), target_(target), tile_(tile) {}

    // For a draw that decides visibility, and so cannot wait to see what is nearest. Call flush()
    // before another draw touches the tile. Returns how many samples the triangle covers.
    HWY_NOINLINE HWY_FLATTEN int drawInOrder(const TriangleRecord& triangle, Slot slot) {
        const bool writesDepth = batch_.draws[triangle.anchor.draw].program->writesDepth;
        // On a copy of its box, the usual test finds the pixels that the triangle might win.
        const StampRange range(triangle, tile_.origin);
        const glm::ivec2 first = (glm::ivec2(range.firstX, range.firstY) - tile_.origin) & ~1;
        const glm::ivec2 last = (glm::ivec2(range.lastX, range.lastY) - tile_.origin) | 1;
        trial_.origin = tile_.origin;
        for (int y = first.y; y <= last.y; y += stampHeight) {
            for (int x = first.x; x <= last.x; x += stampWidth) {
                const int stamp = stampAt(x, y);
                store(writesDepth ? splat(HUGE_VALF) : load(&tile_.depths.values[stamp]),
                      &trial_.depths.values[stamp]);
                store(splatInt(noSlot), &trial_.nearest[stamp]);
            }
        }
        const int covered = rasterize(triangle, slot, trial_);
        for (int y = first.y; y <= last.y; y += 2) {
            for (int x = first.x; x <= last.x; x += 2) {
                unsigned live = 0;
                for (int corner = 0; corner < 4; ++corner) {
                    live |= (trial_.nearest[pixelAt(x, y) + quadOffsets[corner]] == slot ? 1U : 0U)
                            << corner;
                }
                queue_[queued_] = {slot, x, y, live};
                queued_ += live != 0 ? 1 : 0;
            }
            flushIfFull();
        }
        return covered;
    }

    // Queues the pixels of a stamp that have a triangle in `triangles`. A band's worth has room.
    void take(int x, int y, Int triangles) {
        HWY_ALIGN Slot slots[laneCount];
        const Int byQuads = betweenRowsAndQuads(triangles);
        store(byQuads, slots);
        for (unsigned left = laneBits(intTag, byQuads > splatInt(noSlot)); left != 0;) {
            const int lane = std::countr_zero(left), quad = lane / 4;
            const unsigned live =
                laneBits(intTag, byQuads == splatInt(slots[lane])) & 0b1111U << 4 * quad;
            left &= ~live;
            // A stamp of one pixel is only a corner of its quad.
            queue_[queued_++] = {slots[lane], (x & ~1) + quad % 2 * 2, (y & ~1) + quad / 2 * 2,
                                 live >> 4 * quad << (y % 2 * 2 + x % 2)};
        }
    }

    void flushIfFull() {
        if (queued_ >= packetQuads) {
            flush();
        }
    }

    HWY_NOINLINE HWY_FLATTEN void flush() {
        if (queued_ > 0 && !std::exchange(tile_.hasColorsInImage, true)) {
            fillWithBackground(target_, tile_.origin);
        }
        const auto drawOf = [&](int i) {
            return batch_.arena.at<TriangleRecord>(queue_[i].triangle).anchor.draw;
        };
        for (int first = 0, end = 0; first < queued_ && !batch_.alarm.isRaised(); first = end) {
            while (end < std::min(queued_, first + packetQuads) && drawOf(end) == drawOf(first)) {
                ++end;
            }
            shade(batch_.draws[drawOf(first)], {queue_ + first, queue_ + end});
        }
        queued_ = 0;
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

    static constexpr int packetQuads = packetLanes / 4;

    void shade(const Draw& draw, std::span<const PixelQuad> quads) {
        const detail::Program& program = *draw.program;
        const int lanes = interpolate(program, quads);
        packet_.shade(draw, lanes);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            store(packet_.packedColors(lane), &colors_[lane]);
        }
        const bool allSurvive = !program.decidesVisibility() && !program.fragmentMayNotEnd;
        for (int i = 0; i < std::ssize(quads); ++i) {
            shadedCount += std::popcount(quads[i].live);
            writeColors(quads[i], &colors_[4 * i],
                        allSurvive ? quads[i].live : survivorsOf(program, quads[i], 4 * i));
        }
    }

    // Returns how many lanes it has filled: whole vectors, the last padded with copies of a quad.
    int interpolate(const detail::Program& program, std::span<const PixelQuad> pixelQuads) {
        const int count = static_cast<int>(pixelQuads.size()),
                  lanes = (4 * count + laneCount - 1) / laneCount * laneCount;
        const Needs needs{QuadCounts(program), program.readsPixel || program.decidesVisibility(),
                          batch_.grid.imageSize.height};
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const Vec4 quads = gatherQuads(
                [&](int each) { return &pixelQuads[std::min(lane / 4 + each / 4, count - 1)]; });
            const Int corner = hn::Iota(intTag, lane);
            const Float sampleX =
                samplesFrom(tile_.origin.x, hn::BitCast(intTag, quads.y) + (corner & splatInt(1)));
            const Float sampleY =
                samplesFrom(tile_.origin.y,
                            hn::BitCast(intTag, quads.z) + (shiftRight<1>(corner) & splatInt(1)));
            const auto fill = [&](const auto& triangles) {
                const Vec4 anchor = triangles.fetch(anchorOf);
                interpolateLanes(triangles, anchor, sampleX - anchor.x, sampleY - anchor.y, needs,
                                 &packet_.inputs[0][lane]);
            };
            const Int slots = hn::BitCast(intTag, quads.x);
            const Slot first = hn::GetLane(slots);
            hn::AllTrue(intTag, slots == splatInt(first))
                ? fill(OneTriangle{batch_.arena.at<TriangleRecord>(first)})
                : fill(ManyTriangles(batch_.arena, slots));
        }
        return lanes;
    }

    // The late depth test, in the order of submission, since quads in the queue may overlap.
    unsigned survivorsOf(const detail::Program& program, const PixelQuad& quad, int firstLane) {
        unsigned survivors = 0;
        for (unsigned live = quad.live; live != 0; live &= live - 1) {
            const int corner = std::countr_zero(live), lane = firstLane + corner;
            const float outcome = program.discards || program.fragmentMayNotEnd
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

    void writeColors(const PixelQuad& quad, const std::int32_t* colors, unsigned live) const {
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
    alignas(16) PixelQuad queue_[packetQuads + packetLanes];
    Tile trial_;
    int queued_ = 0;

    const Batch& batch_;
    const Target& target_;
    Tile& tile_;
};
