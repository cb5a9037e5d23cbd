// Builds a frame's summary. It classifies every triangle by its clip positions, and then diagnoses
// a sample of the pixels.
#include "raster/trace/frame_summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "raster/base/text.h"
#include "raster/glsl/stock_vertex_shader.h"
#include "raster/math/rgba8.h"
#include "raster/scene/user_shader.h"
#include "raster/stages/draw_state.h"
#include "raster/stages/shader_calls.h"
#include "raster/trace/off_screen.h"
#include "raster/trace/recorder.h"

namespace raster::trace {
namespace {

// Findings of one kind are counted together. Each line that drops a fraction is a mistake of its
// own.
using FindingKind = std::tuple<std::string, bool, int>;

FindingKind kindOf(const Finding& finding) {
    return {finding.cause, finding.isHarmless,
            finding.cause == "integer division" ? finding.line : 0};
}

using ClipTriangle = std::array<glm::dvec4, 3>;

constexpr std::size_t pixelsAsked = 200, stepsKeptForEach = 2000;

// There is advice for each Fate, in the enum's order: first for a scene, and then for a program.
std::string_view adviceOn(std::size_t fate, const FrameInspector& inspector) {
    constexpr std::array<std::string_view, fateNames.size()> forScene{
        "The vertex shader gives NaN or infinity",
        "Turn the camera round, with camera.eye and camera.target",
        "Make camera.near smaller, or leave it out",
        "Make camera.far larger, or leave it out",
        "Aim camera.target at them, or leave camera.eye out",
        "They are seen edge-on, or have shrunk to a line; check their scale, or try --set "
        "object.rotate=30,30,0",
        "They face the wrong way; reverse their winding, or --set object.cull=none",
        ""};
    constexpr std::array<std::string_view, fateNames.size()> forProgram{
        "The vertex shader gives NaN or infinity",
        "The camera looks along -z. Check the view matrix, and that gl_Position is projection * "
        "view * model * position, in that order",
        "Check the projection's near plane, the order of the matrices, and that the position has "
        "w = 1",
        "Check the projection's far plane, the order of the matrices, and that the position has "
        "w = 1",
        "Check the matrices, and the stride and the offset that glVertexAttribPointer was given",
        "They are seen edge-on, or their corners coincide. Check the matrices, the buffer's size, "
        "and the stride and the offset that glVertexAttribPointer was given",
        "They face the wrong way. Reverse their winding, or change glFrontFace or glCullFace",
        ""};
    return (inspector.hasSceneKeys() ? forScene : forProgram)[fate];
}

template <class Visit>
void forEachInClipSpace(const RenderPass& renderPass, Visit visit) {
    for (std::uint32_t draw = 0; draw < renderPass.draws.size(); ++draw) {
        forEachClipPrimitive(renderPass, draw, [&](const ClipPrimitive& each) {
            visit(each.id, ClipTriangle{each.positions[0], each.positions[1], each.positions[2]});
        });
    }
}

// Returns each corner's clip (x, y, w), which acts as a direction from the eye to that corner.
glm::dmat3 directionsOf(const ClipTriangle& triangle) {
    const auto direction = [&](int i) {
        return glm::dvec3(triangle[i].x, triangle[i].y, triangle[i].w);
    };
    return {direction(0), direction(1), direction(2)};
}

Fate fateOf(const ClipTriangle& triangle, const DrawCall& draw) {
    const auto allBeyond = [&](glm::dvec4 plane) {
        return std::ranges::all_of(
            triangle, [&](const glm::dvec4& corner) { return glm::dot(plane, corner) < 0; });
    };
    const double area = glm::determinant(directionsOf(triangle));
    if (!std::isfinite(area + triangle[0].z + triangle[1].z + triangle[2].z)) {
        return Fate::NotFinite;
    }
    if (allBeyond({0, 0, draw.depth.clamps ? 0 : 1, 1})) {
        return allBeyond({0, 0, 0, 1}) ? Fate::Behind : Fate::TooNear;
    }
    if (allBeyond({0, 0, -1, 1}) && !draw.depth.clamps) {
        return Fate::TooFar;
    }
    if (allBeyond({1, 0, 0, 1}) || allBeyond({-1, 0, 0, 1}) || allBeyond({0, 1, 0, 1}) ||
        allBeyond({0, -1, 0, 1})) {
        return Fate::Aside;
    }
    const double roundOff =
        1e-13 * glm::length(triangle[0]) * glm::length(triangle[1]) * glm::length(triangle[2]);
    if (rasterizedAs(draw) == Primitive::Triangle && std::abs(area) <= roundOff) {
        return Fate::NoArea;
    }
    return primitiveOf(draw) == Primitive::Triangle &&
                   cullsFacing(draw, area > 0 ? Winding::CounterClockwise : Winding::Clockwise)
               ? Fate::Culled
               : Fate::InView;
}

class Summarizer {
public:
    explicit Summarizer(const FrameInspector& inspector)
        : inspector_(inspector), size_(inspector.renderPass().size), diagnostician_(inspector) {}

