#include "raster/trace/story_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "raster/base/text.h"
#include "raster/glsl/link.h"
#include "raster/stages/draw_state.h"
#include "raster/trace/diagnosis.h"
#include "raster/trace/output_text.h"
#include "raster/trace/shader_rows.h"

namespace raster::trace {
namespace {

// Describes one fragment, with a section for each stage.
class StageDescriber {
public:
    StageDescriber(const FrameInspector& inspector, const FragmentStory& fragment, Detail detail)
        : inspector_(inspector),
          fragment_(fragment),
          draw_(inspector.renderPass().draws[fragment.id.draw]),
          origin_(inspector.originOf(fragment.id.draw)),
          detail_(detail) {}

    std::vector<Section> sections(const PixelStory& story) const {
        std::vector<Section> all{vertices()};
        const std::vector<ShaderRun>& runs = fragment_.vertexRuns;
        const auto& geometry = draw_.shader.program->geometry;
        for (int i = 0; detail_ == Detail::Complete &&
                        i < std::min<int>(geometry ? geometry->inputVertices : cornerCount(),
                                          std::ssize(runs));
             ++i) {
            all.push_back({fmt::format("Vertex shader, vertex {}: {}", i, runs[i].file->name),
                           rowsOf(runs[i], detail_)});
        }
        if (detail_ == Detail::Complete && geometry && !runs.empty()) {
            all.push_back(
                {"Geometry shader: " + runs.back().file->name, rowsOf(runs.back(), detail_)});
        }
        all.push_back(face());
        if (fragment_.outcome == Outcome::Scissored) {
            all.push_back(scissor());
        } else if (fragment_.outcome != Outcome::Culled) {
            all.push_back(coverage());
        }
        if (std::ranges::any_of(fragment_.samples, &SampleStory::isCovered)) {
            all.insert(all.end(),
                       {interpolation(), lights(), shader(),
                        outputSectionOf(inspector_.renderPass(), story, fragment_, detail_)});
        }
        // The triangles under a shader that fills the screen are Litness's own, and tell nothing.
        const bool showsShaderAlone =
            detail_ == Detail::Short && fillsScreen(draw_) && fragment_.shaded;
        std::erase_if(all, [&](const Section& section) {
            return section.rows.empty() || (showsShaderAlone && section.title != "Output" &&
                                            !section.title.starts_with("Fragment shader"));
        });
        return all;
    }

private:
    std::string number(double value) const {
        return textOf({&value, 1}, glsl::Type::Float, digitsFor(detail_));
    }

    template <int Length, class Number>
    std::string vector(const glm::vec<Length, Number>& value) const {
        return textOf(std::vector<double>(&value.x, &value.x + Length), glsl::Type::Float,
                      digitsFor(detail_));
    }

    int cornerCount() const { return static_cast<int>(primitiveOf(draw_)); }
    bool isTriangle() const { return cornerCount() == 3; }
    // A geometry shader's vertices are not the mesh's.
    bool hasModelPositions() const { return !draw_.shader.program->geometry; }

    glm::dvec3 modelPosition(int corner) const {
        return (origin_ ? origin_->part->mesh : draw_.mesh)
            ->positions[draw_.mesh->cornersOf(fragment_.id.indexInMesh(draw_))[corner]];
    }
    glm::dvec3 worldPosition(int corner) const {
        return origin_->meshToWorld * glm::dvec4(modelPosition(corner), 1);
    }

    // Formats a position in pixels, which needs more digits than the other numbers do.
    static std::string windowPoint(glm::dvec2 subpixels) {
        return fmt::format("({:.7g}, {:.7g})", subpixels.x / subpixelsPerPixel,
                           subpixels.y / subpixelsPerPixel);
    }

    std::string windowPosition(glm::vec4 clip) const {
        const math::WindowVertex window =
            math::toWindow(math::fromGlm(clip), viewportOf(draw_, inspector_.renderPass()));
        return fmt::format("{}, depth {}", windowPoint({window.x, window.y}), number(window.depth));
    }

