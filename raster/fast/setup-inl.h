// Triangle setup and binning, a triangle to a lane. In: triangles that need no clipping. Out: a
// record for each that survives culling, listed in bins. Compare reference/setup.cpp.
// Part of geometry.cpp.

struct TriangleLanes {
    const ClusterVertices& vertices;
    const std::uint8_t (*corners)[3];  // for each lane
    WindowVertex v0, v1, v2;

    TriangleLanes(const ClusterVertices& shaded, const std::uint8_t (*cornersOfLanes)[3])
        : vertices(shaded), corners(cornersOfLanes), v0(fetch(0)), v1(fetch(1)), v2(fetch(2)) {}

    unsigned needClipping() const {
        return laneBits(floatTag, min(v0.inverseW, min(v1.inverseW, v2.inverseW)) == splat(0));
    }

private:
    WindowVertex fetch(int corner) const {
        const Vec4 quads =
            gatherQuads([&](int lane) { return &vertices.window(corners[lane][corner]); });
        return {quads.x, quads.y, quads.z, quads.w};
    }
};

// The pixels of the image, along one axis, whose samples lie between a triangle's extremes. For
// many a small triangle there are none.
struct PixelSpan {
    Int first, last;

    PixelSpan(Float a, Float b, Float c, int pixels) {
        const Int lowest = toInt(min(a, min(b, c))) - splatInt(sampleInSubpixels(0));
        const Int highest = toInt(max(a, max(b, c))) - splatInt(sampleInSubpixels(0));
        first = hn::Max(hn::ShiftRight<subpixelBits>(lowest + splatInt(subpixelsPerPixel - 1)),
                        splatInt(0));
        last = hn::Min(hn::ShiftRight<subpixelBits>(highest), splatInt(pixels - 1));
    }
};

class TriangleSetup {
public:
    TriangleSetup(const Batch& batch, const Draw& draw, Job job, Bins& bins)
        : arena_(batch.arena),
          bins_(bins),
          imageSize_(batch.grid.imageSize),
          tileColumns_(batch.grid.columns()),
          job_(job.firstCluster - batch.firstCluster),
          draw_(static_cast<int>(&draw - batch.draws.data())),
          varyingQuads_(quadsFor(draw.varyingCount)),
          recordLines_(TriangleRecord::linesFor(draw.varyingCount)),
          keepsCounterClockwise_(reference::culls(*draw.call, Winding::CounterClockwise) ? 0 : ~0U),
          keepsClockwise_(reference::culls(*draw.call, Winding::Clockwise) ? 0 : ~0U) {}

    // Takes the triangles whose bits are set in `lanes`. False if the arena is full.
    bool bin(const TriangleLanes& triangles, unsigned lanes) const {
        const WindowVertex &v0 = triangles.v0, &v1 = triangles.v1, &v2 = triangles.v2;
        const Float area = doubleArea(v0, v1, v2);
        const PixelSpan x(v0.x, v1.x, v2.x, imageSize_.width);
        const PixelSpan y(v0.y, v1.y, v2.y, imageSize_.height);
        lanes &= (laneBits(floatTag, area > splat(0)) & keepsCounterClockwise_) |
                 (laneBits(floatTag, area < splat(0)) & keepsClockwise_);
        lanes &= ~laneBits(intTag, hn::Or(x.first > x.last, y.first > y.last));
        if (lanes == 0) {
            return true;
        }

        static_assert(laneCount * TriangleRecord::linesFor(maxVaryings) <= ArenaCursor::pageLines);
        LineNumber line = bins_.takeLines(std::popcount(lanes) * recordLines_);
        if (line == noLine) {
            return false;
        }
        TriangleRecord headers[laneCount];
        writeHeaders(triangles, area, x, y, headers);
        for (; lanes != 0; lanes &= lanes - 1, line += recordLines_) {
            const int lane = std::countr_zero(lanes);
            auto& record = arena_.at<TriangleRecord>(line);
            record = headers[lane];
            writeVaryings(triangles.vertices, triangles.corners[lane], record);
            if (!addToBins(headers[lane], line)) {
                return false;
            }
        }
        return true;
    }

private:
    void writeHeaders(const TriangleLanes& triangles, Float area, const PixelSpan& x,
                      const PixelSpan& y, TriangleRecord* headers) const {
        const WindowVertex &v0 = triangles.v0, &v1 = triangles.v1, &v2 = triangles.v2;
        const TrianglePlanes planes = planesOf(v0, v1, v2);
        const auto counterClockwise = [&](Float ifAlready, Float ifSwapped) {
            return fromBits(toInt(hn::IfThenElse(area > splat(0), ifAlready, ifSwapped)));
        };
        const auto pair = [](Int low, Int high) { return fromBits(low | hn::ShiftLeft<16>(high)); };

        scatterQuads({counterClockwise(v1.x, v2.x), counterClockwise(v1.y, v2.y),
                      counterClockwise(v2.x, v1.x), counterClockwise(v2.y, v1.y)},
                     [&](int lane) { return &headers[lane].corners; });
        scatterQuads({pair(x.first, y.first), pair(x.last, y.last), planes.depth.atAnchor, splat(0)},
                     [&](int lane) { return &headers[lane].box; });
        scatterQuads({v0.x, v0.y, planes.inverseW.atAnchor, fromBits(splatInt(draw_))},
                     [&](int lane) { return &headers[lane].anchor; });
        scatterQuads(
            {planes.inverseW.perX, planes.inverseW.perY, planes.depth.perX, planes.depth.perY},
            [&](int lane) { return &headers[lane].slopes; });
        scatterQuads({planes.weight1OverW.perX, planes.weight1OverW.perY, planes.weight2OverW.perX,
                      planes.weight2OverW.perY},
                     [&](int lane) { return &headers[lane].weightSlopes; });
    }

    void writeVaryings(const ClusterVertices& vertices, const std::uint8_t (&corners)[3],
                       TriangleRecord& record) const {
        for (int quad = 0; quad < varyingQuads_; ++quad) {
            const Quad at0 = vertices.varyings(quad, corners[0]);
            const Quad at1 = vertices.varyings(quad, corners[1]);
            const Quad at2 = vertices.varyings(quad, corners[2]);
            record.varyings()[quad] = {at0, at1 - at0, at2 - at0};
        }
    }

    bool addToBins(const TriangleRecord& header, LineNumber line) const {
        const auto box = header.box;
        for (int row = box.firstY >> tileBits; row <= box.lastY >> tileBits; ++row) {
            for (int column = box.firstX >> tileBits; column <= box.lastX >> tileBits; ++column) {
                if (!bins_.add(row * tileColumns_ + column, job_, line)) {
                    return false;
                }
            }
        }
        return true;
    }

    const Arena& arena_;
    Bins& bins_;
    Size imageSize_;
    int tileColumns_;
    std::uint32_t job_;
    int draw_;
    int varyingQuads_;
    int recordLines_;
    unsigned keepsCounterClockwise_, keepsClockwise_;  // every lane's bit, or none
};