    FrameSummary take() {
        countPrimitives();
        auto [drawn, black, empty] = sortedPixels();
        if (inspector_.renderPass().keepsDepthsOnly()) {
            black.clear();
        }
        summary_.pixelsDrawn = drawn.size();
        summary_.pixelsBlack = black.size();
        ask(black);
        ask(drawn);
        if (drawn.empty()) {
            explainNothingDrawn();
        } else if (!inspector_.hasSceneKeys()) {
            // Most reasons for an empty pixel are ordinary, but not that a triangle failed there.
            const auto known = static_cast<std::ptrdiff_t>(summary_.cases.size());
            ask(empty);
            summary_.cases.erase(
                std::remove_if(summary_.cases.begin() + known, summary_.cases.end(),
                               [](const FrameSummary::Case& each) {
                                   return each.finding.cause != "failed depth";
                               }),
                summary_.cases.end());
        }
        // A few bright pixels are only a highlight.
        std::erase_if(summary_.cases, [](const FrameSummary::Case& each) {
            return each.finding.cause == "overbright" && 4 * each.count < each.among;
        });
        std::ranges::stable_partition(summary_.cases, [](const FrameSummary::Case& each) {
            return !each.finding.isHarmless;
        });
        return std::move(summary_);
    }

private:
    struct SortedPixels {
        std::vector<glm::ivec2> drawn, black, empty;
    };

    void countPrimitives() {
        forEachInClipSpace(
            inspector_.renderPass(), [&](PrimitiveId id, const ClipTriangle& triangle) {
                if (inspector_.scene() != nullptr && id.draw == 0 &&
                    inspector_.scene()->showsEnvironment) {
                    return;
                }
                const Fate fate = fateOf(triangle, inspector_.renderPass().draws[id.draw]);
                if (summary_.primitives[static_cast<int>(fate)]++ == 0) {
                    firstWith_[static_cast<int>(fate)] = id;
                }
                if (fate == Fate::InView) {
                    measure(triangle);
                }
                const glm::dvec4 middle = triangle[0] + triangle[1] + triangle[2];
                if (fate == Fate::InView && middles_.size() < pixelsAsked &&
                    std::abs(middle.x) < middle.w && std::abs(middle.y) < middle.w) {
                    middles_.emplace_back((glm::dvec2(middle) / middle.w + 1.0) / 2.0 *
                                          glm::dvec2(size_.width, size_.height));
                }
            });
    }

    void measure(const ClipTriangle& triangle) {
        std::array<glm::dvec2, 3> corners;
        for (int i = 0; i < 3; ++i) {
            corners[i] = glm::dvec2(triangle[i]) / triangle[i].w *
                         glm::dvec2(size_.width, size_.height) / 2.0;
            lowest_ = glm::min(lowest_, corners[i]);
            highest_ = glm::max(highest_, corners[i]);
        }
        area_ += std::abs(glm::determinant(
                     glm::dmat2(corners[1] - corners[0], corners[2] - corners[0]))) /
                 2;
    }

