// Fetches the texels that the fast paths have located.
//
// unit.cpp includes this file once for each `Float` type.

using Row = TextureRequest::Row;
constexpr int maxLanes = TextureRequest::maxLanes;

// Copies `Count` adjacent texels for each lane, with ordinary loads, which many CPUs do faster than
// a gather. `volatile` stops the compiler from vectorizing the loop, which would make it much
// slower.
template <int Count>
RASTER_INLINE void fetchTexels(const std::int32_t* plane, const std::int32_t* indices,
                               std::ptrdiff_t lanes, void* texels) {
    for (std::ptrdiff_t first = 0; first < lanes; first += laneCount) {
#pragma GCC unroll 16
        for (std::ptrdiff_t lane = first; lane < first + laneCount; ++lane) {
            const volatile std::int32_t& index = indices[lane];
            std::memcpy(static_cast<std::int32_t*>(texels) + Count * lane, plane + index,
                        Count * sizeof *plane);
        }
    }
}

// The 2×2 texels around each lane's coordinates in one mip level. The two texels of a row are
// adjacent in memory even across the texture's edge (see Texture::padding), so one load fetches
// both.
class TexelQuads {
public:
    // `column` and `row` are those of the bottom left texel.
    RASTER_INLINE void place(const Level& level, Int column, Int row, int lane) {
        const Int index = level.indexOf(column, row);
        store(index, &rowStarts_[0][lane]);
        store(index + level.pitch, &rowStarts_[1][lane]);
    }

    RASTER_INLINE void fetch(const std::int32_t* plane, int lanes) {
        fetchTexels<2>(plane, rowStarts_[0], lanes, pairs_[0]);
        fetchTexels<2>(plane, rowStarts_[1], lanes, pairs_[1]);
    }

    // The texels are in the order bottom left, bottom right, top left, top right.
    RASTER_INLINE std::array<Int, 4> at(int lane) const {
        std::array<Int, 4> texels;
        loadPairs(&pairs_[0][2 * lane], texels[0], texels[1]);
        loadPairs(&pairs_[1][2 * lane], texels[2], texels[3]);
        return texels;
    }

private:
    alignas(64) std::int32_t rowStarts_[2][maxLanes];
    alignas(64) std::int32_t pairs_[2][2 * maxLanes];
};
