// The multisample resolve. Part of tile.cpp.

// Leaves each pixel's average in its first sample.
void resolveSamples(SampleValues* tile, bool isSrgb) {
    for (int first = 0; first < pixelsPerTile; first += laneCount) {
        Int samples[maxSamples];
        Int differences = splatInt(0);
        for (int i = 0; i < maxSamples; ++i) {
            samples[i] = load(&tile[i].colors[first]);
            differences = differences | (samples[i] ^ samples[0]);
        }
        if (!hn::AllTrue(intTag, differences == splatInt(0))) {
            store(resolved(samples, isSrgb), &tile[0].colors[first]);
        }
    }
}
