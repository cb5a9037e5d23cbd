// Triangle setup and binning, a triangle to a lane. In: triangles that need no clipping. Out: a
// record for each that survives culling, listed in bins. Compare reference/setup.cpp.
// Part of geometry.cpp.

struct TriangleLanes {
    const ClusterVertices& vertices;
    const std::uint8_t (*corners)[3];  // for each lane
    int firstNumber;                   // in the mesh
    WindowVertex v0, v1, v2;

    TriangleLanes(const ClusterVertices& shaded, const std::uint8_t (*cornersOfLanes)[3],
                  int number)
        : vertices(shaded),
          corners(cornersOfLanes),
          firstNumber(number),
          v0(fetch(0)),
          v1(fetch(1)),
          v2(fetch(2)) {}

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

// A triangle's extent along one axis.
struct Span {
    Int firstPixel, lastPixel;  // whose samples it holds; for many a small triangle there are none
    Int subpixels;

    // `reach` is how far samples lie from their pixels' centres.
    Span(Float a, Float b, Float c, int imagePixels, int reach) {
        const Int lowest = toInt(min(a, min(b, c))) - splatInt(sampleInSubpixels(0) + reach);
        const Int highest = toInt(max(a, max(b, c))) - splatInt(sampleInSubpixels(0) - reach);
        firstPixel = hn::Max(hn::ShiftRight<subpixelBits>(lowest + splatInt(subpixelsPerPixel - 1)),
                             splatInt(0));
        lastPixel = hn::Min(hn::ShiftRight<subpixelBits>(highest), splatInt(imagePixels - 1));
        subpixels = highest - lowest;
    }

    Float packedPixels() const { return fromBits(firstPixel | hn::ShiftLeft<16>(lastPixel)); }
};

// Edge of math/screen.h, at a sample. Samples are 256 subpixels apart, so an edge function changes
// by multiples of 256, and its low 8 bits can be dropped without changing a sign.
struct EdgeLanes {
    Int perX, perY, atStart;

    // The corners are given from the sample.
    EdgeLanes(Int fromX, Int fromY, Int toX, Int toY) : perX(fromY - toY), perY(toX - fromX) {
        // Values are integers, so a bias of -1 turns ">= 0" into "> 0" where ties are not owned.
        const Int decider = hn::IfThenElse(perX == splatInt(0), perY, perX);
        const Int bias = hn::BroadcastSignBit(decider);
        atStart = hn::ShiftRight<subpixelBits>(fromX * toY - fromY * toX + bias);
    }
};

// A draw that will not be shaded needs none.
int varyingCountOf(const detail::Program& program, const Drawing& drawing) {
    return drawing.keepsDepthsOnly() && !program.decidesVisibility() ? 0 : program.varyingCount;
}

class TriangleSetup {
public:
    TriangleSetup(const Batch& batch, const Draw& draw, Job job, Bins& bins)
        : arena_(batch.arena),
          bins_(bins),
          imageSize_(batch.grid.imageSize),
          sampleReach_(batch.drawing.samples == 1 ? 0 : greatestSampleOffset),
          depthState_(reference::depthStateOf(*draw.call)),
          tileColumns_(batch.grid.columns()),
          job_(job.firstCluster - batch.firstCluster),
          draw_(static_cast<int>(&draw - batch.draws.data())),
          varyingQuads_(varyingCountOf(*draw.program, batch.drawing) > 0 ? QuadCounts(*draw.program)
                                                                         : QuadCounts(0)),
          triangleNumberVarying_(draw.program->triangleNumberVarying),
          recordSlots_(TriangleRecord::slotsFor(varyingCountOf(*draw.program, batch.drawing))),
          frontSign_(draw.call->frontFace == Winding::CounterClockwise ? 1 : -1),
          keepsCounterClockwise_(reference::culls(*draw.call, Winding::CounterClockwise) ? 0 : ~0U),
          keepsClockwise_(reference::culls(*draw.call, Winding::Clockwise) ? 0 : ~0U) {}

