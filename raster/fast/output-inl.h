// The output stage for the usual state: discarding, the late depth test, blending and writing to
// the tile. reference/framebuffer.cpp is the plain version. tile_phase.cpp includes this file.

// Returns the pixels of a patch that must be shaded. A shader that takes derivatives needs all four
// pixels of each 2×2 quad that the patch touches.
template <int Samples>
RASTER_INLINE unsigned shadedPixelsOf(Patch<Samples> patch, bool inQuads) {
    const unsigned pixels = patch.pixels(), pairs = pixels | pixels >> 1;
    return inQuads ? ((pairs | pairs >> 2) & 0x1111) * 0b1111 : pixels;
}

// Calls `visit` for each vector of each patch. Its last argument is a function that loads a row
// of the packet and moves each value to the lane of its pixel.
template <bool IsPacked, int Samples, class Visit>
RASTER_INLINE void forEachVector(std::span<const Patch<Samples>> patches, bool inQuads,
                                 Visit visit) {
    std::ptrdiff_t offset = 0;
    for (const Patch<Samples> patch : patches) {
        const unsigned pixels = IsPacked ? shadedPixelsOf(patch, inQuads) : wholeStamp;
        for (int first = 0; first < pixelsPerStamp; first += laneCount) {
            const unsigned lanes = lanesFrom(pixels, first);
            visit(patch, first, [&](const float* row) {
                const Float values = hn::LoadU(floatTag, row + offset);
                return IsPacked ? fromBits(expand(asInt(bitsOf(values)), lanes)) : values;
            });
            offset += IsPacked ? std::popcount(lanes) : laneCount;
        }
    }
}

// Returns the lanes whose fragments the shader has not discarded. If a shader did not end, this
// raises the alarm.
template <int Samples>
RASTER_INLINE unsigned lanesKept(const Batch& batch, glm::ivec2 tileOrigin, Patch<Samples> patch,
                                 int first, Float outcome) {
    for (unsigned endless = patch.pixels() & laneBits(floatTag, outcome > splat(0)) << first;
         endless != 0; endless &= endless - 1) {
        const glm::ivec2 pixel =
            tileOrigin + cornerOfStamp(patch.stamp) + pixelInStamp(std::countr_zero(endless));
        if (batch.grid.holds(pixel)) {
            batch.endlessLoop.raise(pixel);
        }
    }
    return ~laneBits(floatTag, outcome == splat(detail::discardedOutcome));
}

template <int Samples>
class OutputStage {
public:
    using Patches = std::span<const Patch<Samples>>;

    OutputStage(const Batch& batch, const Draw& draw, const Tile& tile, const TriangleGroup* groups)
        : batch_(batch),
          program_(*draw.program),
          groups_(groups),
          tile_(tile.samples()),
          tileOrigin_(tile.origin),
          depth_(draw.call->depth),
          blend_(draw.blend),
          isSrgb_(batch.isSrgb()) {}

    // Writes the shader's outputs to the tile. The packet holds the patches' fragments in order: as
    // whole stamps or, if IsPacked, with no lanes for the pixels that were not shaded.
    template <bool IsPacked>
    void write(Patches patches, FragmentPacket& packet, int lanes) const {
        if (program_.decidesVisibility() || program_.fragmentMayNotEnd) {
            return forEachVector<IsPacked>(
                patches, program_.takesDerivatives, [&](auto patch, int first, auto fetch) {
                    writeWithTests(patch, first,
                                   [&](int row) { return fetch(packet.outputs[row]); });
                });
        }
        const auto colorIn = [&](auto fetch) -> Vec4 {
            return {fetch(packet.outputs[0]), fetch(packet.outputs[1]), fetch(packet.outputs[2]),
                    fetch(packet.outputs[3])};
        };
        const OutputStage stage = *this;  // No store in a loop can alias this local copy.
        if (blend_) {
            forEachVector<IsPacked>(patches, program_.takesDerivatives,
                                    [&](auto patch, int first, auto fetch) {
                                        const Vec4 color = colorIn(fetch);
                                        for (int sample = 0; sample < Samples; ++sample) {
                                            stage.blend(color, maskOf(patch.lanes(sample, first)),
                                                        stage.colorsAt(patch, first, sample));
                                        }
                                    });
        } else if constexpr (IsPacked) {
            // The colours are converted to bytes before they are spread over their stamps, while
            // every lane is still in use.
            packet.packColors(0, lanes, isSrgb_);
            forEachVector<true>(
                patches, program_.takesDerivatives, [&](auto patch, int first, auto fetch) {
                    stage.replace(patch, first, asInt(bitsOf(fetch(packet.outputs[0]))));
                });
        } else {
            forEachVector<false>(
                patches, program_.takesDerivatives, [&](auto patch, int first, auto fetch) {
                    stage.replace(patch, first, packColor(colorIn(fetch), stage.isSrgb_));
                });
        }
    }

