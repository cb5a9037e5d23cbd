#include "raster/trace/story.h"

#include <fmt/format.h>

#include <algorithm>

#include "raster/math/rgba8.h"
#include "raster/reference/coverage.h"
#include "raster/reference/interpolate.h"
#include "raster/reference/mistakes.h"
#include "raster/reference/pipeline.h"
#include "raster/reference/stencil_test.h"
#include "raster/shaders/glsl_files.h"
#include "raster/stages/draw_state.h"
#include "raster/trace/recorder.h"

namespace raster::trace {
namespace {

using namespace reference;

std::array<glm::vec4, 3> positionsOf(const ShadedTriangle& triangle) {
    return {triangle[0].clipPosition, triangle[1].clipPosition, triangle[2].clipPosition};
}

ShaderRun narrated(const Shader& shader, const Varyings& varyings, glm::vec4 color) {
    static const GlslFile source{"raster/shaders/lambert-inl.h", builtInGlsl("lambert-inl.h")};
    ShaderRun run{.file = &source};
    shader.program->traceFragment(
        shader.uniforms.get(), varyings.values.data(),
        [&](std::string_view name, std::span<const float> value, int line) {
            run.steps.push_back({.kind = line == 0 ? Step::Kind::Input : Step::Kind::Assignment,
                                 .name = std::string(name),
                                 .value = {value.begin(), value.end()},
                                 .line = line});
        });
    run.steps.push_back({Step::Kind::Result, "color", {color.r, color.g, color.b, color.a}});
    return run;
}

// Follows one primitive through the pipeline, and adds a fragment for each piece of it that lies
// over the pixel.
class PrimitiveTracer : public Observer {
public:
    PrimitiveTracer(const DrawCall& draw, PrimitiveId id, const RenderPass& renderPass,
                    const Framebuffer& target)
        : draw_(draw),
          id_(id),
          renderPass_(renderPass),
          target_(target),
          pixel_(target.scissor().first) {}

    void onVertices(const ShadedTriangle& primitive) override {
        clipPositions_ = positionsOf(primitive);
    }

    void onPiece(const ShadedTriangle& piece, const std::optional<TriangleSetup>& given) override {
        ++pieceCount;
        // The piece is set up again without culling, to find where a culled one would have been.
        DrawCall unculled = draw_;
        unculled.cull = Cull::None;
        std::optional<TriangleSetup> setup =
            setUp(toWindow(piece, viewportOf(draw_, renderPass_)), unculled, renderPass_);
        makeMistakes(renderPass_.mistakes, setup);
        if (!setup) {
            return;
        }
        FragmentStory fragment{.id = id_,
                               .outcome = !given ? Outcome::Culled
                                          : scissorOf(draw_, renderPass_).holds(pixel_)
                                              ? Outcome::TieLost
                                              : Outcome::Scissored,
                               .clipPositions = clipPositions_,
                               .piece = positionsOf(piece),
                               .setup = *setup};
        TriangleSetup withEdges = *setup;
        withEdges.ownsTies.fill(true);
        bool isOver = false;
        for (int number = 0; number < renderPass_.samples; ++number) {
            const glm::ivec2 subpixelPosition =
                centreOfPixel(pixel_) + sampleOffset(number, renderPass_.samples);
            isOver = isOver || covers(given ? withEdges : *setup, subpixelPosition);
            fragment.samples.push_back({.number = number,
                                        .subpixelPosition = subpixelPosition,
                                        .depthBefore = target_.depthOf({pixel_, number}),
                                        .colorsBefore = colorsOf({pixel_, number})});
            if (fragment.outcome == Outcome::TieLost && covers(*setup, subpixelPosition)) {
                fragment.outcome =
                    Outcome::Dropped;  // This stands unless the sample mask lets it through.
            }
        }
        if (isOver) {
            weigh(piece, fragment);
            varyings_ = fragmentAt(draw_, renderPass_, piece, *setup, pixel_).varyings;
            fragments.push_back(std::move(fragment));
        }
    }

    void onCovered(Sample sample, float depth) override {
        FragmentStory& fragment = fragments.back();
        fragment.outcome =
            fragment.outcome == Outcome::Dropped ? Outcome::FailedDepth : fragment.outcome;
        fragment.samples[sample.number].isCovered = true;
        fragment.samples[sample.number].depth = depth;
    }

    void onStencilTested(Sample sample, const StencilFace& face, std::uint8_t stored) override {
        FragmentStory& fragment = fragments.back();
        fragment.samples[sample.number].stencil = {face, stored, target_.stencilOf(sample)};
        fragment.outcome =
            passesStencilTest(face, stored) ? fragment.outcome : Outcome::FailedStencil;
    }