    Section vertices() const {
        Section section{"Vertices"};
        const auto add = [&](const char* space, auto textOfCorner) {
            for (int i = 0; i < cornerCount(); ++i) {
                section.rows.push_back({i == 0 ? space : "", textOfCorner(i)});
            }
        };
        const std::array<glm::vec4, 3>& clip = fragment_.clipPositions;
        if (hasModelPositions()) {
            add("model", [&](int i) { return vector(modelPosition(i)); });
        }
        if (origin_ && hasModelPositions()) {
            add("world", [&](int i) { return vector(worldPosition(i)); });
        }
        add("clip", [&](int i) { return vector(clip[i]); });
        add("normalized", [&](int i) {
            return clip[i].w > 0 ? vector(glm::vec3(clip[i]) / clip[i].w) : "behind the eye";
        });
        add("window",
            [&](int i) { return clip[i].w > 0 ? windowPosition(clip[i]) : "behind the eye"; });
        section.rows.push_back({"clipping", clipping()});
        for (int i = 0; fragment_.piece != clip && i < 3; ++i) {
            section.rows.push_back(
                {i == 0 ? "this piece" : "", windowPosition(fragment_.piece[i])});
        }
        return section;
    }

    std::string clipping() const {
        if (rasterizedAs(draw_) != Primitive::Triangle) {
            return fmt::format("{} {} is clipped, and widened into two triangles",
                               isTriangle() ? "by the polygon mode, each" : "the",
                               nounOf(rasterizedAs(draw_)));
        }
        if (fragment_.piece == fragment_.clipPositions) {
            return "none needed";
        }
        const auto crosses = [&](float side) {
            return std::ranges::any_of(fragment_.clipPositions, [&](const glm::vec4& clip) {
                return side * clip.z > clip.w && !draw_.depth.clamps;
            });
        };
        if (crosses(-1) && inspector_.renderPass().mistakes.noNearClipping) {
            return "it crosses the near plane, and by a mistake is not cut there";
        }
        return fmt::format("cut at {}, which leaves {}",
                           crosses(-1) && crosses(1)     ? "the near and far planes"
                           : crosses(-1)                 ? "the near plane"
                           : crosses(1)                  ? "the far plane"
                           : clipDistancesOf(draw_) != 0 ? "gl_ClipDistance"
                                                         : "the guard band",
                           counted(fragment_.pieceCount, "piece"));
    }

    Section face() const {
        Section section{"Face"};
        if (rasterizedAs(draw_) != Primitive::Triangle) {
            return section;
        }
        if (hasModelPositions()) {
            const auto corner = [&](int i) {
                return origin_ ? worldPosition(i) : modelPosition(i);
            };
            const glm::dvec3 first = corner(1) - corner(0), second = corner(2) - corner(1),
                             cross = glm::cross(first, second);
            section.rows = {{"v1 - v0", vector(first)},
                            {"v2 - v1", vector(second)},
                            {"cross product", fmt::format("{}, of length {}", vector(cross),
                                                          number(glm::length(cross)))},
                            {"face normal",
                             glm::length(cross) > 0 ? vector(cross / glm::length(cross)) : "none"}};
        }
        const double area =
            static_cast<double>(fragment_.setup.edges[1].valueAt(fragment_.setup.anchor)) / 2 /
            subpixelsPerPixel / subpixelsPerPixel;
        section.rows.push_back(
            {"winding",
             fmt::format("{}clockwise on the screen, {} pixels in area: a {} face{}",
                         fragment_.setup.winding == Winding::Clockwise ? "" : "counter-",
                         number(area), fragment_.setup.isFrontFacing ? "front" : "back",
                         fragment_.outcome == Outcome::Culled ? ", and those are culled" : "")});
        return section;
    }

    Section scissor() const {
        const auto [first, last] = scissorOf(draw_, inspector_.renderPass());
        return {
            "Scissor",
            {{"",
              fmt::format(
                  "the viewport and the scissor leave only pixels ({}, {}) to ({}, {}), with y up",
                  first.x, first.y, last.x, last.y)}}};
    }

    const char* tieOf(int edge) const {
        if (const RasterMistakes& mistakes = inspector_.renderPass().mistakes;
            mistakes.noFillRule || mistakes.noEdgePixels) {
            return "a tie, with no fill rule to settle it";
        }
        return fragment_.setup.ownsTies[edge]
                   ? "a tie, which the fill rule gives to a left or bottom edge like this"
                   : "a tie, which the fill rule denies to a right or top edge like this";
    }

