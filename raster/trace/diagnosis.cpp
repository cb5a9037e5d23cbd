#include "raster/trace/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <set>

#include "raster/base/text.h"
#include "raster/math/rgba8.h"
#include "raster/scene/user_shader.h"
#include "raster/stages/draw_state.h"
#include "raster/trace/frame_summary.h"

namespace raster::trace {
namespace {

std::string textOfVector(const glm::dvec3& v) {
    return textOf(std::array{v.x, v.y, v.z}, glsl::Type::Float, 4);
}

// Adds the problems of a shader's run, unless their line and their cause are already there.
void addProblems(const ShaderRun& run, bool isOfFragment, std::vector<Finding>& findings) {
    constexpr std::size_t mostOfOneRun = 4;
    for (const Problem& problem :
         std::span(run.problems).first(std::min(run.problems.size(), mostOfOneRun))) {
        const char* consequence = problem.weight == Problem::Weight::MakesNan && isOfFragment
                                      ? " The NaN or infinity that it gives reaches the colour."
                                      : "";
        Finding finding =
            Finding::at(*run.file, problem.line, problem.cause, problem.text + '.' + consequence);
        finding.isHarmless = problem.weight == Problem::Weight::Harmless;
        if (std::ranges::none_of(findings, [&](const Finding& said) {
                return said.cause == finding.cause && said.line == finding.line &&
                       said.file == finding.file;
            })) {
            findings.push_back(std::move(finding));
        }
    }
}

Finding whyComputedBlack(const FragmentStory& fragment) {
    const std::string text = fmt::format("The shader's colour is {}, which rounds to black.",
                                         textOfVector(fragment.shaded->colors[0]));
    const std::optional<ZeroOrigin>& zero = fragment.run.zero;
    if (!zero || lineOf(*fragment.run.file, zero->line).empty()) {
        return {"computed black", text};
    }
    const std::string asFactor =
        zero->factor.empty()
            ? ""
            : fmt::format(" On {}, {} is a factor of the colour.",
                          glsl::lineLabelOf(*fragment.run.file, zero->productLine), zero->factor);
    Finding finding =
        Finding::at(*fragment.run.file, zero->line, "computed black",
                    fmt::format("{} is 0 here, because {}.{}",
                                zero->name.empty() ? "a value" : zero->name, zero->why, asFactor));
    finding.text = text + "\n  " + finding.text;
    return finding;
}

// A highlight may well exceed 1, but a colour of several times that is usually on the wrong scale.
void addOverbright(const FragmentStory& fragment, std::vector<Finding>& findings) {
    constexpr float farAboveOne = 10;
    const glm::vec3 color = fragment.shaded->colors[0];
    const float brightest = std::max({color.r, color.g, color.b});
    const auto last = std::ranges::find(fragment.run.steps.rbegin(), fragment.run.steps.rend(),
                                        Step::Kind::Assignment, &Step::kind);
    if (brightest > farAboveOne && std::isfinite(brightest) && last != fragment.run.steps.rend()) {
        findings.push_back(Finding::at(
            *fragment.run.file, last->line, "overbright",
            fmt::format("the colour is {}, but the image shows only 0 to 1. Divide bytes by 255, "
                        "and pixel coordinates by the image's size.",
                        textOfVector(color))));
    }
}

void addUnset(const ShaderRun& run, const std::vector<std::string>& unset,
              std::vector<Finding>& findings) {
    for (const Step& step : run.steps) {
        const std::string name =
            step.texture ? step.name.substr(8, step.name.size() - 9) : step.name;
        const auto names = [&](const std::string& uniform) {
            return name == uniform || name.starts_with(uniform + '[');
        };
        const bool isUnset =
            step.texture ? step.texture->isUnset
                         : step.kind == Step::Kind::Uniform && std::ranges::any_of(unset, names);
        const std::string fix = fmt::format("Give it with --set object.uniforms.{}=", name);
        if (isUnset && std::ranges::none_of(findings, [&](const Finding& said) {
                return said.text.find(fix) != std::string::npos;
            })) {
            const glsl::Place place = glsl::placeOf(*run.file, step.line);
            findings.push_back({step.texture ? "unset texture" : "unset uniform",
                                fmt::format("{}: nobody sets {}, so it is {}. {}{}",
                                            glsl::placeTextOf(*run.file, step.line), name,
                                            step.texture ? "black" : "zero", fix,
                                            step.texture ? "IMAGE" : "VALUE"),
                                std::string(place.file), place.line});
        }
    }
}

// Without a scene we cannot tell which uniforms were set, but we can see what the shader has read.
void addZerosRead(const ShaderRun& run, std::vector<Finding>& findings) {
    constexpr std::size_t mostNamed = 6;
    std::set<std::string> zeros;
    for (const Step& step : run.steps) {
        if (step.texture && step.texture->isUnset) {
            return findings.push_back(
                {"unset texture", fmt::format("{}: {} has no complete texture, so it reads black.",
                                              glsl::placeTextOf(*run.file, step.line), step.name)});
        }
        if (step.kind == Step::Kind::Uniform && step.type == glsl::Type::Float &&
            step.value == std::vector<double>(step.value.size()) && zeros.size() < mostNamed) {
            zeros.insert(step.name);
        }
    }
    if (!zeros.empty()) {
        findings.push_back(
            {"reads zero",
             fmt::format(
                 "{} reads a zero from {}. Every uniform starts at zero, and glUniform sets "
                 "only those of the program that is in use.",
                 run.file->name, fmt::join(zeros, ", "))});
    }
}

std::optional<Finding> whyOutOfReach(const Incidence::OfLight& given, const Incidence& incidence,
                                     const ShaderRun& run) {
    const Light& light = given.light;
    if (light.color == glm::vec3(0)) {
        return Finding{"no light", fmt::format("Light {} is black.", given.number)};
    }
    const double offAxis =
        glm::degrees(std::acos(std::clamp(-glm::dot(given.toLight, light.direction), -1.0, 1.0)));
    if (light.type == LightType::Spot && offAxis >= light.outerDegrees) {
        return Finding{
            "outside the cone",
            fmt::format("It lies {:.1f}° from the axis of light {}, outside its cone of {:g}°.",
                        offAxis, given.number, light.outerDegrees)};
    }
    const double distance = glm::distance(light.position, incidence.position);
    if (light.type != LightType::Directional && distance >= light.range) {
        return Finding{"out of range",
                       fmt::format("It lies {:.4g} from light {}, whose range is {:g}.", distance,
                                   given.number, light.range)};
    }
    // Lights that cast shadows come first, and each calls one of these two functions once, so the
    // n-th such step belongs to the n-th light.
    auto earlier = &given - incidence.lights.data();
    for (const Step& step : run.steps) {
        if ((step.name == "shareOutOfShadow()" || step.name == "shareOutOfCubeShadow()") &&
            earlier-- == 0 && step.value[0] == 0) {
            return Finding{"in shadow",
                           fmt::format("Something stands between it and light {}.", given.number)};
        }
    }
    return std::nullopt;
}

// Returns why a fragment that its shader gave a colour has left the pixel black all the same.
std::optional<Finding> whyColorIsLost(const FragmentStory& fragment, const RenderPass& pass) {
    const ColorWrite write = colorWriteOf(pass.draws[fragment.id.draw], pass, 0);
    const glm::vec3 color = fragment.shaded->colors[0];
    const glm::vec3 written(write.channels & 1, write.channels >> 1 & 1, write.channels >> 2 & 1);
    const auto isVisible = [](glm::vec3 rgb) { return !isBlack(toRgba8(glm::vec4(rgb, 1))); };
    if (written == glm::vec3(0) || (isVisible(color) && !isVisible(color * written))) {
        return Finding{"masked",
                       "The draw's colour mask keeps the shader's colour from being written."};
    }
    if (write.blend && isVisible(color)) {
        return Finding{
            "blended to black",
            fmt::format(
                "The shader's colour is {} with an alpha of {:.4g}, but blending turns it black.",
                textOfVector(color), fragment.shaded->colors[0].a)};
    }
    return std::nullopt;
}

// Reports a colour above 1 that a texture of fixed-point values has cut off.
void addClamped(const FragmentStory& fragment, const RenderPass& pass,
                std::vector<Finding>& findings) {
    for (int target = 0; fragment.shaded && target < pass.colorCount; ++target) {
        const FormatInfo& format = infoOf(pass.colorBuffers[target].format);
        const glm::vec3 color = fragment.shaded->colors[target];
        if (format.number == FormatInfo::Number::Normalized &&
            std::max({color.r, color.g, color.b}) > 1.01f) {
            findings.push_back(
                {"clamped",
                 fmt::format("The shader's colour is {}, but {} holds only values from 0 to 1. A "
                             "format of floats, such as rgba16f, would keep it.",
                             textOfVector(color), format.name)});
        }
    }
}

// A triangle that covers a nearer one of the same draw shows that nothing compared their depths.
void addMissingDepthTest(const PixelStory& story, const FrameInspector& inspector,
                         std::vector<Finding>& findings) {
    const FragmentStory& shown = *story.mainFragment();
    const DrawCall& draw = inspector.renderPass().draws[shown.id.draw];
    const auto isHiddenWrongly = [&](const FragmentStory& other) {
        return other.outcome == Outcome::Overdrawn && other.id.draw == shown.id.draw &&
               other.depth < shown.depth - 1e-5f;
    };
    if (draw.depth.test == Compare::Always && !inspector.hasSceneKeys() &&
        std::ranges::any_of(story.fragments, isHiddenWrongly)) {
        findings.push_back(
            {"no depth test",
             fmt::format("{} is drawn over a nearer triangle, because there is no depth test. Call "
                         "glEnable(GL_DEPTH_TEST), and give the framebuffer a depth buffer.",
                         nameOf(inspector, shown.id).text)});
    }
}

}  // namespace

Finding Finding::at(const GlslFile& file, int line, std::string cause, const std::string& text) {
    const glsl::Place place = glsl::placeOf(file, line);
    return {std::move(cause),
            fmt::format("{}: {}\n    {}", glsl::placeTextOf(file, line), text, lineOf(file, line)),
            std::string(place.file), place.line};
}

bool isBlack(Rgba8 color) {
    return color.r == 0 && color.g == 0 && color.b == 0;
}

std::optional<Finding> leftByEarlierPass(const FrameInspector& inspector) {
    const PassBuffer& buffer = inspector.renderPass().colorBuffers[0];
    const std::optional<RenderPass> pass =
        inspector.passThatDrew(buffer.before, buffer.level, buffer.layer);
    if (!pass) {
        return std::nullopt;
    }
    return Finding{"earlier pass",
                   fmt::format("This shows what pass {0} has left. Ask about that with --pass {0}.",
                               pass->number)};
}

std::optional<Finding> maskedEntirely(const FrameInspector& inspector, std::size_t draw) {
    const RenderPass& pass = inspector.renderPass();
    if (pass.colorCount == 0 || (pass.draws[draw].colorMasks[0].bits() & 0b111) != 0) {
        return std::nullopt;
    }
    return Finding{"masked",
                   fmt::format("The colour mask of draw {} lets no colour be written.{}", draw,
                               inspector.hasSceneKeys() ? "" : " Check glColorMask.")};
}

std::vector<Finding> PixelDiagnoser::findingsOf(const PixelStory& story) {
    std::vector<Finding> findings;
    for (const FragmentStory& fragment : story.fragments) {
        if (fragment.shows() || fragment.outcome == Outcome::Discarded) {
            for (const ShaderRun& run : fragment.vertexRuns) {
                addProblems(run, /*isOfFragment=*/false, findings);
            }
            addProblems(fragment.run, /*isOfFragment=*/true, findings);
        }
    }
    // A harmless problem must not stand in the way of the real cause, so it is put last.
    std::vector<Finding> harmless;
    std::ranges::copy_if(findings, std::back_inserter(harmless), &Finding::isHarmless);
    std::erase_if(findings, std::mem_fn(&Finding::isHarmless));
    explainColor(story, findings);
    findings.insert(findings.end(), harmless.begin(), harmless.end());
    return findings;
}

void PixelDiagnoser::explainColor(const PixelStory& story, std::vector<Finding>& findings) {
    const FragmentStory* shown = story.mainFragment();
    if (shown != nullptr && shown->shows()) {
        addMissingDepthTest(story, inspector_, findings);
    }
    if (shown == nullptr || !shown->shows()) {
        explainEmpty(story, findings);
    } else if (const std::optional<Finding> masked = maskedEntirely(inspector_, shown->id.draw)) {
        findings.push_back(*masked);
    } else if (inspector_.renderPass().source != nullptr) {
        // In a texture, black and an alpha of 0 may be just what is wanted.
        // Someone who has followed a program's black pixel back to here still wants to know why.
        addClamped(*shown, inspector_.renderPass(), findings);
        if (!inspector_.hasSceneKeys() && inspector_.renderPass().colorCount == 1 &&
            shown->shaded && glm::vec3(shown->shaded->colors[0]) == glm::vec3(0)) {
            explainBlack(*shown, findings);
        }
    } else if (inspector_.renderPass().draws[shown->id.draw].blend != Blend::None &&
               shown->outcome == Outcome::Blended && !(shown->shaded->colors[0].a > 0)) {
        findings.push_back(
            {"transparent", fmt::format("The alpha of {} is 0, so nothing of it is seen.",
                                        nameOf(inspector_, shown->id).text)});
    } else if (isBlack(story.color)) {
        explainBlack(*shown, findings);
    } else if (story.color.a == 0 && inspector_.hasSceneKeys()) {
        findings.push_back(
            {"transparent", "Its alpha is 0, so an image viewer shows nothing here."});
    } else if (const std::optional<Origin> origin = inspector_.originOf(shown->id.draw);
               shown->run.isGlsl &&
               (origin ? origin->part->shader != nullptr : !inspector_.hasSceneKeys())) {
        addOverbright(*shown, findings);
    }
}

std::vector<Finding> PixelDiagnoser::findingsOf(std::span<const ShaderRun> vertexRuns,
                                                std::size_t draw) const {
    std::vector<Finding> findings;
    for (const ShaderRun& run : vertexRuns) {
        addProblems(run, /*isOfFragment=*/false, findings);
    }
    std::erase_if(findings, std::mem_fn(&Finding::isHarmless));
    if (findings.empty() && vertexRuns[0].lastNamed("gl_Position") == nullptr &&
        vertexRuns[0].stepsLeftOut == 0) {
        findings.push_back(
            {"output never written", vertexRuns[0].file->name + ": gl_Position is never written."});
    }
    if (inspector_.hasSceneKeys()) {
        addUnset(vertexRuns.front(), unsetUniformsOf(draw), findings);
    }
    return findings;
}

std::vector<std::string> PixelDiagnoser::unsetUniformsOf(std::size_t draw) const {
    const std::optional<Origin> origin = inspector_.originOf(draw);
    return origin && origin->part->shader ? origin->part->shader->unset()
                                          : std::vector<std::string>();
}

void PixelDiagnoser::explainEmpty(const PixelStory& story, std::vector<Finding>& findings) const {
    const auto blame = [&](Outcome outcome, const char* cause, const char* words) {
        const auto found = std::ranges::find(story.fragments, outcome, &FragmentStory::outcome);
        if (found != story.fragments.end()) {
            findings.push_back({cause, fmt::format("It is empty: {} {}.",
                                                   nameOf(inspector_, found->id).text, words)});
        }
    };
    blame(Outcome::Culled, "culled",
          inspector_.hasSceneKeys()
              ? "lies over it, but is culled. Reverse its winding, or --set object.cull=none"
              : "lies over it, but is culled. Reverse its winding, or change glFrontFace or "
                "glCullFace");
    blame(Outcome::Discarded, "discarded", "covers it, but its shader discards the fragment");
    const bool isOnFarPlane = std::ranges::any_of(story.fragments, [](const FragmentStory& each) {
        return each.outcome == Outcome::FailedDepth && each.depth == 1;
    });
    blame(Outcome::FailedDepth, "failed depth",
          isOnFarPlane && !inspector_.hasSceneKeys()
              ? "covers it, but its depth of 1 is not less than the cleared one. A skybox needs "
                "glDepthFunc(GL_LEQUAL)"
              : "covers it, but fails the depth test");
    blame(Outcome::FailedStencil, "failed stencil", "lies over it, but fails the stencil test");
    blame(Outcome::Scissored, "scissored",
          "lies over it, but the pixel is outside its viewport or its scissor");
    blame(Outcome::Dropped, "dropped",
          "lies over it, but alpha to coverage or the sample mask drops its samples");
    blame(Outcome::TieLost, "tie lost",
          "has an edge exactly through its sample, and does not own it");
    if (story.fragments.empty()) {
        const std::vector<Finding> unseen = unseenAlong(inspector_, story.pixel);
        findings.insert(findings.end(), unseen.begin(), unseen.end());
    }
    if (findings.empty()) {
        findings.push_back(
            leftByEarlierPass(inspector_)
                .value_or(
                    Finding{"no triangle",
                            "It is empty: no triangle lies over it, so it shows the background."}));
    }
}

void PixelDiagnoser::explainBlack(const FragmentStory& fragment, std::vector<Finding>& findings) {
    if (const std::optional<Finding> lost = whyColorIsLost(fragment, inspector_.renderPass())) {
        return findings.push_back(*lost);
    }
    const std::optional<Origin> origin = inspector_.originOf(fragment.id.draw);
    const std::vector<std::string> unset = unsetUniformsOf(fragment.id.draw);
    if (inspector_.hasSceneKeys()) {
        addUnset(fragment.run, unset, findings);
        if (!fragment.vertexRuns.empty()) {
            addUnset(fragment.vertexRuns[0], unset, findings);
        }
    }
    const bool hasZeroNormal = std::ranges::any_of(fragment.run.steps, [](const Step& step) {
        return step.kind == Step::Kind::Input && step.value == std::vector<double>(3) &&
               lowerCase(step.name).find("normal") != std::string::npos;
    });
    if (hasZeroNormal) {
        findings.push_back(
            {"zero normal",
             fmt::format(
                 "Its normal is (0, 0, 0), which faces no light. {}",
                 inspector_.hasSceneKeys()
                     ? "Two faces may cancel, or a scale be 0; try --set object.normals=flat"
                     : "Check the normal's attribute, and the matrix that turns it.")});
    }
    const Step* color = fragment.run.lastNamed("surface.color");
    if (origin && !origin->part->shader &&
        (glm::vec3(origin->part->tint * origin->part->material->color) == glm::vec3(0) ||
         (color != nullptr && color->value.size() == 4 &&
          std::ranges::count(color->value.begin(), color->value.end() - 1, 0) == 3))) {
        findings.push_back({"black material", "The surface's own colour is black."});
    }
    if (const std::optional<Incidence> incidence = incidenceOf(inspector_, fragment);
        incidence && findings.empty()) {
        explainUnlit(fragment, *incidence, findings);
    }
    if (const std::optional<Step>& dot = fragment.run.clampedDot; dot && findings.empty()) {
        findings.push_back(
            Finding::at(*fragment.run.file, dot->line, "facing away",
                        fmt::format("the dot product is {:.4g}, and is clamped to 0, as where a "
                                    "surface faces away from the light.",
                                    dot->value[0])));
    }
    const bool isExplained = !findings.empty();
    if (!inspector_.hasSceneKeys()) {
        addZerosRead(fragment.run, findings);
    }
    if (!isExplained) {
        findings.push_back(whyComputedBlack(fragment));
    }
}

void PixelDiagnoser::explainUnlit(const FragmentStory& fragment, const Incidence& incidence,
                                  std::vector<Finding>& findings) {
    if (incidence.lights.empty() && incidence.ambient == glm::vec3(0)) {
        findings.push_back({"no light", "The scene has no light."});
    }
    for (const Incidence::OfLight& light : incidence.lights) {
        if (light.cosine <= 0 && isInside(fragment.id.draw, light)) {
            findings.push_back(
                {"light inside",
                 fmt::format("Light {0} is inside the mesh, at {1}, so every face looks away from "
                             "it. Move it with --set light.{0}.position=X,Y,Z",
                             light.number, textOfVector(light.light.position))});
        } else if (light.cosine <= 0) {
            findings.push_back(
                {"facing away",
                 fmt::format("It faces away from light {}: N = {} and L = {}, so N·L = {:.4g}, and "
                             "max(0, N·L) = 0.{}",
                             light.number, textOfVector(incidence.normal),
                             textOfVector(light.toLight), light.cosine,
                             fragment.setup.isFrontFacing
                                 ? ""
                                 : " We see the back of this face; try --set object.two_sided=true "
                                   "or --set object.winding=fix")});
        } else if (const std::optional<Finding> finding =
                       whyOutOfReach(light, incidence, fragment.run)) {
            findings.push_back(*finding);
        }
    }
}

bool PixelDiagnoser::isInside(std::size_t draw, const Incidence::OfLight& light) {
    const auto [entry, isNew] = isInside_.try_emplace({draw, light.number});
    if (isNew && light.light.type != LightType::Directional) {
        entry->second = isInsideObject(inspector_, draw, light.light.position);
    }
    return entry->second;
}

}  // namespace raster::trace
