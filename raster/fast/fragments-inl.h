// Runs the fragment shader for one draw's patches (patches-inl.h), and passes the colours on to the
// tile. A patch that fills its stamp goes into a packet as it is. The fragments of the other
// patches are packed together, so that no lane is idle however small the triangles are.
// tile_phase.cpp includes this file.

template <int Samples>
class PatchShader {
public:
    using Patches = std::span<Patch<Samples>>;

    std::uint64_t shadedCount = 0;

    PatchShader(const Batch& batch, const Tile& tile, const TriangleGroup* groups,
                ImageWriter& image)
        : interpolator_(batch, tile.origin),
          batch_(batch),
          tile_(tile),
          groups_(groups),
          image_(image) {}

    // Shades the patches, and overwrites their list as it goes. The patches of an opaque draw must
    // not overlap.
    HWY_NOINLINE HWY_FLATTEN void shade(const Draw& draw, bool isOpaque, Patches patches) {
        interpolator_.forgetGroup();
        general_.reset();
        if (!draw.hasPlainOutput || testsLateIn(tile_, draw)) {
            general_.emplace(batch_, draw, tile_, groups_);
        }
        while (!patches.empty()) {
            const Patches layer = isOpaque ? patches : firstLayerOf(patches);
            testBeforeShading(draw, layer);
            if (draw.isShaded) {
                shadeInAnyOrder(draw, layer);
            }
            patches = patches.subspan(layer.size());
        }
    }

private:
    OutputStage<Samples> outputStageOf(const Draw& draw) const {
        return {batch_, draw, tile_, groups_};
    }

    static GeneralOutput::AnyPatch widened(Patch<Samples> patch) {
        return {patch.triangle, patch.stamp, patch.samples};
    }

    void testBeforeShading(const Draw& draw, Patches patches) const {
        if (general_) {
            for (Patch<Samples>& patch : patches) {
                patch.samples = general_->testBeforeShading(widened(patch));
            }
        } else if (draw.program->discards && !draw.program->writesDepth) {
            for (Patch<Samples>& patch : patches) {
                outputStageOf(draw).testDepth(patch);
            }
        }
    }

    template <bool IsPacked>
    HWY_NOINLINE HWY_FLATTEN void writeGenerally(const detail::Program& program,
                                                 std::span<const Patch<Samples>> patches) const {
        const int rowCount = detail::colorOutput(program.colorCount());
        forEachVector<IsPacked>(patches, program.takesDerivatives,
                                [&](auto patch, int first, auto fetch) {
                                    Float outputs[detail::fragmentOutputCount];
                                    for (int row = 0; row < rowCount; ++row) {
                                        outputs[row] = fetch(packet_.outputs[row]);
                                    }
                                    general_->write(widened(patch), first, outputs);
                                });
    }

    // Returns the leading patches, up to the first one that overlaps an earlier one. Those can be
    // shaded and blended in any order.
    static Patches firstLayerOf(Patches patches) {
        typename Patch<Samples>::SampleBits taken[stampsPerTile] = {};
        std::size_t count = 0;
        for (;
             count < patches.size() && (taken[patches[count].stamp] & patches[count].samples) == 0;
             ++count) {
            taken[patches[count].stamp] |= patches[count].samples;
        }
        return patches.first(count);
    }

    void shadeInAnyOrder(const Draw& draw, Patches patches) {
        // The patches are split into those that shade a whole stamp and the rest. A whole one has a
        // sample in each of the stamp's four quads, and patches do not overlap, so a stamp has at
        // most 4 × Samples of them.
        Patch<Samples> whole[4 * Samples * stampsPerTile + 1];
        Patch<Samples>*wholeEnd = whole, *partialEnd = patches.data();
        const bool inQuads = draw.program->takesDerivatives;
        int shaded = 0;
        for (const Patch<Samples> patch : patches) {
            const unsigned pixels = shadedPixelsOf(patch, inQuads);
            *wholeEnd = *partialEnd = patch;
            wholeEnd += pixels == wholeStamp ? 1 : 0;
            partialEnd += pixels - 1 < wholeStamp - 1 ? 1 : 0;  // neither empty nor whole
            shaded += std::popcount(patch.pixels());
        }
        shadedCount += shaded;
        shadeInPackets<false>(draw, {whole, wholeEnd});
        shadeInPackets<true>(draw, {patches.data(), partialEnd});
    }

    struct Filled {
        std::size_t patches;
        int lanes;
    };

