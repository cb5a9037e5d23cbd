// Shades fragments in loose 2×2 quads, each of one triangle, as a GPU shades all of them. Here it
// serves the edges of triangles whose shaders take derivatives. Quads wait in a queue until they
// fill a packet. Part of tile.cpp.

class QuadShader {
public:
    QuadShader(const Batch& batch, Tile& tile) : batch_(batch), tile_(tile) {}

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

    bool isIdle() const { return queued_ == 0; }

    void flushIfFull() {
        if (queued_ >= packetQuads) {
            flush();
        }
    }

    HWY_NOINLINE HWY_FLATTEN void flush() {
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

    static constexpr int packetQuads = packetLanes / 4;

    void shade(const Draw& draw, std::span<const PixelQuad> quads) {
        packet_.shade(draw, interpolate(*draw.program, quads));
        const OutputStage stage(batch_, draw, tile_);
        for (int i = 0; i < std::ssize(quads); ++i) {
            shadedCount += std::popcount(quads[i].live);
            // A stamp of one pixel takes four steps for a quad.
            for (int corner = 0; corner < 4; corner += laneCount) {
                const int x = quads[i].x + corner % 2, y = quads[i].y + corner / 2;
                const int quadInStamp = (y % stampHeight & 2) + x % stampWidth / 2;
                const IntMask live = hn::TestBit(
                    splatInt(static_cast<int>(quads[i].live >> corner << 4 * quadInStamp)),
                    laneBitsByQuads());
                stage.write(stampAt(x & -stampWidth, y & -stampHeight),
                            hn::RebindMask(floatTag, live), [&](int row) {
                                return betweenRowsAndQuads(hn::LoadDup128(
                                    floatTag, &packet_.outputs[row][4 * i + corner]));
                            });
            }
        }
    }

    // For each of a stamp's pixels, the bit that its place among the stamp's quads has.
    static Int laneBitsByQuads() { return betweenRowsAndQuads(splatInt(1) << hn::Iota(intTag, 0)); }

    // Returns how many lanes it has filled: whole vectors, the last padded with copies of a quad.
    int interpolate(const detail::Program& program, std::span<const PixelQuad> pixelQuads) {
        const int count = static_cast<int>(pixelQuads.size()),
                  lanes = (4 * count + laneCount - 1) / laneCount * laneCount;
        const Needs needs{QuadCounts(program), program.readsPixel, batch_.grid.imageSize.height};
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

    FragmentPacket packet_;

    alignas(16) PixelQuad queue_[packetQuads + packetLanes];

    int queued_ = 0;

    const Batch& batch_;

    Tile& tile_;
};
