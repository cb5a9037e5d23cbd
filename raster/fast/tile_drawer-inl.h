// Draws one tile, from its bin to the image. These functions call the stages in order:
//
//   draw()          queues a chunk's triangles
//   drawGroup()     sets up a vector of them, and rasterizes each into patches
//   shadePatches()  removes the hidden samples, and shades the rest
//   finish()        writes the pixels
//
// tile_phase.cpp includes this file.

// The facts about a draw that decide which paths the tile phase can take for it.
struct DrawRules {
    const Draw* draw = nullptr;
    DepthState depth{};
    // The rasterizer finds only coverage, and leaves the tests to the output stage.
    bool testsLater = false;
    bool needsPatches = false, isOpaque = false, keepsNearest = false, missesTile = false;

    DrawRules() = default;
    DrawRules(const Draw& of, const RenderPass& renderPass, const Tile& tile)
        : draw(&of),
          depth(depthStateOf(*of.call, renderPass)),
          testsLater(of.decidesCoverage || testsLateIn(tile, of)),
          needsPatches(testsLater || of.isShaded),
          isOpaque(!testsLater && of.hidesWhatIsUnder),
          keepsNearest(!testsLater && depth.test == Compare::Less && depth.write),
          missesTile(of.hasScissor &&
                     of.scissor.within({tile.origin, tile.origin + tile.extent - 1}).isEmpty()) {}

    KeepPassing earlyTest() const {
        return testsLater ? KeepPassing{Compare::Always, false}
                          : KeepPassing{depth.test, depth.write};
    }
};

template <int Samples>
class TileDrawer {
public:
    TileDrawer(const Batch& batch, Target& target, int index, int thread, ImageWriter& image,
               TileWork& work)
        : tile_(batch, target, index, thread, ownMemory_),
          shader_(batch, tile_, list_.groups, image),
          backdrop_(target.depthRangeOf(index)),
          batch_(batch),
          target_(target),
          image_(image),
          work_(work),
          index_(index),
          lastPixel_((tile_.extent - 1) | (stampSide - 1)) {}

    void draw(const BinChunk& chunk) {
        if (const Draw& draw = batch_.draws[chunk.draw]; &draw != rules_.draw) [[unlikely]] {
            finishDraw();
            rules_ = DrawRules(draw, batch_.renderPass, tile_);
        }
        if (rules_.missesTile) {
            return;
        }
        queue_.add(chunk, batch_.arena, rules_.draw->slotsPerVertex);
        if (queue_.size() >= fewestQueued) {
            drawQueued(fewestQueued);
        }
    }

    void finish() {
        finishDraw();
        if (batch_.isLast) {
            image_.expect(index_);
        }
        if (backdrop_.undrawn && batch_.isLast && !target_.storesDepths()) {
            const auto [draw, number] = *backdrop_.undrawn;
            if (Samples == 1 && target_.isSimple() && draw->hasPlainOutput &&
                canShadeInRows(*draw->program, tile_.extent)) {
                const StageTimer timer(batch_, work_.shadingSeconds);
                shadeInRows(batch_, *draw, list_.groups[number / laneCount], number % laneCount,
                            index_, image_);
                work_.shadedFragments += tile_.extent.x * tile_.extent.y;
                return;
            }
            addBackdrop(KeepNoDepth());
        }
        shadePatches();
        work_.shadedFragments += shader_.shadedCount;
        tile_.needColors();
        if (!batch_.isLast || target_.storesDepths()) {
            tile_.needDepths();
        }
        if (batch_.isLast) {
            const StageTimer timer(batch_, work_.writingSeconds);
            if (Samples > 1 && !batch_.renderPass.keepsDepthsOnly() &&
                target_.mainWord().rows.pixelsToNextSample == 0) {
                resolveSamples(tile_.samples(), batch_.isSrgb());
            }
            tile_.forEachStoredPlane([&](const std::int32_t* plane, PixelRows rows) {
                image_.writeTile(plane, tile_.extent, rows);
            });
        }
    }

    DepthRange depthRange() const { return backdrop_.range(); }

private:
    // Triangles are left in the queue until there are this many, to give their vertices' prefetches
    // time to finish.
    static constexpr int fewestQueued = 48;

    void finishDraw() {
        if (rules_.draw != nullptr) {
            drawQueued(1);
            claimPatches();
        }
        if (rules_.testsLater) {
            shadePatches();  // The next draw needs this one's depths.
        }
    }

    void claimPatches() {
        if (rules_.needsPatches) {
            list_.claimFor(*rules_.draw, rules_.isOpaque);
        }
    }

    // Draws groups for as long as at least `fewest` triangles are queued.
    HWY_NOINLINE HWY_FLATTEN void drawQueued(int fewest) {
        while (queue_.size() >= fewest) {
            if (!list_.hasRoomForGroup()) [[unlikely]] {
                claimPatches();
                shadePatches();
            }
            if (rules_.keepsNearest) {
                drawGroup(KeepNearest());
            } else {
                drawGroup(rules_.earlyTest());
            }
        }
    }

