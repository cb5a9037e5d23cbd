// The fragment shader, once for each pixel at which a triangle waits to be shaded. The work goes
// band by band, where a band is a row of stamps, and draw by draw within it. Each step is then a
// short loop over a packet. Part of tile.cpp.

class BandShader {
public:
    BandShader(const Batch& batch, Tile& tile)
        : quadShader_(batch, tile), batch_(batch), arena_(batch.arena), tile_(tile) {
        for (int stamp = 0; stamp < stampsPerRow; ++stamp) {
            sampleX_[stamp] = samplesFrom(tile.origin.x + stamp * stampWidth, laneX());
        }
    }

    // Afterwards nothing waits. If the tile is then finished, its rows go to `destination`.
    HWY_NOINLINE HWY_FLATTEN void shadeWaiting(const PixelRows* destination = nullptr) {
        bool mustClear = !std::exchange(tile_.hasColors, true);
        if (mustClear) {
            tile_.expectWaiting(0, tileSide - 1);
        }
        const int firstY = std::exchange(tile_.firstWaitingY, tileSide) & -stampHeight;
        const int lastY = std::exchange(tile_.lastWaitingY, -1);
        int storedRows = 0;
        // A pixel's samples may show several triangles. Each round shades one of them.
        for (bool isMoreLeft = true; std::exchange(isMoreLeft, false); mustClear = false) {
            for (int y = firstY; y <= lastY; y += stampHeight) {
                if (mustClear) {
                    tile_.clearBand(y);
                }
                if (destination != nullptr) {
                    prefetchBand(tile_.origin + glm::ivec2(0, y), batch_.grid.imageSize,
                                 *destination);
                }
                if (tile_.samples > 1) {
                    isMoreLeft = chooseAmongSamples(y) || isMoreLeft;
                    shadeBand(&tile_.chosen[stampAt(0, y)], y);
                } else {
                    Slot* waiting = &tile_.layers[0].waiting[stampAt(0, y)];
                    shadeBand(waiting, y);
                    if (destination == nullptr) {
                        std::fill_n(waiting, stampAt(0, stampHeight), noSlot);
                    } else if (quadShader_.isIdle()) {
                        storeRows(tile_, batch_.drawing, *destination,
                                  std::exchange(storedRows, y + stampHeight), y + stampHeight);
                    }
                }
                quadShader_.flushIfFull();
            }
            quadShader_.flush();
        }
        if (destination != nullptr) {
            resolveSamples(tile_, batch_.drawing.isSrgb());
            storeRows(tile_, batch_.drawing, *destination, storedRows, tileSide);
        }
    }

    int shadedCount() const { return shaded_ + quadShader_.shadedCount; }

private:
    using StampSet = std::uint64_t;  // a bit for each stamp of the band

    struct Band {
        Slot* nearest;
        int y;  // in the tile
        Float sampleY;
        StampSet whole;  // every pixel sees the same triangle
        StampSet mixed;  // on an edge
    };

    // Returns whether any sample of the band still waits.
    bool chooseAmongSamples(int y) {
        Int left = splatInt(noSlot);
        for (int stamp = stampAt(0, y); stamp < stampAt(0, y + stampHeight); stamp += laneCount) {
            Int chosen = splatInt(noSlot), won = splatInt(0);
            for (const Layer& layer : tile_.layers) {
                chosen = hn::Max(chosen, load(&layer.waiting[stamp]));
            }
            for (int sample = 0; sample < maxSamples; ++sample) {
                Slot* waiting = &tile_.layers[sample].waiting[stamp];
                const IntMask isChosen = load(waiting) == chosen;
                won = won | hn::IfThenElseZero(isChosen, splatInt(1 << sample));
                store(hn::IfThenZeroElse(isChosen, load(waiting)), waiting);
                left = left | load(waiting);
            }
            store(chosen, &tile_.chosen[stamp]);
            store(won, &tile_.chosenSamples[stamp]);
        }
        return !hn::AllTrue(intTag, left == splatInt(noSlot));
    }

