// The fragment shader and the colour write, once for each pixel that a triangle won. The work goes
// band by band, where a band is a row of stamps, and draw by draw within it. Each step is then a
// short loop over a packet. Part of tile.cpp.

class BandShader {
public:
    BandShader(const Batch& batch, glm::ivec2 tileOrigin, QuadShader& quadShader)
        : batch_(batch), arena_(batch.arena), tileX_(tileOrigin.x), quadShader_(quadShader) {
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
        Band waiting{nearest, y, samplesFrom(y, laneY()), occupied & ~mixed, mixed};

        int shaded = 0;
        while ((waiting.whole | waiting.mixed) != 0 && !batch_.alarm.isRaised()) {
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
        int y;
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
        const Draw& draw = batch_.draws[drawIndex];
        const Needs needs{QuadCounts(*draw.program), draw.program->readsPixel,
                          batch_.grid.imageSize.height};
        const bool inQuads = draw.program->takesDerivatives;
        if (inQuads && laneCount < 4) {
            waiting.mixed |= std::exchange(waiting.whole, 0);  // A stamp is too small for a quad.
        }
        // Lambert's case is compiled apart, with no loop and no branch left in it.
        const bool isPlain = needs.quads == QuadCounts(1) && !needs.pixel && !inQuads;
        const int wholeCount = isPlain
                                   ? packWhole(drawIndex, {QuadCounts(1), false, 0}, false, waiting)
                                   : packWhole(drawIndex, needs, inQuads, waiting);
        const int count = packMixed(seed, needs, inQuads, wholeCount, waiting);

        packet_.shade(draw, count * laneCount);
        if (draw.program->fragmentMayNotEnd) {
            checkOutcomes(wholeCount, count, inQuads, waiting.y);
        }

        int shaded = wholeCount * laneCount;
        for (int i = 0; i < wholeCount; ++i) {
            const Int colors = packet_.packedColors(i * laneCount);
            store(inQuads ? betweenRowsAndQuads(colors) : colors, &band.colors[bandOffsets_[i]]);
        }
        for (int i = wholeCount; i < count; ++i) {
            std::int32_t* pixels = &band.colors[bandOffsets_[i]];
            store(hn::IfThenElse(live_[i], packet_.packedColors(i * laneCount), load(pixels)),
                  pixels);
            shaded += static_cast<int>(hn::CountTrue(intTag, live_[i]));
        }
        return shaded;
    }

    // Both of these move the draw's stamps into the packet, and return how many it then holds.
    int packWhole(int draw, Needs needs, bool inQuads, Band& waiting) {
        const Band band = waiting;  // A local copy, which no store in the loop can alias.
        const Float sampleY = inQuads ? betweenRowsAndQuads(band.sampleY) : band.sampleY;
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
            const Float sampleX = inQuads ? betweenRowsAndQuads(sampleX_[stamp]) : sampleX_[stamp];
            interpolateLanes(triangle, anchor, sampleX - anchor.x, sampleY - anchor.y, needs,
                             &packet_.inputs[0][count * laneCount]);
            bandOffsets_[count++] = stamp * laneCount;
        }
        waiting.whole = others;
        return static_cast<int>(count);
    }

    // With derivatives, a pixel on an edge needs helper lanes, so those go to the QuadShader.
    int packMixed(Slot seed, Needs needs, bool inQuads, int count, Band& waiting) {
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
            if (inQuads) {
                quadShader_.take(static_cast<int>(stamp) * stampWidth, waiting.y % tileSide,
                                 hn::IfThenElseZero(live, nearest));
                continue;
            }
            // Spare lanes are also moved to its vertex 0, so that the shader sees no wild values.
            const Mask keep = hn::RebindMask(floatTag, live);
            interpolateLanes(triangles, anchor,
                             hn::IfThenElseZero(keep, sampleX_[stamp] - anchor.x),
                             hn::IfThenElseZero(keep, waiting.sampleY - anchor.y), needs,
                             &packet_.inputs[0][count * laneCount]);
            live_[count] = live;
            bandOffsets_[count++] = stamp * laneCount;
        }
        return count;
    }

    void checkOutcomes(int wholeCount, int count, bool inQuads, int y) const {
        for (int i = 0; i < count; ++i) {
            const Float outcomes =
                load(&packet_.outputs[detail::fragmentOutcomeOutput][i * laneCount]);
            unsigned endless =
                laneBits(floatTag, (inQuads ? betweenRowsAndQuads(outcomes) : outcomes) > splat(0));
            for (endless &= i < wholeCount ? ~0U : laneBits(intTag, live_[i]); endless != 0;
                 endless &= endless - 1) {
                const int lane = std::countr_zero(endless);
                const glm::ivec2 pixel(tileX_ + bandOffsets_[i] / stampHeight + lane % stampWidth,
                                       y + lane / stampWidth);
                if (batch_.grid.holds(pixel)) {
                    batch_.alarm.raise(pixel);
                }
            }
        }
    }

    // The packet, and for each of its stamps where it came from.
    FragmentPacket packet_;
    hn::Mask<hn::ScalableTag<std::int32_t>> live_[stampsPerRow];
    std::ptrdiff_t bandOffsets_[stampsPerRow];

    Float sampleX_[stampsPerRow];
    const Batch& batch_;
    const Arena& arena_;
    int tileX_;
    QuadShader& quadShader_;
};

// Returns how many fragments it shaded.
HWY_NOINLINE HWY_FLATTEN int shadeVisible(const Batch& batch, const Target& target, Tile& tile,
                                          QuadShader& quadShader) {
    BandShader shader(batch, tile.origin, quadShader);
    // From here on the QuadShader need not clear the tile, since it writes only behind the bands.
    const bool hadColors = std::exchange(tile.hasColorsInImage, true);
    ColorBand band;
    int shaded = 0;
    for (int y = 0; y < tileSide; y += stampHeight) {
        band.begin(target, tile.origin + glm::ivec2(0, y), hadColors);
        shaded += shader.shade(&tile.nearest[stampAt(0, y)], tile.origin.y + y, band);
        band.storeInImage();
        quadShader.flushIfFull();
    }
    quadShader.flush();
    return shaded;
}
