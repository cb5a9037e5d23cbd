// The fragment shader and the colour write, once for each pixel that a triangle won. The work goes
// band by band, where a band is a row of stamps, and draw by draw within it. Each step is then a
// short loop over a packet. Part of tile.cpp.

class BandShader {
public:
    BandShader(const Batch& batch, glm::ivec2 tileOrigin)
        : arena_(batch.arena), draws_(batch.draws) {
        for (int stamp = 0; stamp < stampsPerRow; ++stamp) {
            sampleX_[stamp] = samplesFrom(tileOrigin.x + stamp * stampWidth, laneX());
        }
    }

    // Uses up `nearest`. Returns how many fragments it shaded.
    int shade(Slot* nearest, int y, ColorBand& band) {
        // The stamps are sorted into kinds first. Asking each in turn would be a branch that the
        // CPU often guesses wrongly.
        StampSet mixed = 0, occupied = 0;
        for (int stamp = stampsPerRow - 1; stamp >= 0; --stamp) {
            const Slot* slots = nearest + stamp * laneCount;
            mixed = 2 * mixed + !hn::AllTrue(intTag, load(slots) == splatInt(slots[0]));
            occupied = 2 * occupied + (slots[0] != noSlot);
        }
        Band waiting{nearest, samplesFrom(y, laneY()), occupied & ~mixed, mixed};

        int shaded = 0;
        while ((waiting.whole | waiting.mixed) != 0) {
            const Slot* stamp =
                nearest + std::countr_zero(waiting.whole | waiting.mixed) * laneCount;
            shaded += shadeDraw(firstSeenIn(stamp), waiting, band);
        }
        return shaded;
    }

private:
    using StampSet = std::uint64_t;  // a bit for each stamp of the band

    struct Band {
        Slot* nearest;
        Float sampleY;
        StampSet whole;  // every pixel sees the same triangle
        StampSet mixed;  // on an edge
    };

    static Slot firstSeenIn(const Slot* stamp) {
        return stamp[std::countr_zero(laneBits(intTag, load(stamp) > splatInt(noSlot)))];
    }

    // Shades what is waiting of the draw that the triangle `seed` belongs to.
    int shadeDraw(Slot seed, Band& waiting, ColorBand& band) {
        const int drawIndex = arena_.at<TriangleRecord>(seed).anchor.draw;
        const Draw& draw = draws_[drawIndex];
        const int quads = quadsFor(draw.varyingCount);
        const int wholeCount =
            quads == 1 ? packWhole(drawIndex, 1, waiting) : packWhole(drawIndex, quads, waiting);
        const int count = packMixed(seed, quads, wholeCount, waiting);

        draw.stages.fragment({.uniforms = draw.call->shader.uniforms.get(),
                              .inputs = varyings_[0],
                              .outputs = colors_[0],
                              .count = count * laneCount,
                              .stride = packetLanes});

        int shaded = wholeCount * laneCount;
        for (int i = 0; i < wholeCount; ++i) {
            store(packedColors(i), &band.colors[bandOffsets_[i]]);
        }
        for (int i = wholeCount; i < count; ++i) {
            std::int32_t* pixels = &band.colors[bandOffsets_[i]];
            store(hn::IfThenElse(live_[i], packedColors(i), load(pixels)), pixels);
            shaded += static_cast<int>(hn::CountTrue(intTag, live_[i]));
        }
        return shaded;
    }

    // Both of these move the draw's stamps into the packet, and return how many it then holds.
    int packWhole(int draw, int quads, Band& waiting) {
        const Band band = waiting;  // A local copy, which no store in the loop can alias.
        StampSet others = 0;
        std::ptrdiff_t count = 0;
        for (StampSet stamps = band.whole; stamps != 0; stamps &= stamps - 1) {
            const std::ptrdiff_t stamp = std::countr_zero(stamps);
            const OneTriangle triangle{arena_.at<TriangleRecord>(band.nearest[stamp * laneCount])};
            if (triangle.record.anchor.draw != draw) [[unlikely]] {
                others |= StampSet{1} << stamp;
                continue;
            }
            const Vec4 anchor = triangle.fetch(anchorOf);
            interpolateStamp(triangle, anchor.z, sampleX_[stamp] - anchor.x,
                             band.sampleY - anchor.y, quads, &varyings_[0][count * laneCount]);
            bandOffsets_[count++] = stamp * laneCount;
        }
        waiting.whole = others;
        return static_cast<int>(count);
    }

    int packMixed(Slot seed, int quads, int count, Band& waiting) {
        const Int draw = splatInt(arena_.at<TriangleRecord>(seed).anchor.draw);
        for (StampSet stamps = std::exchange(waiting.mixed, 0); stamps != 0; stamps &= stamps - 1) {
            const std::ptrdiff_t stamp = std::countr_zero(stamps);
            Slot* slots = waiting.nearest + stamp * laneCount;
            const Int nearest = load(slots);
            auto live = nearest > splatInt(noSlot);
            // Spare lanes borrow the seed, so that every lane has a record of this draw to read.
            ManyTriangles triangles(arena_, hn::IfThenElse(live, nearest, splatInt(seed)));
            Vec4 anchor = triangles.fetch(anchorOf);
            const auto isOurs = hn::BitCast(intTag, anchor.w) == draw;
            if (!hn::AllTrue(intTag, isOurs)) [[unlikely]] {
                waiting.mixed |= StampSet{1} << stamp;
                store(hn::IfThenZeroElse(isOurs, nearest), slots);
                live = hn::And(live, isOurs);
                if (hn::AllFalse(intTag, live)) {
                    continue;
                }
                triangles = ManyTriangles(arena_, hn::IfThenElse(live, nearest, splatInt(seed)));
                anchor = triangles.fetch(anchorOf);
            }
            // They are also moved to its vertex 0, so that the shader sees no wild values.
            const Mask keep = hn::RebindMask(floatTag, live);
            interpolateStamp(triangles, anchor.z,
                             hn::IfThenElseZero(keep, sampleX_[stamp] - anchor.x),
                             hn::IfThenElseZero(keep, waiting.sampleY - anchor.y), quads,
                             &varyings_[0][count * laneCount]);
            live_[count] = live;
            bandOffsets_[count++] = stamp * laneCount;
        }
        return count;
    }

    Int packedColors(int stamp) const {
        const int lane = stamp * laneCount;
        return hn::BitCast(intTag, packRgba8({load(&colors_[0][lane]), load(&colors_[1][lane]),
                                              load(&colors_[2][lane]), load(&colors_[3][lane])}));
    }

    static constexpr auto anchorOf = [](const TriangleRecord& record) { return &record.anchor; };

    // The packet, and for each of its stamps where it came from.
    alignas(64) float varyings_[maxVaryings][packetLanes];
    alignas(64) float colors_[4][packetLanes];
    hn::Mask<hn::ScalableTag<std::int32_t>> live_[stampsPerRow];
    std::ptrdiff_t bandOffsets_[stampsPerRow];

    Float sampleX_[stampsPerRow];
    const Arena& arena_;
    std::span<const Draw> draws_;
};

// Returns how many fragments it shaded.
HWY_NOINLINE HWY_FLATTEN int shadeVisible(const Batch& batch, const Target& target, Tile& tile) {
    BandShader shader(batch, tile.origin);
    ColorBand band;
    int shaded = 0;
    for (int y = 0; y < tileSide; y += stampHeight) {
        band.begin(target, tile, y);
        shaded += shader.shade(&tile.nearest[stampAt(0, y)], tile.origin.y + y, band);
        band.storeInImage();
    }
    return shaded;
}
