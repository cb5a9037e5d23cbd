// The pixels that a triangle may cover along one axis, a triangle to a lane. Both phases ask.

struct Span {
    Int first, last;  // For many a small triangle there are none, and the first is the greater.
    Int subpixels;    // from its lowest corner to its highest

    // The corners are given from the centre of pixel 0. `reach` is how far samples lie from their
    // pixels' centres.
    RASTER_INLINE Span(Int a, Int b, Int c, int pixels, int reach) {
        const Int lowest = hn::Min(a, hn::Min(b, c)), highest = hn::Max(a, hn::Max(b, c));
        first = hn::Max(shiftRight<subpixelBits>(lowest + splatInt(subpixelsPerPixel - 1 - reach)),
                        splatInt(0));
        last = hn::Min(shiftRight<subpixelBits>(highest + splatInt(reach)), splatInt(pixels - 1));
        subpixels = highest - lowest;
    }
};

constexpr int sampleReachOf(int samples) {
    return samples == 1 ? 0 : greatestSampleOffset;
}
