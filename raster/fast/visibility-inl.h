// The fine rasterizer: coverage and the depth test, a sample to a lane. In: a triangle and a stamp.
// Out: new depths, and a patch. Nothing is shaded yet. Compare reference/coverage.h.
// Part of tile.cpp.

// A depth test takes lanes that are all ones outside the triangle, and returns those that pass.
// This is the usual one. All ones is a NaN, which is less than nothing.
struct KeepNearest {
    RASTER_INLINE unsigned operator()(Int outside, Float depth, float* stored) const {
        const Float ours = hn::Or(depth, fromBits(outside)), before = load(stored);
        store(min(ours, before), stored);
        return laneBits(floatTag, ours < before);
    }
};

struct KeepPassing {
    Compare test;
    bool writes;

    RASTER_INLINE unsigned operator()(Int outside, Float depth, float* stored) const {
        const Float before = load(stored);
        const Mask passed =
            hn::AndNot(hn::MaskFromVec(fromBits(outside)), passes(test, depth, before));
        store(writes ? select(passed, depth, before) : before, stored);
        return laneBits(floatTag, passed);
    }
};

// Edges give, for some lanes of a stamp, a number that is negative outside the triangle. These
// stand in for them where none comes near.
struct NoEdges {
    RASTER_INLINE static Int sideOf(unsigned /*stamp*/, int /*first*/, int /*sample*/) {
        return splatInt(0);
    }
};

// Small enough to live in registers.
template <int Samples, class DepthTest>
struct FineRasterizer {
    SampleValues* tile;
    DepthTest test;
    Patch<Samples>* end;
    Int missed = splatInt(0);  // minus the samples that were not covered
    int stampCount = 0;

    template <class Edges>
    RASTER_INLINE void rasterize(int triangle, unsigned stamp, const Edges& edges,
                                 const DepthPlane& depth) {
        typename Patch<Samples>::SampleBits passed = 0;
#pragma GCC unroll 4
        for (int first = 0; first < pixelsPerStamp; first += laneCount) {
            const Centres pixels = centresOf(stamp, first);
            Int sides[Samples];
#pragma GCC unroll 4
            for (int sample = 0; sample < Samples; ++sample) {
                sides[sample] = edges.sideOf(stamp, first, sample);
            }
#pragma GCC unroll 4
            for (int sample = 0; sample < Samples; ++sample) {
                const Int outside = hn::BroadcastSignBit(sides[sample]);
                missed = missed + outside;
                const decltype(passed) lanes =
                    test(outside, depth.at<Samples>(pixels, sample),
                         &tile[sample].depths[stamp * std::size_t{pixelsPerStamp} + first]);
                passed |= lanes << (sample * pixelsPerStamp + first);
            }
        }
        // An empty patch is written too, and then overwritten: the CPU would often guess a branch
        // wrongly.
        *end = {static_cast<std::uint16_t>(triangle), static_cast<std::uint16_t>(stamp), passed};
        end += passed != 0 ? 1 : 0;
        ++stampCount;
    }

    int coveredSamples() const {
        return stampCount * pixelsPerStamp * Samples + hn::GetLane(hn::SumOfLanes(intTag, missed));
    }
};