    // Uses up `nearest`.
    void shadeBand(Slot* nearest, int y) {
        // The stamps are sorted into kinds first. Asking each in turn would be a branch that the
        // CPU often guesses wrongly.
        StampSet mixed = 0, occupied = 0;
        for (int stamp = stampsPerRow - 1; stamp >= 0; --stamp) {
            const Slot* slots = nearest + stamp * laneCount;
            mixed = 2 * mixed + !hn::AllTrue(intTag, load(slots) == splatInt(slots[0]));
            occupied = 2 * occupied + (slots[0] != noSlot);
        }
        Band waiting{nearest, y, samplesFrom(tile_.origin.y + y, laneY()), occupied & ~mixed,
                     mixed};
        while ((waiting.whole | waiting.mixed) != 0 && !batch_.alarm.isRaised()) {
            const Slot* stamp =
                nearest + std::countr_zero(waiting.whole | waiting.mixed) * laneCount;
            shadeDraw(firstSeenIn(stamp), waiting);
        }
    }

    static Slot firstSeenIn(const Slot* stamp) {
        return stamp[std::countr_zero(laneBits(intTag, load(stamp) > splatInt(noSlot)))];
    }

    // Shades what is waiting of the draw that the triangle `seed` belongs to.
    void shadeDraw(Slot seed, Band& waiting) {
        const int drawIndex = arena_.at<TriangleRecord>(seed).anchor.draw;
        const Draw& draw = batch_.draws[drawIndex];
        const detail::Program& program = *draw.program;
        const bool inQuads = program.takesDerivatives;
        if (inQuads && laneCount < 4) {
            waiting.mixed |= std::exchange(waiting.whole, 0);  // A stamp is too small for a quad.
        }

        // Lambert's case is compiled apart, with no loop and no branch left in it.
        const bool isPlain = program.varyingCount == 3 && program.firstFlatVarying >= 3 &&
                             !program.readsPixel && !inQuads;
        const auto [wholeCount, count] =
            isPlain ? pack(seed, drawIndex, {QuadCounts(1), false, 0, /*skipsFourth=*/true}, false,
                           waiting)
                    : pack(seed, drawIndex,
                           {QuadCounts(program), program.readsPixel, batch_.grid.imageSize.height},
                           inQuads, waiting);

        packet_.shade(draw, count * laneCount);
        shaded_ += wholeCount * laneCount;
        for (int i = wholeCount; i < count; ++i) {
            shaded_ += static_cast<int>(hn::CountTrue(intTag, live_[i]));
        }

        const OutputStage stage(batch_, draw, tile_);
        if (stage.onlyStores()) {
            return storeColors(wholeCount, count, inQuads,
                               &tile_.layers[0].colors[stampAt(0, waiting.y)]);
        }
        for (int i = 0; i < count; ++i) {
            const Mask live = i < wholeCount ? hn::FirstN(floatTag, laneCount)
                                             : hn::RebindMask(floatTag, live_[i]);
            stage.write(stampAt(0, waiting.y) + bandOffsets_[i], live, [&](int row) {
                const Float values = load(&packet_.outputs[row][i * laneCount]);
                return inQuads ? betweenRowsAndQuads(values) : values;
            });
        }
    }

    void storeColors(int wholeCount, int count, bool inQuads, std::int32_t* band) const {
        const bool isSrgb = batch_.drawing.isSrgb();
        const auto packed = [&](std::ptrdiff_t i) {
            return packColor(
                colorIn([&](int row) { return load(&packet_.outputs[row][i * laneCount]); }),
                isSrgb);
        };
        for (int i = 0; i < wholeCount; ++i) {
            store(inQuads ? betweenRowsAndQuads(packed(i)) : packed(i), band + bandOffsets_[i]);
        }
        for (int i = wholeCount; i < count; ++i) {
            store(hn::IfThenElse(live_[i], packed(i), load(band + bandOffsets_[i])),
                  band + bandOffsets_[i]);
        }
    }

    // These move the draw's stamps into the packet, and return how many it then holds.
    std::pair<int, int> pack(Slot seed, int draw, Needs needs, bool inQuads, Band& waiting) {
        const int wholeCount = packWhole(draw, needs, inQuads, waiting);
        return {wholeCount, packMixed(seed, needs, inQuads, wholeCount, waiting)};
    }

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
                quadShader_.take(static_cast<int>(stamp) * stampWidth, waiting.y,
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

    // The packet, and for each of its stamps where it came from.
    FragmentPacket packet_;
    IntMask live_[stampsPerRow];
    std::ptrdiff_t bandOffsets_[stampsPerRow];

    Float sampleX_[stampsPerRow];
    QuadShader quadShader_;
    const Batch& batch_;
    const Arena& arena_;
    Tile& tile_;
    int shaded_ = 0;
};
