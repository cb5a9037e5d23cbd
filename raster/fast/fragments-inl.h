// Interpolation, the fragment shader and the colour write, once for each pixel that a triangle
// won. Stamps queue up until they make a packet, so that each step is a short loop over many.
// Compare reference/interpolate.cpp. Part of tile.cpp.

// A stamp whose pixels all see one triangle copies that triangle's fields to every lane.
struct OneTriangle {
    const TriangleRecord& record;

    template <class Field>
    Vec4 fetch(Field field) const {
        const auto* values = reinterpret_cast<const float*>(field(record));
        return {splat(values[0]), splat(values[1]), splat(values[2]), splat(values[3])};
    }
};

// Otherwise each lane fetches from its own.
struct ManyTriangles {
    const TriangleRecord* records[laneCount];

    ManyTriangles(const Arena& arena, Int triangles) {
        HWY_ALIGN LineNumber lines[laneCount];
        store(triangles, lines);
        for (int lane = 0; lane < laneCount; ++lane) {
            records[lane] = &arena.at<TriangleRecord>(lines[lane]);
        }
    }

    template <class Field>
    Vec4 fetch(Field field) const {
        return gatherQuads([&](int lane) { return field(*records[lane]); });
    }
};

class FragmentQueue {
public:
    FragmentQueue(const Batch& batch, Tile& tile) : draws_(batch.draws), tile_(tile) {}

    // Queues the `live` lanes of a stamp, whose triangles all belong to one draw.
    template <class Triangles>
    void add(int draw, const Triangles& triangles, Vec4 anchor, int stamp, Float sampleX,
             Float sampleY, Mask live) {
        if (draw != draw_ || count_ == capacity) {
            flush();
            draw_ = draw;
        }
        const Vec4 slopes = triangles.fetch([](auto& record) { return &record.slopes; });
        const Vec4 weightSlopes = triangles.fetch([](auto& record) { return &record.weightSlopes; });
        const TrianglePlanes planes{.depth = {},
                                    .inverseW = {anchor.z, slopes.x, slopes.y},
                                    .weight1OverW = {splat(0), weightSlopes.x, weightSlopes.y},
                                    .weight2OverW = {splat(0), weightSlopes.z, weightSlopes.w}};
        // Spare lanes are moved to vertex 0, so that the shader sees no wild values.
        const Weights weights =
            perspectiveWeights(planes, hn::IfThenElseZero(live, sampleX - anchor.x),
                               hn::IfThenElseZero(live, sampleY - anchor.y));

        for (int quad = 0; quad < quadsFor(draws_[draw].varyingCount); ++quad) {
            const Vec4 at0 = triangles.fetch([&](auto& r) { return &r.varyings()[quad].at0; });
            const Vec4 to1 = triangles.fetch([&](auto& r) { return &r.varyings()[quad].towards1; });
            const Vec4 to2 = triangles.fetch([&](auto& r) { return &r.varyings()[quad].towards2; });
            store(interpolate(at0.x, to1.x, to2.x, weights), &varyings_[4 * quad][count_]);
            store(interpolate(at0.y, to1.y, to2.y, weights), &varyings_[4 * quad + 1][count_]);
            store(interpolate(at0.z, to1.z, to2.z, weights), &varyings_[4 * quad + 2][count_]);
            store(interpolate(at0.w, to1.w, to2.w, weights), &varyings_[4 * quad + 3][count_]);
        }
        stamps_[count_ / laneCount] = stamp;
        live_[count_ / laneCount] = live;
        count_ += laneCount;
    }

    HWY_NOINLINE void flush() {
        const int count = std::exchange(count_, 0);
        if (count == 0) {
            return;
        }
        const Draw& draw = draws_[draw_];
        draw.stages.fragment({.uniforms = draw.call->shader.uniforms.get(),
                              .inputs = varyings_[0],
                              .outputs = colors_[0],
                              .count = count,
                              .stride = capacity});
        for (int i = 0; i < count / laneCount; ++i) {
            const int first = i * laneCount;
            const Bits packed = packRgba8({load(&colors_[0][first]), load(&colors_[1][first]),
                                           load(&colors_[2][first]), load(&colors_[3][first])});
            std::int32_t* pixels = &tile_.colors[stamps_[i]];
            store(hn::IfThenElse(hn::RebindMask(intTag, live_[i]), hn::BitCast(intTag, packed),
                                 load(pixels)),
                  pixels);
        }
    }

private:
    static constexpr int capacity = 128;  // lanes

    alignas(64) float varyings_[maxVaryings][capacity];
    alignas(64) float colors_[4][capacity];
    Mask live_[capacity / laneCount];
    int stamps_[capacity / laneCount];
    std::span<const Draw> draws_;
    Tile& tile_;
    int draw_ = 0;
    int count_ = 0;
};

// A stamp on an edge. Its triangles may even belong to several draws, which are shaded apart.
RASTER_INLINE void queueMixedStamp(const Arena& arena, const Tile& tile, int stamp, Float sampleX,
                                   Float sampleY, FragmentQueue& queue) {
    const Int nearest = load(&tile.nearest[stamp]);
    const auto anchorOf = [](auto& record) { return &record.anchor; };
    auto waiting = nearest > splatInt(noLine);
    while (!hn::AllFalse(intTag, waiting)) {
        // Spare lanes borrow the first triangle, so that every lane has a record to read.
        const LineNumber first = tile.nearest[stamp + std::countr_zero(laneBits(intTag, waiting))];
        const int draw = arena.at<TriangleRecord>(first).anchor.draw;
        ManyTriangles triangles(arena, hn::IfThenElse(waiting, nearest, splatInt(first)));
        Vec4 anchor = triangles.fetch(anchorOf);
        const auto sameDraw = hn::BitCast(intTag, anchor.w) == splatInt(draw);
        const auto live = hn::And(waiting, sameDraw);
        if (!hn::AllTrue(intTag, sameDraw)) {
            triangles = ManyTriangles(arena, hn::IfThenElse(live, nearest, splatInt(first)));
            anchor = triangles.fetch(anchorOf);
        }
        queue.add(draw, triangles, anchor, stamp, sampleX, sampleY, hn::RebindMask(floatTag, live));
        waiting = hn::AndNot(live, waiting);
    }
}

// Returns how many fragments it shaded.
HWY_NOINLINE HWY_FLATTEN int shadeVisible(const Batch& batch, Tile& tile) {
    FragmentQueue queue(batch, tile);
    int shaded = 0;
    for (int y = 0; y < tileSide; y += stampHeight) {
        const Float sampleY = samplesFrom(tile.origin.y + y, laneY());
        for (int x = 0; x < tileSide; x += stampWidth) {
            const Float sampleX = samplesFrom(tile.origin.x + x, laneX());
            const int stamp = stampAt(x, y);
            const Int nearest = load(&tile.nearest[stamp]);
            const LineNumber first = tile.nearest[stamp];
            if (!hn::AllTrue(intTag, nearest == splatInt(first))) {
                queueMixedStamp(batch.arena, tile, stamp, sampleX, sampleY, queue);
                shaded += static_cast<int>(hn::CountTrue(intTag, nearest > splatInt(noLine)));
            } else if (first != noLine) {
                const OneTriangle triangle{batch.arena.at<TriangleRecord>(first)};
                queue.add(triangle.record.anchor.draw, triangle,
                          triangle.fetch([](auto& record) { return &record.anchor; }), stamp, sampleX,
                          sampleY, hn::FirstN(floatTag, laneCount));
                shaded += laneCount;
            }
        }
    }
    queue.flush();
    return shaded;
}