    // A black pixel may show the background or a black surface. Drawing the frame again on another
    // background tells which.
    SortedPixels sortedPixels() const {
        RenderPass renderPass = inspector_.renderPass();
        const bool hasEnvironment =
            inspector_.scene() != nullptr && inspector_.scene()->showsEnvironment;
        renderPass.draws = renderPass.draws.subspan(hasEnvironment ? 1 : 0);
        const glm::vec4 cleared = renderPass.colorBuffers[0].clear.value_or(glm::dvec4(0)),
                        opposite = glm::step(cleared, glm::vec4(0.5));
        const bool isSrgb = renderPass.colorBuffers[0].format == TexelFormat::Srgb8;
        const Image image = inspector_.imageOf(renderPass.withPlainColor(cleared, isSrgb)),
                    other = inspector_.imageOf(renderPass.withPlainColor(opposite, isSrgb));
        const Rgba8 background = toRgba8(cleared), otherBackground = toRgba8(opposite);
        std::vector<glm::ivec2> drawn, black, empty;
        for (int row = 0; row < size_.height; ++row) {
            for (int x = 0; x < size_.width; ++x) {
                if (image.at(x, row) != background || other.at(x, row) != otherBackground) {
                    drawn.push_back(flipped({x, row}, size_));
                    black.insert(black.end(), isBlack(image.at(x, row)) ? 1 : 0, drawn.back());
                } else {
                    empty.push_back(flipped({x, row}, size_));
                }
            }
        }
        return {drawn, black, empty};
    }

    // Diagnoses a sample of these pixels. Stepping through them by the golden ratio spreads the
    // sample evenly, and never lines up with the length of a row.
    void ask(const std::vector<glm::ivec2>& pixels) {
        const std::size_t count = std::min(pixels.size(), pixelsAsked),
                          known = summary_.cases.size();
        for (std::size_t i = 0; i < count; ++i) {
            const double share = std::fmod(0.5 + 0.6180339887 * static_cast<double>(i), 1);
            const glm::ivec2 pixel =
                pixels[count == pixels.size()
                           ? i
                           : static_cast<std::size_t>(share * static_cast<double>(pixels.size()))];
            const PixelStory story = storyOf(inspector_, pixel, stepsKeptForEach);
            std::set<FindingKind> causes;
            for (const Finding& finding : story.fragments.empty()
                                              ? std::vector<Finding>()
                                              : diagnostician_.findingsOf(story)) {
                auto found =
                    std::ranges::find_if(summary_.cases, [&](const FrameSummary::Case& each) {
                        return kindOf(each.finding) == kindOf(finding);
                    });
                if (found == summary_.cases.end()) {
                    found = summary_.cases.insert(
                        found, {finding, flipped(pixel, size_), 0, static_cast<int>(count)});
                }
                found->count +=
                    causes.insert(kindOf(finding)).second &&
                            std::cmp_greater_equal(found - summary_.cases.begin(), known)
                        ? 1
                        : 0;
            }
        }
    }

    void explainUnseenInView(std::size_t inView) {
        ask(middles_);
        std::erase_if(summary_.cases, [](const FrameSummary::Case& each) {
            return each.finding.cause == "culled";
        });
        const RenderPass& pass = inspector_.renderPass();
        const auto [first, last] = scissorOf(pass.draws[firstWith_.back().draw], pass);
        if (first.x > last.x || first.y > last.y) {
            addIfFirst("scissored",
                       "The viewport or the scissor is empty, or lies outside the image.");
        }
        if (const double length = glm::distance(lowest_, highest_); length > 8 && area_ < length) {
            addIfFirst("edge-on",
                       fmt::format("The model is flat, and is seen edge-on, as a line of "
                                   "{:.0f} pixels with no width. {}.",
                                   length,
                                   inspector_.hasSceneKeys()
                                       ? "Turn it, as with --set object.rotate=30,30,0"
                                       : "Turn it, or move the camera"));
        }
        addIfFirst(
            "too small",
            fmt::format(
                "{} in view, but too small or thin to cover a sample. Move the camera nearer.",
                counted(inView, "triangle")));
    }

    // Returns whether the scene's own matrices would put the middle of a draw's part in view.
    bool isBeforeCamera(std::size_t draw) const {
        const std::optional<Origin> origin = inspector_.originOf(draw);
        if (!origin) {
            return false;
        }
        const glm::dvec4 clip = inspector_.camera().eyeToClip * inspector_.camera().worldToEye *
                                origin->meshToWorld * glm::dvec4(origin->part->box.centre(), 1);
        return std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) < clip.w;
    }

