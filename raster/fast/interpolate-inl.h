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

struct FragmentPacket {
    alignas(64) float inputs[detail::fragmentInputCount][packetLanes];
    alignas(64) float outputs[detail::fragmentOutputCount][packetLanes];

    void shade(const Draw& draw, int count) {
        draw.stages.fragment(
            {draw.call->shader.uniforms.get(), inputs[0], outputs[0], count, packetLanes});
    }
};

constexpr auto anchorOf = [](const TriangleRecord& record) { return &record.anchor; };

// What a draw's fragment shader needs interpolated.
struct Needs {
    QuadCounts quads;
    bool pixel;
    int imageHeight;
    bool skipsFourth = false;  // of each quad
};

// `offsetX` and `offsetY` lead from each lane's anchor to its sample. `inputs` is where the lanes
// start in the packet's first row.
template <class Triangles>
RASTER_INLINE void interpolateLanes(const Triangles& triangles, Vec4 anchor, Float offsetX,
                                    Float offsetY, Needs needs, float* inputs) {
    const Vec4 slopes = triangles.fetch([](auto& record) { return &record.slopes; });
    const Plane inverseW{hn::Abs(anchor.z), slopes.x, slopes.y};
    const auto write = [&](int row, Vec4 values) {
        store(values.x, inputs + row * packetLanes);
        store(values.y, inputs + (row + 1) * packetLanes);
        store(values.z, inputs + (row + 2) * packetLanes);
        if (!needs.skipsFourth) {
            store(values.w, inputs + (row + 3) * packetLanes);
        }
    };
    if (needs.pixel) {
        const Plane depth{triangles.fetch([](auto& record) { return &record.start; }).w, slopes.z,
                          slopes.w};
        const Float perSubpixel = splat(1.0f / subpixelsPerPixel);
        write(detail::fragCoordInput,
              {(anchor.x + offsetX) * perSubpixel, (anchor.y + offsetY) * perSubpixel,
               evaluate(depth, offsetX, offsetY), evaluate(inverseW, offsetX, offsetY)});
        store(hn::IfThenElseZero(anchor.z > splat(0), splat(1)),
              inputs + detail::frontFacingInput * packetLanes);
        store(splat(static_cast<float>(needs.imageHeight)),
              inputs + detail::imageHeightInput * packetLanes);
    }
    const auto at0 = [&](int quad) {
        return triangles.fetch([&](auto& r) { return &r.varyings()[quad].at0; });
    };
    for (int quad = needs.quads.smooth; quad < needs.quads.all; ++quad) {
        write(4 * quad, at0(quad));
    }
    if (needs.quads.smooth == 0) {
        return;
    }

    const Vec4 weightSlopes = triangles.fetch([](auto& record) { return &record.weightSlopes; });
    const TrianglePlanes planes{.depth = {},
                                .inverseW = inverseW,
                                .weight1OverW = {splat(0), weightSlopes.x, weightSlopes.y},
                                .weight2OverW = {splat(0), weightSlopes.z, weightSlopes.w}};
    const Weights weights = perspectiveWeights(planes, offsetX, offsetY);
    for (int quad = 0; quad < needs.quads.smooth; ++quad) {
        const Vec4 from = at0(quad);
        const Vec4 to1 = triangles.fetch([&](auto& r) { return &r.varyings()[quad].towards1; });
        const Vec4 to2 = triangles.fetch([&](auto& r) { return &r.varyings()[quad].towards2; });
        write(4 * quad, {interpolate(from.x, to1.x, to2.x, weights),
                         interpolate(from.y, to1.y, to2.y, weights),
                         interpolate(from.z, to1.z, to2.z, weights),
                         interpolate(from.w, to1.w, to2.w, weights)});
    }
}
