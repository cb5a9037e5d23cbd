#include "glcheck/judge/fragment_doubt.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <set>

#include "glcheck/judge/undefined.h"
#include "raster/glsl/link.h"
#include "raster/reference/interpolate.h"

namespace glcheck {
namespace {

using namespace raster;

glm::vec4 saturated(glm::vec4 color) {
    return {math::saturate(color.r), math::saturate(color.g), math::saturate(color.b),
            math::saturate(color.a)};
}

float largestOf(glm::vec4 vector) {
    return std::max({vector.x, vector.y, vector.z, vector.w});
}

}  // namespace

void FragmentDoubt::grant(Freedom freedom) {
    while (granted_ < static_cast<int>(freedom)) {
        const auto next = static_cast<Freedom>(++granted_);
        for (const Trial& trial :
             isWorthTrying(next) ? trialsFor(next) : std::span<const Trial>()) {
            include(trial);
        }
        const auto noted =
            next == Freedom::Undefined ? source_.subject.notedProgramOf(draw()) : nullptr;
        if (noted) {
            undefined_ = undefinedBehind(*noted->linked, [&](glsl::Probe& probe) {
                return shade({}, glsl::probed(draw().shader, noted, &probe, &probe),
                             /*shadesVertices=*/true);
            });
        }
        if (undefined_) {
            mayBeKept = true;
            mayBeDiscarded = draw().shader.program->discards;
            writtenDepth = {0, 1};
        }
    }
}

bool FragmentDoubt::isWorthTrying(Freedom freedom) const {
    if (freedom <= Freedom::Interpolation || !source_.probedProgram) {
        return freedom <= Freedom::Interpolation;
    }
    const glsl::Linked& linked = *source_.probedProgram->linked;
    const bool hasMoved = largestOf(colors_.high - colors_.low) > 0.5f / 255 ||
                          (mayBeKept && mayBeDiscarded) ||
                          std::ranges::any_of(scatter_, isScattered, &Scatter::value_type::second);
    // Errors of one sign in all channels of a normal map can cancel, so those always get the mixed
    // trials.
    const bool readsTexture =
        linked.fragment.code.has(glsl::Op::Sample) || linked.vertexCode.has(glsl::Op::Sample);
    return readsTexture || freedom == Freedom::Arithmetic ||
           (freedom == Freedom::MoreArithmetic && hasMoved);
}

bool FragmentDoubt::changesVertices(const Trial& trial) const {
    return trial.arithmeticError != 0 ||
           (trial.valueShift != 0 &&
            source_.probedProgram->linked->vertexCode.has(glsl::Op::Sample));
}

void FragmentDoubt::include(const Trial& trial) {
    Nudger nudger(trial, source_.texelDoubt, &scatter_);
    const bool isNudged = source_.probedProgram && (trial.quadFlip != 0 || trial.valueShift != 0 ||
                                                    trial.arithmeticError != 0);
    const reference::ShadedFragment result =
        shade(trial,
              isNudged ? glsl::probed(draw().shader, source_.probedProgram, &nudger, &nudger)
                       : draw().shader,
              changesVertices(trial));
    results_.emplace_back(&trial, result);
    (result.isDiscarded ? mayBeDiscarded : mayBeKept) = true;
    if (!result.isDiscarded) {
        colors_ = {glm::min(colors_.low, saturated(result.color)),
                   glm::max(colors_.high, saturated(result.color))};
        writtenDepth = {std::min<double>(writtenDepth.low, result.depth),
                        std::max<double>(writtenDepth.high, result.depth)};
    }
}

reference::ShadedFragment FragmentDoubt::shade(const Trial& trial, const Shader& shader,
                                               bool shadesVertices) const {
    reference::ShadedTriangle triangle = candidate.triangle;
    if (shadesVertices) {
        // A line's corners lie between its two vertices.
        const reference::ShadedTriangle source =
            reference::shadeTriangle(shader, *draw().mesh, source_.id.index);
        for (reference::ShadedVertex& corner : triangle) {
            corner.varyings = reference::interpolate(source, {corner.place[1], corner.place[2]});
        }
    }
    const Size size = source_.subject.drawing().size;
    const glm::ivec2 inQuad = source_.pixel & 1;
    const auto at = [&](glm::ivec2 offset) {
        return candidate.inputsAt(offset, trial.vertexShifts, triangle);
    };
    if (!shader.program->takesDerivatives) {
        return reference::shadeFragment(shader, std::array{at({0, 0})}, 0, size);
    }
    return reference::shadeFragment(shader,
                                    std::array{at(-inQuad), at(glm::ivec2(1, 0) - inQuad),
                                               at(glm::ivec2(0, 1) - inQuad), at(1 - inQuad)},
                                    2 * inQuad.y + inQuad.x, size);
}

// A few trials cannot span what a hash may give. Where the last bits alone give many different
// colours, more would reach as far again.
Range<glm::vec4> FragmentDoubt::colors() const {
    if (undefined_) {
        return {glm::vec4(0), glm::vec4(1)};
    }
    glm::vec4 reach(0);
    std::set<int> distinct;
    for (const auto& [trial, result] : results_) {
        if (trial->arithmeticError != 0 && trial->valueShift == 0 && !result.isDiscarded) {
            reach = glm::max(
                reach, glm::abs(saturated(result.color) - saturated(results_[0].second.color)));
            distinct.insert(std::bit_cast<int>(reference::toRgba8(result.color)));
        }
    }
    reach *= distinct.size() > 3 ? 1 : 0;
    return {saturated(colors_.low - reach), saturated(colors_.high + reach)};
}

Blame FragmentDoubt::blameFor(glm::vec4 color) {
    if (undefined_ || !source_.probedProgram || results_.size() < 2) {
        return undefined_.value_or(Blame());
    }
    const reference::ShadedFragment& first = results_[0].second;
    const auto [chosen, result] =
        *std::ranges::min_element(results_.begin() + 1, results_.end(), {}, [&](const auto& each) {
            const glm::vec4 change = saturated(each.second.color) - saturated(first.color);
            return each.second.isDiscarded != first.isDiscarded
                       ? -9
                       : -glm::dot(change, glm::sign(color - saturated(first.color))) -
                             largestOf(glm::abs(change)) / 2;
        });
    Trial trial;
    Nudger vertices(trial, source_.texelDoubt);
    BlameTracer tracer(trial, source_.texelDoubt, &scatter_,
                       source_.probedProgram->linked->fragmentFile,
                       source_.pixel.y % 2 * 2 + source_.pixel.x % 2);
    const Shader shader = glsl::probed(draw().shader, source_.probedProgram, &vertices, &tracer);
    shade(trial, shader, false);
    trial = *chosen;
    shade(trial, shader, changesVertices(trial));
    return tracer.blame();
}

}  // namespace glcheck