    Section coverage() const {
        Section section{"Coverage"};
        const bool isTurned = fragment_.setup.winding == Winding::Clockwise;
        constexpr std::array<const char*, 3> edgeNames[2] = {{"v0→v1", "v1→v2", "v2→v0"},
                                                             {"v0→v2", "v2→v1", "v1→v0"}};
        for (const SampleStory& sample : fragment_.samples) {
            section.rows.push_back(
                {fragment_.samples.size() == 1 ? "sample" : fmt::format("sample {}", sample.number),
                 fmt::format("{} is {}", windowPoint(sample.subpixelPosition),
                             sample.isCovered ? "covered" : "not covered")});
            for (int i = 0; i < 3; ++i) {
                const std::int64_t value =
                    fragment_.setup.edges[i].valueAt(sample.subpixelPosition);
                const char* side = value == 0 ? tieOf(i) : value > 0 ? "inside" : "outside";
                if (detail_ == Detail::Complete || fragment_.samples.size() == 1 || value == 0) {
                    section.rows.push_back(
                        {fmt::format("edge {}", edgeNames[isTurned][i]),
                         fmt::format("{}: {}",
                                     number(static_cast<double>(value) / subpixelsPerPixel /
                                            subpixelsPerPixel),
                                     side)});
                }
            }
        }
        return section;
    }

    Section interpolation() const {
        Section section{"Interpolation", {{"on the screen", vector(fragment_.screenWeights)}}};
        section.rows.push_back(
            {"with perspective", inspector_.renderPass().mistakes.affineInterpolation
                                     ? "left out, by a mistake"
                                     : vector(fragment_.weights)});
        if (const RenderPass& pass = inspector_.renderPass();
            pass.samples > 1 &&
            pass.draws[fragment_.id.draw].shader.program->hasCentroidVaryings()) {
            const auto inside = std::ranges::find(fragment_.samples, true, &SampleStory::isCovered);
            const bool isWhole = std::ranges::all_of(fragment_.samples, &SampleStory::isCovered);
            section.rows.push_back(
                {"centroid", isWhole || inside == fragment_.samples.end()
                                 ? "taken at the pixel's centre"
                                 : fmt::format("taken at sample {}, the first that is covered",
                                               inside->number)});
        }
        for (const Step& step : fragment_.run.steps) {
            if (step.kind != Step::Kind::Input) {
                continue;
            }
            section.rows.push_back({step.name, textOf(step.value, step.type, digitsFor(detail_))});
            if (step.value.size() == 3 &&
                lowerCase(step.name).find("normal") != std::string::npos) {
                const glm::dvec3 normal(step.value[0], step.value[1], step.value[2]);
                section.rows.back().text +=
                    fmt::format(", of length {}", number(glm::length(normal)));
                const bool isSkipped = origin_ && !origin_->part->shader &&
                                       inspector_.scene()->mistakes.noRenormalization;
                section.rows.push_back(
                    {"renormalized",
                     isSkipped
                         ? "left out, by a mistake"
                         : fmt::format("{}, of length 1", vector(normal / glm::length(normal)))});
            }
        }
        return section;
    }

    Section lights() const {
        Section section{"Lights"};
        const std::optional<Incidence> incidence = incidenceOf(inspector_, fragment_);
        for (std::size_t i = 0; incidence && i < incidence->lights.size(); ++i) {
            const Incidence::OfLight& light = incidence->lights[i];
            const double angle = glm::degrees(
                std::acos(std::clamp(light.cosine / glm::length(incidence->normal), -1.0, 1.0)));
            section.rows.push_back(
                {fmt::format("light {}", light.number),
                 fmt::format("L = {}, N·L = {}, at {:.1f}°", vector(light.toLight),
                             number(light.cosine), angle)});
        }
        return section;
    }

    Section shader() const {
        const ShaderRun& run = fragment_.run;
        if (run.file == nullptr) {
            return {"Fragment shader",
                    {{"", fragment_.shaded ? "it ran, but could not be recorded"
                          : inspector_.renderPass().keepsDepthsOnly()
                              ? "not run, since the pass keeps no colours"
                          : fragment_.outcome == Outcome::FailedStencil
                              ? "not run, since the stencil test came first"
                              : "not run, since the depth test came first"}}};
        }
        return {"Fragment shader: " + run.file->name, rowsOf(run, detail_)};
    }