    template <bool IsPacked>
    HWY_NOINLINE HWY_FLATTEN void shadeInPackets(const Draw& draw, Patches patches) {
        const detail::Program& program = *draw.program;
        while (!patches.empty() && !batch_.endlessLoop.isRaised()) {
            Filled filled{};
            if constexpr (IsPacked) {
                filled = Interpolator::isPlain(program) ? fillPacked<true>(draw, patches)
                                                        : fillPacked<false>(draw, patches);
            } else {
                filled = Interpolator::isPlain(program) ? fillWhole<true>(draw, patches)
                                                        : fillWhole<false>(draw, patches);
            }
            image_.advance();
            packet_.shade(draw, filled.lanes);
            if (general_ && draw.replacesColors) {
                replaceColors<IsPacked, Samples>(patches.first(filled.patches), packet_,
                                                 filled.lanes, program.takesDerivatives,
                                                 batch_.renderPass, tile_);
            } else if (general_) {
                writeGenerally<IsPacked>(program, patches.first(filled.patches));
            } else {
                outputStageOf(draw).template write<IsPacked>(patches.first(filled.patches), packet_,
                                                             filled.lanes);
            }
            patches = patches.subspan(filled.patches);
        }
    }

    // fillWhole() and fillPacked() interpolate the leading patches into the packet, until it is
    // full.
    template <bool IsPlain>
    Filled fillWhole(const Draw& draw, Patches patches) {
        const std::size_t count =
            std::min<std::size_t>(patches.size(), packetLanes / pixelsPerStamp);
        for (std::size_t i = 0; i < count;) {
            const int triangle = patches[i].triangle;
            interpolator_.use(groups_[triangle / laneCount], draw);
            const auto interpolate = interpolator_.of<IsPlain>(OneTriangle{triangle % laneCount});
            do {
                for (int first = 0; first < pixelsPerStamp; first += laneCount) {
                    interpolate(centresOf(patches[i].stamp, first),
                                &packet_.inputs[0][i * pixelsPerStamp + first]);
                }
                ++i;
            } while (i < count && patches[i].triangle == triangle);
        }
        return {count, static_cast<int>(count) * pixelsPerStamp};
    }

    template <bool IsPlain>
    Filled fillPacked(const Draw& draw, Patches patches) {
        // Each fragment is one word. The low 16 bits are its triangle, the next 8 its stamp, and
        // the top 8 its pixel within the stamp.
        alignas(64) std::int32_t fragments[packetStride + laneCount];
        const bool inQuads = draw.program->takesDerivatives;
        std::int32_t* end = fragments;
        std::size_t count = 0;
        for (; count < patches.size() && end <= fragments + packetLanes - pixelsPerStamp; ++count) {
            std::int32_t place = 0;
            std::memcpy(&place, &patches[count], sizeof place);
            const unsigned pixels = shadedPixelsOf(patches[count], inQuads);
            for (int first = 0; first < pixelsPerStamp; first += laneCount) {
                const Int inStamp = hn::ShiftLeft<24>(load(&stampTables.x[first])) |
                                    hn::ShiftLeft<26>(load(&stampTables.y[first]));
                end = append(splatInt(place) | inStamp, lanesFrom(pixels, first), end);
            }
        }
        // Unused lanes repeat the last fragment, so that the shader sees no garbage values.
        hn::StoreU(splatInt(end[-1]), intTag, end);
        hn::StoreU(splatInt(end[-1]), intTag, end + laneCount);
        const int lanes = static_cast<int>(end - fragments + laneCount - 1) & -laneCount;

        // The interpolator works on one TriangleGroup at a time. Lanes that belong to a later group
        // get meaningless values, which the next iteration overwrites.
        for (int first = 0; first < lanes;) {
            const Int each = hn::LoadU(intTag, fragments + first);
            const int group = (fragments[first] & 0xffff) / laneCount;
            interpolator_.use(groups_[group], draw);
            const Int ofStamp = splatInt(0xf << (subpixelBits + 2)),
                      inStamp = splatInt(3 << subpixelBits);
            interpolator_.of<IsPlain>(AnyTriangles{each & splatInt(laneCount - 1)})(
                {toFloat((shiftRight<6>(each) & ofStamp) | (shiftRight<16>(each) & inStamp)),
                 toFloat((shiftRight<10>(each) & ofStamp) | (shiftRight<18>(each) & inStamp))},
                &packet_.inputs[0][first]);
            first += std::popcount(
                laneBits(intTag, (each & splatInt(0xffff)) < splatInt((group + 1) * laneCount)));
        }
        return {count, lanes};
    }

    FragmentPacket packet_;
    Interpolator interpolator_;
    std::optional<GeneralOutput> general_;  // This is set if the current draw needs it.
    const Batch& batch_;
    const Tile& tile_;
    const TriangleGroup* groups_;
    ImageWriter& image_;
};
