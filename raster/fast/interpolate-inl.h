// Interpolation, with one fragment in each lane. It takes fragments of the triangles in one
// TriangleGroup, and writes their varyings into the rows of a packet. reference/interpolate.cpp is
// the plain version. tile_phase.cpp includes this file.

constexpr int packetLanes = 256;
// Each row is padded, because a vector may be stored past its end.
constexpr std::ptrdiff_t packetStride = packetLanes + 16;

struct FragmentPacket {
    alignas(64) float inputs[detail::fragmentInputCount][packetStride];
    alignas(64) float outputs[detail::fragmentOutputCount][packetStride];

    void shade(const Draw& draw, int lanes) {
        draw.stages.fragment(
            {draw.call->shader.uniforms.get(), inputs[0], outputs[0], lanes, packetStride});
    }
    RASTER_INLINE Vec4 colorsAt(int lane, int target = 0) const {
        const auto* rows = &outputs[detail::colorOutput(target)];
        return {load(&rows[0][lane]), load(&rows[1][lane]), load(&rows[2][lane]),
                load(&rows[3][lane])};
    }
    // Converts one target's colours to bytes, and puts those in the row of its red channel.
    HWY_NOINLINE HWY_FLATTEN void packColors(int target, int lanes, bool isSrgb) {
        for (int lane = 0; lane < lanes; lane += laneCount) {
            store(fromBits(packColor(colorsAt(lane, target), isSrgb)),
                  &outputs[detail::colorOutput(target)][lane]);
        }
    }
};

// These two take a vector that has a value for each triangle of a group, and give each fragment the
// value of its own triangle. OneTriangle is for fragments that all belong to the same triangle.
struct OneTriangle {
    int lane;
    RASTER_INLINE Float operator()(const Float& row) const { return splat(laneOf(row, lane)); }
};
struct AnyTriangles {
    Int lanes;
    RASTER_INLINE Float operator()(const Float& row) const { return pick(row, lanes); }
};

class Interpolator {
public:
    Interpolator(const Batch& batch, glm::ivec2 tileOrigin)
        : arena_(batch.arena),
          firstCentre_(centreOfPixel(tileOrigin)),
          isMultisampled_(batch.renderPass.samples > 1),
          imageHeight_(static_cast<float>(batch.grid.imageSize.height)) {}

    // Returns whether the shader reads just three interpolated varyings, as Lambert's does. That
    // case is compiled separately, with no loop or branch.
    static bool isPlain(const detail::Program& program) {
        return program.varyingCount == 3 && program.firstCentroidVarying >= 3 &&
               program.firstFlatVarying >= 3 && !program.readsPixel;
    }

    void forgetGroup() { group_ = nullptr; }

    // Selects the group to interpolate. Its varyings are fetched only now, so a group that is
    // entirely hidden never fetches them.
    RASTER_INLINE void use(const TriangleGroup& group, const Draw& draw) {
        if (std::exchange(group_, &group) != &group) {
            fetchVaryings(draw);
        }
    }

    // Returns a function that interpolates one vector of fragments. It takes their pixels' centres,
    // and the address of their lanes in the packet's first row.
    template <bool IsPlain, class Triangles>
    RASTER_INLINE auto of(Triangles own) const {
        const TrianglePlanes& rows = group_->planes;
        const Centres anchor{own(group_->anchorX), own(group_->anchorY)};
        const TrianglePlanes planes{
            .depth = {splat(0), splat(0), splat(0)},
            .inverseW = planeOf(rows.inverseW, own),
            .weight1OverW = {splat(0), own(rows.weight1OverW.perX), own(rows.weight1OverW.perY)},
            .weight2OverW = {splat(0), own(rows.weight2OverW.perX), own(rows.weight2OverW.perY)}};
        if constexpr (IsPlain) {
            return [=, x = varyings_[0].of(own), y = varyings_[1].of(own),
                    z = varyings_[2].of(own)](Centres at, float* inputs) {
                const Weights weights =
                    perspectiveWeights(planes, at.x - anchor.x, at.y - anchor.y);
                write(x.at(weights), 0, inputs);
                write(y.at(weights), 1, inputs);
                write(z.at(weights), 2, inputs);
            };
        } else {
            return [=, this](Centres at, float* inputs) {
                const Float offsetX = at.x - anchor.x, offsetY = at.y - anchor.y;
                writeVaryings(own, planes, offsetX, offsetY, inputs);
                if (readsPixel_) {
                    writePixel(own, at, offsetX, offsetY, inputs);
                }
            };
        }
    }

private:
    struct Varying {
        Float at0, towards1, towards2;  // A flat varying uses only at0.