    const FrameInspector& inspector_;
    const FragmentStory& fragment_;
    const DrawCall& draw_;
    std::optional<Origin> origin_;
    Detail detail_;
};

std::string textOf(const Section& section) {
    std::string text = fmt::format("  {}\n", section.title);
    for (const Row& row : section.rows) {
        text += fmt::format("    {:<17} {}\n", row.label, row.text);
    }
    return text;
}

std::string valuesTextOf(const RenderPass& pass, const PixelStory& story) {
    if (pass.source == nullptr) {
        return "is " + trace::textOf(story.color);
    }
    std::vector<std::string> values;
    pass.forEachBuffer([&](const PassBuffer& buffer, int index) {
        if (buffer.texture) {
            values.push_back(fmt::format("{} as {}",
                                         trace::textOf(story.stored[index], buffer.format),
                                         infoOf(buffer.format).name));
        }
    });
    return fmt::format("of pass {} holds {}{}", pass.number, fmt::join(values, ", and "),
                       pass.samples > 1 ? ", in its first sample" : "");
}

}  // namespace

bool fillsScreen(const DrawCall& draw) {
    return draw.shader.program->linked && draw.shader.program->linked->fillsScreen;
}

std::string textOf(const FrameInspector& inspector, const PixelStory& story, Detail detail,
                   std::span<const Finding> diagnosis, std::span<const std::string> sectionNames) {
    std::string text;
    for (const Finding& finding : diagnosis) {
        text += finding.isHarmless ? "" : finding.text + '\n';
    }
    if (std::ranges::count(sectionNames, "fragments") > 0) {
        for (const FragmentStory& each : story.fragments) {
            text += fmt::format("  {}\n", headlineOf(inspector, each));
        }
    }
    const FragmentStory* fragment = story.mainFragment();
    for (const Section& section : fragment != nullptr
                                      ? sectionsOf(inspector, story, *fragment, detail)
                                      : std::vector<Section>()) {
        const auto names = [&](const std::string& name) {
            return lowerCase(section.title).find(name) != std::string::npos;
        };
        text += std::ranges::any_of(sectionNames, names) ? textOf(section) : "";
    }
    return text;
}

std::string textOf(Rgba8 color) {
    return fmt::format("({}, {}, {}, {})", color.r, color.g, color.b, color.a);
}

std::string headlineOf(const FrameInspector& inspector, const FragmentStory& fragment) {
    return fmt::format("{}: {}, at depth {:.6g}", nameOf(inspector, fragment.id).text,
                       outcomeNames[static_cast<int>(fragment.outcome)], fragment.depth);
}

std::vector<Section> sectionsOf(const FrameInspector& inspector, const PixelStory& story,
                                const FragmentStory& fragment, Detail detail) {
    return StageDescriber(inspector, fragment, detail).sections(story);
}

std::string textOf(const FrameInspector& inspector, const PixelStory& story, Detail detail) {
    return textOf(inspector, story, detail, PixelDiagnoser(inspector).findingsOf(story));
}

std::string textOf(const FrameInspector& inspector, const PixelStory& story, Detail detail,
                   std::span<const Finding> diagnosis) {
    const glm::ivec2 fromTop = flipped(story.pixel, inspector.renderPass().size);
    std::string text = fmt::format("Pixel {},{} {}.\n", fromTop.x, fromTop.y,
                                   valuesTextOf(inspector.renderPass(), story));
    for (const Finding& finding : diagnosis) {
        text += finding.isHarmless ? "" : finding.text + '\n';
    }
    // The short form keeps the last fragments, which are the most likely to show.
    const auto lastFew = [&](std::size_t most) {
        return std::span(story.fragments)
            .last(detail == Detail::Short ? std::min(most, story.fragments.size())
                                          : story.fragments.size());
    };
    const std::span<const FragmentStory> listed = lastFew(12);
    text += story.fragments.empty() ? "" : "\nOver it, in drawing order:\n";
    text += listed.size() < story.fragments.size()
                ? fmt::format("  {} more, and then\n", story.fragments.size() - listed.size())
                : "";
    for (const FragmentStory& fragment : listed) {
        text += fmt::format("  {}\n", headlineOf(inspector, fragment));
    }
    for (const FragmentStory& fragment : story.fragments) {
        if (detail == Detail::Complete || &fragment == story.mainFragment() ||
            (fragment.shows() && &fragment >= lastFew(4).data())) {
            text += fmt::format("\n{}\n", headlineOf(inspector, fragment));
            for (const Section& section : sectionsOf(inspector, story, fragment, detail)) {
                text += textOf(section);
            }
        }
    }
    return text;
}

}  // namespace raster::trace