    // Takes the triangles whose bits are set in `lanes`. False if the arena is full.
    bool bin(const TriangleLanes& triangles, unsigned lanes) const {
        const WindowVertex &v0 = triangles.v0, &v1 = triangles.v1, &v2 = triangles.v2;
        const Float area = doubleArea(v0, v1, v2);
        const Span x(v0.x, v1.x, v2.x, imageSize_.width, sampleReach_);
        const Span y(v0.y, v1.y, v2.y, imageSize_.height, sampleReach_);
        lanes &= (laneBits(floatTag, area > splat(0)) & keepsCounterClockwise_) |
                 (laneBits(floatTag, area < splat(0)) & keepsClockwise_);
        lanes &= ~laneBits(intTag, hn::Or(x.firstPixel > x.lastPixel, y.firstPixel > y.lastPixel));
        if (lanes == 0) {
            return true;
        }

        static_assert(laneCount * TriangleRecord::slotsFor(maxVaryings) <= pageSlots);
        Slot slot = bins_.takeSlots(std::popcount(lanes) * recordSlots_);
        if (slot == noSlot) {
            return false;
        }
        TriangleRecord headers[laneCount];
        writeHeaders(triangles, area, x, y, headers);
        for (; lanes != 0; lanes &= lanes - 1, slot += recordSlots_) {
            const int lane = std::countr_zero(lanes);
            auto& record = arena_.at<TriangleRecord>(slot);
            prefetchRecord(arena_, slot + 8 * recordSlots_);
            record = headers[lane];
            writeVaryings(triangles, lane, record);
            if (!addToBins(headers[lane], slot)) {
                return false;
            }
        }
        return true;
    }

private:
    void writeHeaders(const TriangleLanes& triangles, Float area, const Span& x, const Span& y,
                      TriangleRecord* headers) const {
        const WindowVertex &v0 = triangles.v0, &v1 = triangles.v1, &v2 = triangles.v2;
        TrianglePlanes planes = planesOf(v0, v1, v2);
        planes.depth = withOffset(planes.depth, depthState_);
        const auto fromStart = [](Float coordinate, const Span& span) {
            return toInt(coordinate) - hn::ShiftLeft<subpixelBits>(span.firstPixel) -
                   splatInt(sampleInSubpixels(0));
        };
        const Mask isCounterClockwise = area > splat(0);
        const Int ax = fromStart(v0.x, x), ay = fromStart(v0.y, y);
        const Int bx = fromStart(hn::IfThenElse(isCounterClockwise, v1.x, v2.x), x);
        const Int by = fromStart(hn::IfThenElse(isCounterClockwise, v1.y, v2.y), y);
        const Int cx = fromStart(hn::IfThenElse(isCounterClockwise, v2.x, v1.x), x);
        const Int cy = fromStart(hn::IfThenElse(isCounterClockwise, v2.y, v1.y), y);
        const EdgeLanes ab(ax, ay, bx, by), bc(bx, by, cx, cy), ca(cx, cy, ax, ay);
        // An edge's value is twice an area within the box, so 2¹⁵ by 2¹⁵ subpixels is safe.
        const Int abStart = hn::IfThenElse(hn::Max(x.subpixels, y.subpixels) < splatInt(1 << 15),
                                           ab.atStart, splatInt(TriangleRecord::tooLarge));

        scatterQuads({fromBits(ab.perX), fromBits(bc.perX), fromBits(ca.perX), x.packedPixels()},
                     [&](int lane) { return &headers[lane].x; });
        scatterQuads({fromBits(ab.perY), fromBits(bc.perY), fromBits(ca.perY), y.packedPixels()},
                     [&](int lane) { return &headers[lane].y; });
        scatterQuads(
            {fromBits(abStart), fromBits(bc.atStart), fromBits(ca.atStart), planes.depth.atAnchor},
            [&](int lane) { return &headers[lane].start; });
        scatterQuads({v0.x, v0.y, hn::CopySign(planes.inverseW.atAnchor, area * splat(frontSign_)),
                      fromBits(splatInt(draw_))},
                     [&](int lane) { return &headers[lane].anchor; });
        scatterQuads(
            {planes.inverseW.perX, planes.inverseW.perY, planes.depth.perX, planes.depth.perY},
            [&](int lane) { return &headers[lane].slopes; });
        scatterQuads({planes.weight1OverW.perX, planes.weight1OverW.perY, planes.weight2OverW.perX,
                      planes.weight2OverW.perY},
                     [&](int lane) { return &headers[lane].weightSlopes; });
    }

    void writeVaryings(const TriangleLanes& triangles, int lane, TriangleRecord& record) const {
        const auto at = [&](int quad, int corner) {
            return triangles.vertices.varyings(quad, triangles.corners[lane][corner]);
        };
        for (int quad = 0; quad < varyingQuads_.smooth; ++quad) {
            const Quad at0 = at(quad, 0), at1 = at(quad, 1), at2 = at(quad, 2);
            record.varyings()[quad] = {at0, at1 - at0, at2 - at0};
        }
        for (int quad = varyingQuads_.smooth; quad < varyingQuads_.all; ++quad) {
            Quad& flat = record.varyings()[quad].at0 = at(quad, reference::provokingVertex);
            if (triangleNumberVarying_ >> 2 == quad) {
                flat.values[triangleNumberVarying_ % 4] =
                    std::bit_cast<float>(triangles.firstNumber + lane);
            }
        }
    }

    bool addToBins(const TriangleRecord& header, Slot slot) const {
        const glm::ivec2 first = glm::ivec2(header.x.firstPixel, header.y.firstPixel) >> tileBits;
        const glm::ivec2 last = glm::ivec2(header.x.lastPixel, header.y.lastPixel) >> tileBits;
        if (first == last) [[likely]] {
            return bins_.add(first.y * tileColumns_ + first.x, job_, slot);
        }
        for (int row = first.y; row <= last.y; ++row) {
            for (int column = first.x; column <= last.x; ++column) {
                if (!bins_.add(row * tileColumns_ + column, job_, slot)) {
                    return false;
                }
            }
        }
        return true;
    }

    const Arena& arena_;
    Bins& bins_;
    Size imageSize_;
    int sampleReach_;
    DepthState depthState_;
    int tileColumns_;
    std::uint32_t job_;
    int draw_;
    QuadCounts varyingQuads_;
    int triangleNumberVarying_;
    int recordSlots_;
    float frontSign_;                                  // of the area
    unsigned keepsCounterClockwise_, keepsClockwise_;  // every lane's bit, or none
};