        template <class Triangles>
        RASTER_INLINE Varying of(Triangles own) const {
            return {own(at0), own(towards1), own(towards2)};
        }
        RASTER_INLINE Float at(Weights weights) const {
            return interpolate(at0, towards1, towards2, weights);
        }
    };

    template <class Triangles>
    RASTER_INLINE static Plane planeOf(const Plane& rows, Triangles own) {
        return {own(rows.atAnchor), own(rows.perX), own(rows.perY)};
    }

    RASTER_INLINE static void write(Float values, int row, float* inputs) {
        hn::StoreU(values, floatTag, inputs + row * packetStride);
    }

    HWY_NOINLINE HWY_FLATTEN void fetchVaryings(const Draw& draw) {
        const detail::Program& program = *draw.program;
        count_ = program.varyingCount;
        smoothCount_ = std::min(count_, program.firstFlatVarying);
        centredCount_ =
            isMultisampled_ ? std::min(smoothCount_, program.firstCentroidVarying) : smoothCount_;
        readsPixel_ = program.readsPixel;
        const Int slots[] = {group_->slotsOf<0>(draw), group_->slotsOf<1>(draw),
                             group_->slotsOf<2>(draw)};
        for (int first = 0; first < count_; first += 4) {
            const auto at = [&](int corner) {
                return gatherVec4(arena_, slots[corner] + splatInt(1 + first / 4));
            };
            const Vec4 a = at(first < smoothCount_ ? 0 : provokingVertex);
            const Vec4 b = at(1), c = at(2);
            varyings_[first] = {a.x, b.x - a.x, c.x - a.x};
            varyings_[first + 1] = {a.y, b.y - a.y, c.y - a.y};
            varyings_[first + 2] = {a.z, b.z - a.z, c.z - a.z};
            if (first + 3 < count_) {
                varyings_[first + 3] = {a.w, b.w - a.w, c.w - a.w};
            }
        }
        if (program.triangleNumberVarying >= 0) {
            const Int firstNumber =
                asInt(bitsOf(gatherVec4(arena_, group_->clusterVertices - splatInt(1)).x));
            varyings_[program.triangleNumberVarying].at0 =
                fromBits(firstNumber + cornersOf<3>(group_->corners));
        }
    }

    template <class Triangles>
    RASTER_INLINE void writeVaryings(Triangles own, const TrianglePlanes& planes, Float offsetX,
                                     Float offsetY, float* inputs) const {
        const int centredCount = centredCount_, smoothCount = smoothCount_, count = count_;
        if (centredCount > 0) {
            const Weights weights = perspectiveWeights(planes, offsetX, offsetY);
            for (int i = 0; i < centredCount; ++i) {
                write(varyings_[i].of(own).at(weights), i, inputs);
            }
        }
        if (centredCount < smoothCount) [[unlikely]] {
            writeCentroidVaryings(own, planes, offsetX, offsetY, inputs);
        }
        for (int i = smoothCount; i < count; ++i) {
            write(own(varyings_[i].at0), i, inputs);
        }
    }

    template <class Triangles>
    HWY_NOINLINE void writeCentroidVaryings(Triangles own, TrianglePlanes planes, Float offsetX,
                                            Float offsetY, float* inputs) const {
        const Weights weights = centroidWeights(planes, offsetX, offsetY);
        for (int i = centredCount_; i < smoothCount_; ++i) {
            write(varyings_[i].of(own).at(weights), i, inputs);
        }
    }

    template <class Triangles>
    RASTER_INLINE void writePixel(Triangles own, Centres at, Float offsetX, Float offsetY,
                                  float* inputs) const {
        const Float perSubpixel = splat(1.0f / subpixelsPerPixel);
        const TrianglePlanes& rows = group_->planes;
        constexpr int row = detail::fragCoordInput;
        write((at.x + splat(firstCentre_.x)) * perSubpixel, row, inputs);
        write((at.y + splat(firstCentre_.y)) * perSubpixel, row + 1, inputs);
        write(evaluate(planeOf(rows.depth, own), offsetX, offsetY), row + 2, inputs);
        write(evaluate(planeOf(rows.inverseW, own), offsetX, offsetY), row + 3, inputs);
        write(hn::IfThenElseZero(own(group_->facing) > splat(0), splat(1)),
              detail::frontFacingInput, inputs);
        write(splat(imageHeight_), detail::imageHeightInput, inputs);
    }

    Varying varyings_[maxVaryings];
    const TriangleGroup* group_ = nullptr;
    // The first varyings are taken at the pixel's centre, the next at its centroid, and the rest
    // are flat.
    int centredCount_ = 0, smoothCount_ = 0, count_ = 0;
    bool readsPixel_ = false;

    const Arena& arena_;
    glm::vec2 firstCentre_;
    bool isMultisampled_;
    float imageHeight_;
};