    void onShaded(const ShadedFragment& shaded) override {
        FragmentStory& fragment = fragments.back();
        fragment.shaded = shaded;
        fragment.outcome = shaded.isDiscarded ? Outcome::Discarded : fragment.outcome;
        if (!shaded.isDiscarded && usesAlphaToCoverage(draw_, renderPass_) &&
            !draw_.shader.program->writesDepth) {
            fragment.outcome = Outcome::Dropped;  // This stands unless a sample is written.
        }
        fragment.depth = shaded.depth;
        if (draw_.shader.program->traceFragment != nullptr) {
            fragment.run = narrated(draw_.shader, varyings_, shaded.colors[0]);
        }
    }

    void onWritten(Sample sample, const DrawCall& draw, const ShadedFragment& /*shaded*/) override {
        FragmentStory& fragment = fragments.back();
        fragment.outcome =
            hidesWhatIsUnder(draw, renderPass_) ? Outcome::Visible : Outcome::Blended;
        fragment.samples[sample.number].isWritten = true;
        fragment.samples[sample.number].colorsAfter = colorsOf(sample);
    }

    std::vector<FragmentStory> fragments;
    int pieceCount = 0;

private:
    std::vector<TexelWords> colorsOf(Sample sample) const {
        std::vector<TexelWords> colors(renderPass_.colorCount);
        for (int target = 0; target < renderPass_.colorCount; ++target) {
            colors[target] = target_.wordsOf(sample, target);
        }
        return colors;
    }

    void weigh(const ShadedTriangle& piece, FragmentStory& fragment) const {
        fragment.weights = barycentricAt(piece, weightsAt(fragment.setup, pixel_));
        fragment.depth = depthAt(fragment.setup, centreOfPixel(pixel_));
        // This undoes the perspective correction, which divided each screen weight by its vertex's
        // w.
        for (int i = 0; i < 3; ++i) {
            fragment.screenWeights[i] =
                fragment.weights[i] *
                (renderPass_.mistakes.affineInterpolation ? 1 : clipPositions_[i].w);
        }
        fragment.screenWeights /=
            fragment.screenWeights.x + fragment.screenWeights.y + fragment.screenWeights.z;
    }

    const DrawCall& draw_;
    PrimitiveId id_;
    const RenderPass& renderPass_;
    const Framebuffer& target_;
    glm::ivec2 pixel_;
    std::array<glm::vec4, 3> clipPositions_{};
    Varyings varyings_{};
};

class StoryTeller {
public:
    StoryTeller(const FrameInspector& inspector, glm::ivec2 pixel, std::size_t mostSteps)
        : inspector_(inspector),
          pixel_(pixel),
          stepsLeft_(mostSteps),
          target_(inspector.renderPass(), {pixel, pixel}) {}

    PixelStory tell() {
        for (const PrimitiveId id : inspector_.index().over({pixel_, pixel_})) {
            follow(id);
        }
        markOverdrawn();
        const RenderPass& pass = inspector_.renderPass();
        PixelStory story{.pixel = pixel_, .fragments = std::move(fragments_)};
        for (int buffer = 0; buffer <= pass.colorCount; ++buffer) {
            story.stored.push_back(target_.wordsOf({pixel_, 0}, buffer));
        }
        if (pass.source != nullptr) {
            story.color = toRgba8(
                valueOf(story.stored[0],
                        (pass.keepsDepthsOnly() ? pass.depth : pass.colorBuffers[0]).format));
            return story;
        }
        story.color = target_.resolvedColorOf(pixel_);
        for (int number = 0; number < pass.samples; ++number) {
            story.sampleColors.push_back(
                std::bit_cast<Rgba8>(target_.wordsOf({pixel_, number}, 0)[0]));
        }
        return story;
    }

private:
    std::vector<FragmentStory> traced(const DrawCall& draw, PrimitiveId id) {
        PrimitiveTracer tracer(draw, id, inspector_.renderPass(), target_);
        Pipeline(inspector_.renderPass(), target_, tracer)
            .drawPrimitive(draw, primitiveAt(id, draw, draw.shader));
        for (FragmentStory& fragment : tracer.fragments) {
            fragment.pieceCount = tracer.pieceCount;
        }
        return std::move(tracer.fragments);
    }

    void follow(PrimitiveId id) {
        const DrawCall& draw = inspector_.renderPass().draws[id.draw];
        const std::shared_ptr<const detail::Program> noted = inspector_.notedProgramOf(draw);
        std::ranges::move(noted ? recorded(draw, noted, id) : traced(draw, id),
                          std::back_inserter(fragments_));
    }