    // Gives only the most likely reason why nothing was drawn. Listing them all would mislead,
    // since a closed mesh always has some faces that are culled.
    void explainNothingDrawn() {
        if (const std::size_t inView = summary_.primitives.back(); inView > 0) {
            return explainUnseenInView(inView);
        }
        std::vector<std::size_t> fates;
        for (std::size_t fate = 0; fate < fateNames.size(); ++fate) {
            if (summary_.primitives[fate] > 0) {
                fates.push_back(fate);
                examineVertices(firstWith_[fate]);
            }
        }
        constexpr int culled = static_cast<int>(Fate::Culled);
        if (const std::size_t draw = firstWith_[culled].draw;
            summary_.primitives[culled] > 0 && inspector_.originOf(draw) &&
            isInsideObject(inspector_, draw, glm::inverse(inspector_.camera().worldToEye)[3])) {
            addIfFirst("camera inside",
                       "The camera is inside the mesh, and sees only the backs of its faces, which "
                       "are culled. Move camera.eye out, or --set object.cull=none.");
        }
        const std::optional<OffScreen> offScreen =
            fates.empty() || summary_.primitives[culled] > 0
                ? std::nullopt
                : examinePositions(firstWith_[fates[0]].draw);
        if (offScreen && offScreen->hasRemedy) {
            summary_.cases.push_back({offScreen->finding});
        } else if (offScreen && summary_.cases.empty() &&
                   isBeforeCamera(firstWith_[fates[0]].draw)) {
            summary_.cases.push_back({offScreen->finding});
            summary_.cases.back().finding.text +=
                "\nThe camera does look at the model, so check the matrices. The usual product is "
                "projection * view * model * vec4(position, 1.0).";
        }
        const bool isExplained = !summary_.cases.empty();
        if (offScreen && !isExplained) {
            summary_.cases.push_back({offScreen->finding});
        }
        for (const std::size_t fate : isExplained ? std::vector<std::size_t>() : fates) {
            summary_.cases.push_back(
                {{std::string(fateNames[fate]),
                  fmt::format("{}: {}. {}.", counted(summary_.primitives[fate], "triangle"),
                              fateNames[fate], adviceOn(fate, inspector_))}});
        }
        if (std::ranges::any_of(inspector_.renderPass().draws, [](const DrawCall& draw) {
                return draw.shader.program->geometry.has_value();
            })) {
            addIfFirst("nothing emitted",
                       "The geometry shader emits no whole primitive. It must call EmitVertex() "
                       "for each vertex, and max_vertices must allow them all.");
        }
        if (const std::optional<Finding> earlier = leftByEarlierPass(inspector_)) {
            addIfFirst(earlier->cause, earlier->text);
        }
        addIfFirst("no triangle", inspector_.hasSceneKeys() ? "The scene has nothing to draw."
                                                            : "This pass has no draws.");
    }

    void addIfFirst(const std::string& cause, const std::string& text) {
        if (summary_.cases.empty()) {
            summary_.cases.push_back({{cause, text}});
        }
    }

    // Returns the runs of a draw's vertex shader for some of its primitives, if it is GLSL.
    std::vector<ShaderRun> vertexRunsOf(const DrawCall& draw,
                                        std::span<const std::size_t> primitives) const {
        const std::shared_ptr<const detail::Program> noted = inspector_.notedProgramOf(draw);
        if (!noted) {
            return {};
        }
        const GlslFile& file = noted->linked->vertexFile;
        Recorder recorder(file, inspector_.checksOf(file), 0, stepsKeptForEach);
        for (const std::size_t primitive : primitives) {
            shadePrimitive(draw, glsl::hooked(draw.shader, noted, &recorder, nullptr), primitive);
        }
        return std::move(recorder.runs);
    }