    // Removes the samples that fail the depth test, and writes no depths. The rasterizer skips the
    // test for a shader that may discard, so it is made here, just before shading.
    void testDepth(Patch<Samples>& patch) const {
        const DepthPlane plane = depthPlaneOf(patch);
        decltype(patch.samples) passed = 0;
        for (int sample = 0; sample < Samples; ++sample) {
            for (int first = 0; first < pixelsPerStamp; first += laneCount) {
                const Float depth = plane.at<Samples>(centresOf(patch.stamp, first), sample);
                const decltype(passed) lanes = laneBits(
                    floatTag, passes(depth_.test, depth, load(depthsAt(patch, first, sample))));
                passed |= lanes << (sample * pixelsPerStamp + first);
            }
        }
        patch.samples &= passed;
    }

private:
    std::int32_t* colorsAt(Patch<Samples> patch, int first, int sample) const {
        return &tile_[sample].colors[patch.stamp * std::size_t{pixelsPerStamp} + first];
    }
    float* depthsAt(Patch<Samples> patch, int first, int sample) const {
        return &tile_[sample].depths[patch.stamp * std::size_t{pixelsPerStamp} + first];
    }
    DepthPlane depthPlaneOf(Patch<Samples> patch) const {
        return {groups_[patch.triangle / laneCount], patch.triangle % laneCount};
    }

    RASTER_INLINE void replace(Patch<Samples> patch, int first, Int colors) const {
        for (int sample = 0; sample < Samples; ++sample) {
            storeWhere(maskOf(patch.lanes(sample, first)), colors, colorsAt(patch, first, sample));
        }
    }

    RASTER_INLINE void blend(Vec4 color, Mask written, std::int32_t* stored) const {
        const Int old = load(stored);
        const Vec4 under = unpackColor(old, isSrgb_);
        const Float alpha = saturate(color.w);
        const auto share = [&](PlainBlend::Factor factor) {
            return fma(splat(factor.perAlpha), alpha, splat(factor.constant));
        };
        const Float ofNew = share(blend_->ofNewColor), ofOld = share(blend_->ofOldColor);
        const Vec4 mixed{
            fma(saturate(color.x), ofNew, under.x * ofOld),
            fma(saturate(color.y), ofNew, under.y * ofOld),
            fma(saturate(color.z), ofNew, under.z * ofOld),
            fma(alpha, share(blend_->ofNewAlpha), under.w * share(blend_->ofOldAlpha))};
        store(select(written, packColor(mixed, isSrgb_), old), stored);
    }

    // This is the path for a shader that may discard, write its depth or loop forever.
    template <class Output>
    RASTER_INLINE void writeWithTests(Patch<Samples> patch, int first, Output output) const {
        unsigned kept = allLanes;
        if (program_.discards || program_.fragmentMayNotEnd) {
            kept =
                lanesKept(batch_, tileOrigin_, patch, first, output(detail::fragmentOutcomeOutput));
        }
        const Vec4 color{output(0), output(1), output(2), output(3)};
        const Int packed = blend_ ? splatInt(0) : packColor(color, isSrgb_);
        for (int sample = 0; sample < Samples; ++sample) {
            Mask written = maskOf(patch.lanes(sample, first) & kept);
            if (program_.decidesVisibility()) {
                float* stored = depthsAt(patch, first, sample);
                const Float depth = program_.writesDepth
                                        ? output(detail::depthOutput)
                                        : depthPlaneOf(patch).template at<Samples>(
                                              centresOf(patch.stamp, first), sample);
                written = hn::And(written, passes(depth_.test, depth, load(stored)));
                store(depth_.write ? select(written, depth, load(stored)) : load(stored), stored);
            }
            if (!blend_) {
                storeWhere(written, packed, colorsAt(patch, first, sample));
            } else {
                blend(color, written, colorsAt(patch, first, sample));
            }
        }
    }

    const Batch& batch_;
    const detail::Program& program_;
    const TriangleGroup* groups_;
    SampleValues* tile_;
    glm::ivec2 tileOrigin_;
    DepthState depth_;
    std::optional<PlainBlend> blend_;
    bool isSrgb_;
};
