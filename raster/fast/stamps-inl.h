// A tile's colours and depths, which stay in a core's cache as they would in a GPU's on-chip tile
// memory. They are stored stamp by stamp, in rows of stamps. A stamp is 4×4 pixels, which is one
// vector with AVX-512. Its pixels are in this order, so that every four lanes are a 2×2 quad, as
// derivatives need:
//
//    6  7 14 15
//    4  5 12 13
//    2  3 10 11
//    0  1  8  9
//
// tile_phase.cpp includes this file.

constexpr int stampSide = 4, pixelsPerStamp = stampSide * stampSide;
constexpr int stampsPerRow = tileSide / stampSide, stampsPerTile = stampsPerRow * stampsPerRow;
constexpr unsigned wholeStamp = (1U << pixelsPerStamp) - 1;

// Returns a lane's pixel, relative to the stamp's bottom left corner.
constexpr glm::ivec2 pixelInStamp(int lane) {
    return {lane / 8 * 2 + lane % 2, lane / 2 % 4};
}

// Returns a stamp's bottom left pixel, relative to the tile's bottom left corner.
constexpr glm::ivec2 cornerOfStamp(unsigned stamp) {
    return {stamp % stampsPerRow * stampSide, stamp / stampsPerRow * stampSide};
}

struct StampTables {
    alignas(64) std::int32_t x[pixelsPerStamp] = {}, y[pixelsPerStamp] = {};  // pixelInStamp()
    // The pixel centres for each column or row of stamps, in subpixels from the centre of the
    // tile's first pixel.
    alignas(64) float centreX[stampsPerRow][pixelsPerStamp] = {};
    alignas(64) float centreY[stampsPerRow][pixelsPerStamp] = {};

    constexpr StampTables() {
        for (int lane = 0; lane < pixelsPerStamp; ++lane) {
            x[lane] = pixelInStamp(lane).x;
            y[lane] = pixelInStamp(lane).y;
            for (int i = 0; i < stampsPerRow; ++i) {
                centreX[i][lane] = static_cast<float>((i * stampSide + x[lane]) << subpixelBits);
                centreY[i][lane] = static_cast<float>((i * stampSide + y[lane]) << subpixelBits);
            }
        }
    }
};
constexpr StampTables stampTables;

// A vector of pixel centres, in subpixels from the centre of the tile's first pixel. They are whole
// numbers, so their sums and differences are exact.
struct Centres {
    Float x, y;
};

// Returns the pixel centres of the vector that starts at lane `first` of the stamp.
RASTER_INLINE Centres centresOf(std::size_t stamp, int first) {
    return {load(&stampTables.centreX[stamp % stampsPerRow][first]),
            load(&stampTables.centreY[stamp / stampsPerRow][first])};
}
