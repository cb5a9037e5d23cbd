// Interpolation, a fragment to a lane. In: stamps, and the triangles that their pixels see. Out:
// the varyings, in the rows of a packet. Compare reference/interpolate.cpp. Part of tile.cpp.

// Where every pixel sees one triangle, its fields are copied to every lane.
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
        HWY_ALIGN Slot slots[laneCount];
        store(triangles, slots);
        for (int lane = 0; lane < laneCount; ++lane) {
            records[lane] = &arena.at<TriangleRecord>(slots[lane]);
        }
    }

    template <class Field>
    Vec4 fetch(Field field) const {
        return gatherQuads([&](int lane) { return field(*records[lane]); });
    }
};

// A row of a packet has room for a tile's width of stamps.
constexpr std::ptrdiff_t packetLanes = std::ptrdiff_t{stampsPerRow} * laneCount;

// `offsetX` and `offsetY` lead from each lane's anchor to its sample. `varyings` is where the
// stamp's lanes start in the packet's first row.
template <class Triangles>
RASTER_INLINE void interpolateStamp(const Triangles& triangles, Float inverseWAtAnchor,
                                    Float offsetX, Float offsetY, int varyingQuads,
                                    float* varyings) {
    const Vec4 slopes = triangles.fetch([](auto& record) { return &record.slopes; });
    const Vec4 weightSlopes = triangles.fetch([](auto& record) { return &record.weightSlopes; });
    const TrianglePlanes planes{.depth = {},
                                .inverseW = {inverseWAtAnchor, slopes.x, slopes.y},
                                .weight1OverW = {splat(0), weightSlopes.x, weightSlopes.y},
                                .weight2OverW = {splat(0), weightSlopes.z, weightSlopes.w}};
    const Weights weights = perspectiveWeights(planes, offsetX, offsetY);

    for (int quad = 0; quad < varyingQuads; ++quad, varyings += 4 * packetLanes) {
        const Vec4 at0 = triangles.fetch([&](auto& r) { return &r.varyings()[quad].at0; });
        const Vec4 to1 = triangles.fetch([&](auto& r) { return &r.varyings()[quad].towards1; });
        const Vec4 to2 = triangles.fetch([&](auto& r) { return &r.varyings()[quad].towards2; });
        store(interpolate(at0.x, to1.x, to2.x, weights), varyings);
        store(interpolate(at0.y, to1.y, to2.y, weights), varyings + packetLanes);
        store(interpolate(at0.z, to1.z, to2.z, weights), varyings + 2 * packetLanes);
        store(interpolate(at0.w, to1.w, to2.w, weights), varyings + 3 * packetLanes);
    }
}
