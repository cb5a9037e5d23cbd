// The output stage for any state: the scissor, stencil and depth tests, alpha to coverage, and
// writing to any number of targets in any format. output-inl.h has a quicker form for the usual
// state, and reference/pipeline.cpp has the plain version. tile_phase.cpp includes this file.

// Returns whether the draw's tests must be made here, in this tile, and not by the rasterizer.
RASTER_INLINE bool testsLateIn(const Tile& tile, const Draw& draw) {
    const Scissor pixels{tile.origin, tile.origin + tile.extent - 1};
    return draw.testsLate || (draw.hasScissor && pixels.within(draw.scissor) != pixels);
}

RASTER_INLINE Int stencilResult(StencilOp op, Int stored, int reference) {
    switch (op) {
            // clang-format off
        case StencilOp::Zero:          return splatInt(0);
        case StencilOp::Replace:       return splatInt(reference);
        case StencilOp::Increment:     return clampInt(stored + splatInt(1), 0, 255);
        case StencilOp::Decrement:     return clampInt(stored - splatInt(1), 0, 255);
        case StencilOp::Invert:        return stored ^ splatInt(255);
        case StencilOp::IncrementWrap: return stored + splatInt(1);
        case StencilOp::DecrementWrap: return stored - splatInt(1);
        case StencilOp::Keep:          break;
            // clang-format on
    }
    return stored;
}

// This gives what passes() gives. That one is quicker only in a loop, which can prepare it once.
RASTER_INLINE Mask passesByBranch(Compare test, Float ours, Float stored) {
    switch (test) {
            // clang-format off
        case Compare::Never:          return maskOf(0);
        case Compare::Less:           return ours < stored;
        case Compare::Equal:          return ours == stored;
        case Compare::LessOrEqual:    return ours <= stored;
        case Compare::Greater:        return hn::Not(ours <= stored);
        case Compare::NotEqual:       return hn::Not(ours == stored);
        case Compare::GreaterOrEqual: return hn::Not(ours < stored);
        case Compare::Always:         break;
            // clang-format on
    }
    return hn::Not(maskOf(0));
}

class GeneralOutput {
public:
    // This form serves either number of samples, so that the class is compiled only once.
    using AnyPatch = Patch<maxSamples>;

    GeneralOutput(const Batch& batch, const Draw& draw, const Tile& tile,
                  const TriangleGroup* groups)
        : batch_(batch),
          pass_(batch.renderPass),
          draw_(draw),
          call_(*draw.call),
          tile_(tile),
          groups_(groups),
          usesStencil_(usesStencil(call_, pass_)),
          waitsForShader_(shaderDecidesCoverage(call_, pass_)),
          makesTests_(waitsForShader_ || testsLateIn(tile, draw)) {
        for (int target = 0; target < pass_.colorCount; ++target) {
            writes_[target] = colorWriteOf(call_, pass_, target);
        }
    }

    // Makes every test that does not depend on the shader, and returns the samples that are left.
    HWY_NOINLINE HWY_FLATTEN std::uint64_t testBeforeShading(AnyPatch patch) const {
        if (!makesTests_) {
            return patch.samples;
        }
        // If the shader may drop a sample, testing its depth now only saves shading it.
        const bool tests = !waitsForShader_ || (!usesStencil_ && !draw_.program->writesDepth);
        std::uint64_t left = 0;
        for (int first = 0; first < pixelsPerStamp; first += laneCount) {
            const unsigned inScissor =
                draw_.hasScissor ? lanesInScissor(patch.stamp, first) : allLanes;
            for (int sample = 0; sample < pass_.samples; ++sample) {
                unsigned lanes = (call_.sampleMask >> sample & 1) != 0 || pass_.samples == 1
                                     ? patch.lanes(sample, first) & inScissor
                                     : 0;
                if (tests && lanes != 0) {
                    lanes = test(patch, first, sample, lanes, depthOf(patch, first, sample),
                                 !waitsForShader_);
                }
                left |= std::uint64_t{lanes} << (sample * pixelsPerStamp + first);
            }
        }
        return left;
    }

