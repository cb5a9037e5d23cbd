#include "glcheck/judge/judge.h"

#include <algorithm>
#include <unordered_map>

#include "raster/glsl/link.h"

namespace glcheck {
namespace {

using namespace raster;

// In levels, beyond the half that rounding to the nearest takes. OpenGL lets a colour go to either
// level beside it (4.6 core, 2.3.5.2), and Direct3D allows a tenth in the nearest.
constexpr float looseRounding = 1, strictRounding = 0.1f;

float indexMarginOf(const Precision& precision) {
    return 3 * std::ldexp(1.0f, -precision.subpixelBits) + 0.02f;
}

bool readsAPass(const DrawCall& draw) {
    return std::ranges::any_of(glsl::samplersOf(draw.shader),
                               [](const Sampler& sampler) { return sampler.texture->isOfPass(); });
}

Frame frameOfPass(const Frame& frame, std::size_t number) {
    const Pass& pass = frame.passes[number];
    const std::span earlier(frame.passes.data(),
                            std::ranges::any_of(pass.draws, readsAPass) ? number : 0);
    return {.size = pass.target->size(),
            .background = pass.background,
            .draws = pass.draws,
            .srgb = pass.target->format() == Texture::Format::Srgb8,
            .passes = {earlier.begin(), earlier.end()}};
}

}  // namespace

// A pass is judged like any frame, a texel at a time.
struct Judge::Pass {
    trace::Subject subject;
    Judge judge;
    std::mutex mutex{};
    std::unordered_map<int, Range<glm::vec4>> known{};

    Pass(const Frame& frame, FastRenderer& renderer, const Precision& precision)
        : subject(frame, renderer), judge(subject, precision) {}
};

Judge::Judge(const trace::Subject& subject, const Precision& precision)
    : subject_(subject),
      precision_(precision),
      index_(subject.drawing(), indexMarginOf(precision)) {
    const Frame& frame = subject.frame();
    for (const DrawCall& draw : frame.draws) {
        if (const detail::Program* program = draw.shader.program.get();
            program->linked && !probed_.contains(program)) {
            probed_[program] = glsl::probedProgramOf(program->linked);
        }
        for (const Sampler& sampler : glsl::samplersOf(draw.shader)) {
            if (sampler.texture->isOfPass() && !passes_.contains(sampler.texture.get())) {
                const std::size_t number =
                    std::ranges::find(frame.passes, sampler.texture, &raster::Pass::target) -
                    frame.passes.begin();
                passes_[sampler.texture.get()] = std::make_unique<Pass>(
                    frameOfPass(frame, number), subject.renderer(), precision);
            }
        }
    }
}

Judge::~Judge() = default;

Hearing Judge::hearingOf(glm::ivec2 pixel, bool movesLines) const {
    Hearing hearing({subject_.drawing(), pixel, precision_, movesLines});
    for (const trace::PrimitiveId id : index_.over({pixel, pixel})) {
        const auto probed = probed_.find(subject_.drawing().draws[id.draw].shader.program.get());
        hearing.call({subject_, id, probed != probed_.end() ? probed->second : nullptr,
                      [this, draw = id.draw](int sampler, glm::ivec2 texel) {
                          return doubtOfTexel(draw, sampler, texel);
                      },
                      pixel});
    }
    return hearing;
}

Blame Judge::explain(glm::ivec2 pixel, Rgba8 value) const {
    Hearing hearing = hearingOf(pixel);
    const Blame blame = hearing.explain(value, Freedom::Undefined, looseRounding);
    return blame.cause == Cause::Unexplained && hearing.hasLines
               ? hearingOf(pixel, /*movesLines=*/true)
                     .explain(value, Freedom::Undefined, looseRounding)
               : blame;
}

bool Judge::isRoundedRightly(glm::ivec2 pixel, Rgba8 value) const {
    return hearingOf(pixel).explain(value, Freedom::Interpolation, strictRounding).cause !=
           Cause::Unexplained;
}

std::optional<Range<glm::vec4>> Judge::doubtOfTexel(std::uint32_t draw, int sampler,
                                                    glm::ivec2 texel) const {
    const Texture* texture =
        glsl::samplersOf(subject_.frame().draws[draw].shader)[sampler].texture.get();
    if (!texture->isOfPass()) {
        return std::nullopt;
    }
    Pass& pass = *passes_.at(texture);
    const int key = texel.y * maxImageSide + texel.x;
    std::unique_lock lock(pass.mutex);
    if (const auto found = pass.known.find(key); found != pass.known.end()) {
        return found->second;
    }
    lock.unlock();
    Hearing hearing = pass.judge.hearingOf(texel);
    const Range<glm::vec4> range = texture->format() == Texture::Format::Depth
                                       ? hearing.depths()
                                       : hearing.colors(looseRounding);
    lock.lock();
    return pass.known[key] = range;
}

}  // namespace glcheck