    std::optional<OffScreen> examinePositions(std::size_t number) const {
        constexpr std::size_t primitivesTried = 16;
        const DrawCall& draw = inspector_.renderPass().draws[number];
        const std::optional<Origin> origin = inspector_.originOf(number);
        std::vector<std::size_t> primitives(primitivesTried);
        for (std::size_t i = 0; i < primitivesTried; ++i) {
            primitives[i] = i * draw.mesh->primitiveCount() / primitivesTried;
        }
        const std::vector<ShaderRun> runs = vertexRunsOf(draw, primitives);
        const bool isUsers = !runs.empty() && !draw.shader.program->geometry &&
                             (!origin || origin->part->shader) &&
                             runs[0].file->name != glsl::stockVertexShaderName;
        return isUsers ? explainOffScreen(runs) : std::nullopt;
    }

    void examineVertices(PrimitiveId id) {
        const std::vector<ShaderRun> runs =
            vertexRunsOf(inspector_.renderPass().draws[id.draw], std::array{std::size_t{id.index}});
        for (const Finding& finding :
             runs.empty() ? std::vector<Finding>() : diagnostician_.findingsOf(runs, id.draw)) {
            if (std::ranges::none_of(summary_.cases, [&](const FrameSummary::Case& said) {
                    return said.finding.text == finding.text;
                })) {
                summary_.cases.insert(summary_.cases.begin(), {finding});
            }
        }
    }

    const FrameInspector& inspector_;
    Size size_;
    PixelDiagnoser diagnostician_;
    FrameSummary summary_;
    std::array<PrimitiveId, fateNames.size()> firstWith_{};
    // The bounding box and the area of the triangles in view, in pixels.
    glm::dvec2 lowest_{HUGE_VAL}, highest_{-HUGE_VAL};
    double area_ = 0;
    std::vector<glm::ivec2> middles_;  // the central pixels of the first triangles in view
};

}  // namespace

FrameSummary summaryOf(const FrameInspector& inspector) {
    return Summarizer(inspector).take();
}

std::vector<Finding> unseenAlong(const FrameInspector& inspector, glm::ivec2 pixel) {
    const Size size = inspector.renderPass().size;
    const glm::dvec3 direction(
        (glm::dvec2(pixel) + 0.5) / glm::dvec2(size.width, size.height) * 2.0 - 1.0, 1);
    std::map<Fate, PrimitiveId> found;
    std::optional<PrimitiveId> clipped;
    bool isAnyInView = false;
    forEachInClipSpace(inspector.renderPass(), [&](PrimitiveId id, const ClipTriangle& triangle) {
        isAnyInView =
            isAnyInView || fateOf(triangle, inspector.renderPass().draws[id.draw]) == Fate::InView;
        // If the barycentric weights all have one sign, the line of sight passes through the
        // triangle: in front of the eye if they are positive, and behind it if they are negative.
        const glm::dvec3 weights = glm::inverse(directionsOf(triangle)) * direction;
        const double z = glm::dot(weights, {triangle[0].z, triangle[1].z, triangle[2].z});
        if (std::isfinite(z) && std::max({weights.x, weights.y, weights.z}) <= 0) {
            found.emplace(Fate::Behind, id);
        } else if (std::isfinite(z) && std::min({weights.x, weights.y, weights.z}) >= 0 &&
                   std::abs(z) > 1) {
            found.emplace(z < 0 ? Fate::TooNear : Fate::TooFar, id);
        } else if (const DrawCall& draw = inspector.renderPass().draws[id.draw];
                   std::min({weights.x, weights.y, weights.z}) > 0 && clipDistancesOf(draw) != 0 &&
                   rasterizedAs(draw) == Primitive::Triangle && !draw.viewport) {
            clipped = clipped.value_or(id);
        }
    });
    // A camera in the midst of a scene always has some of it behind its back.
    if (isAnyInView) {
        found.erase(Fate::Behind);
    }
    std::vector<Finding> findings;
    if (clipped) {
        findings.push_back(
            {"clipped",
             fmt::format(
                 "It is empty: {} is in line with it, but its gl_ClipDistance is negative there.",
                 nameOf(inspector, *clipped).text)});
    }
    for (const auto& [fate, id] : found) {
        const int number = static_cast<int>(fate);
        findings.push_back({std::string(fateNames[number]),
                            fmt::format("It is empty: {} is in line with it, but {}. {}.",
                                        nameOf(inspector, id).text, fateNames[number],
                                        adviceOn(number, inspector))});
    }
    return findings;
}

}  // namespace raster::trace
