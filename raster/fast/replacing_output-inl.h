// A fast path for a draw that just replaces the colours in its targets, whatever their number and
// formats, as the passes of deferred shading and post-processing do. It looks at each format once
// for a whole packet, where general_output-inl.h does so for every vector. tile_phase.cpp includes
// this file.

// Rounds a row of the shader's outputs to the words that one channel of a target stores.
HWY_NOINLINE HWY_FLATTEN void roundToWords(float* row, int lanes, const FormatInfo format,
                                           int channel) {
    for (int lane = 0; format.bits[channel] < 32 && lane < lanes; lane += laneCount) {
        store(fromBits(channelWordOf(load(row + lane), format, channel)), row + lane);
    }
}

// The patches must have passed every test. The packet holds their fragments, as in
// OutputStage::write(), and is overwritten.
template <bool IsPacked, int Samples>
HWY_NOINLINE HWY_FLATTEN void replaceColors(std::span<const Patch<Samples>> patches,
                                            FragmentPacket& packet, int lanes, bool inQuads,
                                            const RenderPass& pass, const Tile& tile) {
    for (int target = 0, plane = 0; target < pass.colorCount; ++target) {
        const FormatInfo& format = infoOf(pass.colorBuffers[target].format);
        auto* const rows = &packet.outputs[detail::colorOutput(target)];
        for (int word = 0; word < format.wordCount(); ++word, ++plane) {
            if (format.isPacked()) {
                packet.packColors(target, lanes, format.format == TexelFormat::Srgb8);
            } else {
                roundToWords(rows[word], lanes, format, word);
            }
            std::int32_t* planes[Samples];
            for (int sample = 0; sample < Samples; ++sample) {
                planes[sample] = tile.plane(plane, sample);
            }
            forEachVector<IsPacked>(patches, inQuads, [&](auto patch, int first, auto fetch) {
                const Int words = asInt(bitsOf(fetch(rows[word])));
                for (int sample = 0; sample < Samples; ++sample) {
                    storeWhere(maskOf(patch.lanes(sample, first)), words,
                               planes[sample] + patch.stamp * pixelsPerStamp + first);
                }
            });
        }
    }
}