    template <class DepthTest>
    HWY_NOINLINE HWY_FLATTEN void drawGroup(DepthTest test) {
        const int firstTriangle = list_.groupCount * laneCount;
        TriangleGroup& group = list_.groups[list_.groupCount++];
        unsigned left = queue_.take(group);
        const Outlines outlines =
            setUp<Samples>(group, batch_.arena, *rules_.draw, rules_.depth, tile_);
        const SmallTriangles<Samples> small(outlines);
        image_.advance();

        while (left != 0) {
            // To keep the order of submission, each iteration draws the small triangles that come
            // before the next large one, and then that large one.
            const unsigned large = left & ~small.lanes, before = left & (large - 1) & ~large;
            if (before != 0) {
                needDepths();
                FineRasterizer<Samples, DepthTest> fine{tile_.samples(), test, list_.end};
                for (unsigned lanes = before & small.touching; lanes != 0; lanes &= lanes - 1) {
                    const int lane = std::countr_zero(lanes);
                    const SmallEdges<Samples> edges = small.edges.ofLane(lane);
                    const DepthPlane depth(group, lane);
                    small.forEachStamp(lane, [&](unsigned stamp) {
                        fine.rasterize(firstTriangle + lane, stamp, edges, depth);
                    });
                }
                collect(fine);
            }
            if (large != 0) {
                drawLarge(outlines, firstTriangle + std::countr_zero(large), test);
            }
            left &= ~(before | (large & -large));
        }
    }

    template <class DepthTest>
    HWY_NOINLINE HWY_FLATTEN void drawLarge(const Outlines& outlines, int number, DepthTest test) {
        const TriangleGroup& group = list_.groups[number / laneCount];
        const int lane = number % laneCount;
        const LargeTriangle<Samples> triangle(outlines, lane);
        if (triangle.misses(lastPixel_)) {
            return;
        }
        if (rules_.keepsNearest && rules_.isOpaque && triangle.covers(lastPixel_)) {
            const std::optional<DepthRange> range = depthRangeOf<Samples>(group, lane);
            if (range && (backdrop_.hides(*range) || backdrop_.isHiddenBy(*range))) {
                if (backdrop_.isHiddenBy(*range)) {
                    backdrop_.replace({rules_.draw, number}, *range);
                    list_.dropPatches();
                }
                work_.coveredSamples += (lastPixel_.x + 1) * (lastPixel_.y + 1) * Samples;
                return;
            }
        }
        image_.advance();
        needDepths();
        FineRasterizer<Samples, DepthTest> fine{tile_.samples(), test, list_.end};
        triangle.rasterize(number, DepthPlane(group, lane), fine);
        collect(fine);
    }

    void needDepths() {
        if (backdrop_.undrawn) [[unlikely]] {
            drawBackdrop();
        }
        tile_.needDepths();
        if (rules_.keepsNearest) {
            backdrop_.forgetLeastDepth();
        } else if (rules_.depth.write) {
            backdrop_.forgetDepths();
        }
    }

    template <class Rasterizer>
    void collect(const Rasterizer& fine) {
        work_.coveredSamples += fine.coveredSamples();
        list_.end = rules_.needsPatches ? fine.end : list_.end;
    }

    void drawBackdrop() {
        tile_.willOverwriteDepths();
        addBackdrop(KeepEveryDepth());
    }

    template <class DepthTest>
    HWY_NOINLINE HWY_FLATTEN void addBackdrop(DepthTest test) {
        const Backdrop::Triangle triangle = *std::exchange(backdrop_.undrawn, std::nullopt);
        const DepthPlane depth(list_.groups[triangle.number / laneCount],
                               triangle.number % laneCount);
        FineRasterizer<Samples, DepthTest> fine{tile_.samples(), test, list_.end};
        const glm::ivec2 last = lastPixel_ / stampSide;
        for (int row = 0; row <= last.y; ++row) {
            for (int column = 0; column <= last.x; ++column) {
                fine.rasterize(triangle.number, row * stampsPerRow + column, NoEdges(), depth);
            }
        }
        if (!batch_.renderPass.keepsDepthsOnly()) {
            list_.end = fine.end;
            list_.claimFor(*triangle.draw, /*isOpaque=*/true);
            tile_.willOverwriteColors();
        }
    }

    // Shades the visible patches, and empties the list.
    HWY_NOINLINE HWY_FLATTEN void shadePatches() {
        if (backdrop_.undrawn) {
            drawBackdrop();
        }
        const auto [runs, hidesTile] = list_.removeHiddenSamples(lastPixel_ / stampSide);
        if (hidesTile) {
            tile_.willOverwriteColors();
        }
        const StageTimer timer(batch_, work_.shadingSeconds);
        for (const auto& run : runs) {
            tile_.needColors();
            shader_.shade(*run.draw, run.isOpaque, {run.first, run.end});
        }
        list_.dropPatches();
        list_.groupCount = 0;
    }

    SampleValues ownMemory_[Samples];
    Tile tile_;
    TriangleQueue queue_;
    PatchList<Samples> list_;
    PatchShader<Samples> shader_;
    Backdrop backdrop_;
    DrawRules rules_;
    const Batch& batch_;
    const Target& target_;
    ImageWriter& image_;
    TileWork& work_;
    const int index_;
    const glm::ivec2 lastPixel_;  // the last pixel of the last stamp that overlaps the image
};