    // Writes one vector of a patch's fragments. `outputs` are the shader's rows for them.
    HWY_NOINLINE HWY_FLATTEN void write(AnyPatch patch, int first, const Float* outputs) const {
        const detail::Program& program = *draw_.program;
        unsigned kept = allLanes;
        if (program.discards || program.fragmentMayNotEnd) {
            kept = lanesKept(batch_, tile_.origin, patch, first,
                             outputs[detail::fragmentOutcomeOutput]);
        }
        for (int sample = 0; sample < pass_.samples; ++sample) {
            unsigned lanes = patch.lanes(sample, first) & kept;
            if (usesAlphaToCoverage(call_, pass_)) {
                lanes &=
                    laneBits(floatTag, outputs[3] > splat(static_cast<float>(sample) / maxSamples));
            }
            if (waitsForShader_ && lanes != 0) {
                lanes = test(patch, first, sample, lanes,
                             program.writesDepth ? outputs[detail::depthOutput]
                                                 : depthOf(patch, first, sample),
                             /*writes=*/true);
            }
            if (lanes != 0) {
                writeColors(patch.stamp * pixelsPerStamp + first, sample, maskOf(lanes), outputs);
            }
        }
    }

private:
    RASTER_INLINE unsigned lanesInScissor(unsigned stamp, int first) const {
        const glm::ivec2 corner = tile_.origin + cornerOfStamp(stamp);
        const Int x = load(&stampTables.x[first]) + splatInt(corner.x),
                  y = load(&stampTables.y[first]) + splatInt(corner.y);
        const auto [low, high] = draw_.scissor;
        return ~negativeLanes((x - splatInt(low.x)) | (y - splatInt(low.y)) |
                              (splatInt(high.x) - x) | (splatInt(high.y) - y));
    }

    RASTER_INLINE Float depthOf(AnyPatch patch, int first, int sample) const {
        const DepthPlane plane(groups_[patch.triangle / laneCount], patch.triangle % laneCount);
        const Centres centres = centresOf(patch.stamp, first);
        return pass_.samples == 1 ? plane.at<1>(centres, 0) : plane.at<maxSamples>(centres, sample);
    }

    // Makes the stencil and depth tests for some lanes of one sample, and returns those that pass.
    RASTER_INLINE unsigned test(AnyPatch patch, int first, int sample, unsigned lanes, Float depth,
                                bool writes) const {
        const int index = patch.stamp * pixelsPerStamp + first;
        float* depths = &tile_.samples()[sample].depths[index];
        depth = depthToTest(depth, call_.depth, pass_.depth.format);
        const Mask covered = maskOf(lanes),
                   passesDepth = passesByBranch(call_.depth.test, depth, load(depths));
        Mask passed = hn::And(covered, passesDepth);
        if (usesStencil_) {
            const bool isFront =
                laneOf(groups_[patch.triangle / laneCount].facing, patch.triangle % laneCount) > 0;
            const StencilFace& face = isFront ? call_.stencil->front : call_.stencil->back;
            std::int32_t* stencils = tile_.stencils(sample) + index;
            const Int stored = load(stencils);
            const Mask passesStencil =
                passesByBranch(face.test, splat(face.reference & face.readMask),
                               toFloat(stored & splatInt(face.readMask)));
            const auto after = [&](StencilOp op) {
                return stencilResult(op, stored, face.reference);
            };
            const Int result = select(
                passesStencil, select(passesDepth, after(face.onPass), after(face.onDepthFail)),
                after(face.onFail));
            storeWhere(covered,
                       (result & splatInt(face.writeMask)) | (stored & splatInt(~face.writeMask)),
                       stencils);
            passed = hn::And(passed, passesStencil);
        }
        if (writes && call_.depth.write) {
            store(select(passed, depth, load(depths)), depths);
        }
        return laneBits(floatTag, passed);
    }

    RASTER_INLINE void writeColors(int index, int sample, Mask written,
                                   const Float* outputs) const {
        const auto colorOf = [&](int target) -> Channels4 {
            const Float* rows = outputs + detail::colorOutput(target);
            return {rows[0], rows[1], rows[2], rows[3]};
        };
        for (int target = 0, firstPlane = 0; target < pass_.colorCount; ++target) {
            const ColorWrite& write = writes_[target];
            const int wordCount = write.format->wordCount();
            if (write.channels != 0) {
                Int words[4];
                for (int word = 0; word < 4; ++word) {
                    words[word] = word < wordCount
                                      ? load(tile_.plane(firstPlane + word, sample) + index)
                                      : splatInt(0);
                }
                writeColor(write, colorOf(target),
                           colorOf(draw_.program->hasSecondColor ? 1 : target), words);
                for (int word = 0; word < wordCount; ++word) {
                    storeWhere(written, words[word],
                               tile_.plane(firstPlane + word, sample) + index);
                }
            }
            firstPlane += wordCount;
        }
    }

    const Batch& batch_;
    const RenderPass& pass_;
    const Draw& draw_;
    const DrawCall& call_;
    const Tile& tile_;
    const TriangleGroup* groups_;
    bool usesStencil_, waitsForShader_, makesTests_;
    std::array<ColorWrite, maxColorTargets> writes_;
};