    std::vector<FragmentStory> recorded(const DrawCall& draw,
                                        const std::shared_ptr<const detail::Program>& noted,
                                        PrimitiveId id) {
        const glsl::Linked& linked = *noted->linked;
        const std::size_t mostSteps =
            std::clamp<std::size_t>(stepsLeft_, 200, ShaderRun::mostSteps);
        const auto recorderOf = [&](const GlslFile& file, int laneInQuad) {
            return Recorder(file, inspector_.checksOf(file), laneInQuad, mostSteps);
        };
        Recorder vertices = recorderOf(linked.vertexFile, 0),
                 geometry =
                     recorderOf(linked.geometry ? linked.geometryFile : linked.vertexFile, 0),
                 recorder = recorderOf(linked.fragmentFile, pixel_.y % 2 * 2 + pixel_.x % 2);
        DrawCall watched = draw;
        watched.shader = glsl::hooked(draw.shader, noted, &vertices, &recorder, &geometry);
        std::vector<FragmentStory> fragments = traced(watched, id);
        std::ranges::move(geometry.runs, std::back_inserter(vertices.runs));
        auto run = recorder.runs.begin();
        for (FragmentStory& fragment : fragments) {
            fragment.vertexRuns = vertices.runs;
            fragment.run = fragment.shaded ? std::move(*run++) : ShaderRun();
            if (fragment.shaded && fragment.shaded->endlessLoopLine > 0) {
                fragment.run.problems = {
                    {fragment.shaded->endlessLoopLine, "this loop does not end"}};
            }
            stepsLeft_ -=
                std::min(stepsLeft_, fragment.run.steps.size() + 3 * vertices.runs[0].steps.size());
        }
        return fragments;
    }

    // Goes through the fragments from last to first. An opaque fragment hides everything that was
    // written to the same sample before it.
    void markOverdrawn() {
        std::array<bool, maxSamples> isHidden{};
        for (std::size_t left = fragments_.size(); left > 0; --left) {
            FragmentStory& fragment = fragments_[left - 1];
            bool isLeft = false;
            for (const SampleStory& sample : fragment.samples) {
                isLeft = isLeft || (sample.isWritten && !isHidden[sample.number]);
                isHidden[sample.number] |= sample.isWritten && fragment.outcome == Outcome::Visible;
            }
            fragment.outcome = fragment.shows() && !isLeft ? Outcome::Overdrawn : fragment.outcome;
        }
    }

    const FrameInspector& inspector_;
    glm::ivec2 pixel_;
    std::size_t stepsLeft_;
    Framebuffer target_;
    std::vector<FragmentStory> fragments_;
};

}  // namespace

const FragmentStory* PixelStory::mainFragment() const {
    const auto rank = [](const FragmentStory& fragment) {
        return fragment.shows()                      ? 3
               : fragment.shaded                     ? 2
               : fragment.outcome != Outcome::Culled ? 1
                                                     : 0;
    };
    const auto found = std::ranges::max_element(fragments.rbegin(), fragments.rend(), {}, rank);
    return found != fragments.rend() ? &*found : nullptr;
}

PixelStory storyOf(const FrameInspector& inspector, glm::ivec2 pixel, std::size_t mostSteps) {
    return StoryTeller(inspector, pixel, mostSteps).tell();
}

PrimitiveName nameOf(const FrameInspector& inspector, PrimitiveId id) {
    const DrawCall& draw = inspector.renderPass().draws[id.draw];
    const std::optional<Origin> origin = inspector.originOf(id.draw);
    if (inspector.scene() != nullptr && !origin) {
        return {std::nullopt, 0, id.index,
                inspector.scene()->isToneMapped ? "the tone mapping" : "the environment"};
    }
    const Part::Source source = origin ? origin->part->source : Part::Source{.object = id.draw};
    const bool hasCopies =
        draw.instances.count > 1 ||
        (origin && inspector.scene()->objects[source.object].instances.size() > 1);
    const std::size_t instance = source.instance + id.instanceIn(draw),
                      number = source.firstTriangle + id.indexInMesh(draw);
    return {source.object, instance, number,
            fmt::format("{} {}{}, {} {}{}", origin ? "object" : "draw", source.object,
                        hasCopies ? fmt::format(", instance {}", instance) : "",
                        nounOf(draw.mesh->primitive()), number,
                        draw.shader.program->geometry
                            ? fmt::format(", emitted {} {}", nounOf(primitiveOf(draw)), id.emitted)
                            : "")};
}

}  // namespace raster::trace
