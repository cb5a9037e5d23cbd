#include "raster/trace/shading_profile.h"

#include <algorithm>
#include <bit>
#include <map>

#include "raster/fast/renderer.h"
#include "raster/glsl/ir/finish.h"
#include "raster/glsl/link.h"
#include "raster/glsl/optimize/optimize.h"
#include "raster/glsl/run/hook.h"
#include "raster/glsl/run/interpreter.h"
#include "raster/trace/shader_run.h"

namespace raster::trace {
namespace {

constexpr int groupsSampled = 250;

struct Tally {
    double instructions = 0, lanes = 0, liveLanes = 0;

    void operator+=(const Tally& other) {
        instructions += other.instructions;
        lanes += other.lanes;
        liveLanes += other.liveLanes;
    }
    double liveShare() const { return lanes > 0 ? liveLanes / lanes : 1; }
};

// Counts what one fragment shader executes, in the form and at the width that the JIT gives it.
class InstructionCounter : public glsl::Hook {
public:
    InstructionCounter(const detail::Program& program, InstructionSet set)
        : realStage(program.stagesFor(set).fragment),
          code(glsl::optimized(program.linked->fragment.code, /*sharesLoopBudget=*/true)),
          width(glsl::lanesRunTogether(code, set)),
          tallies(code.instructions.size()),
          vectors_(width / glsl::vectorLanesOf(set)),
          isSame_(glsl::sameInEveryLane(code)) {}

    // The interpreter's group is wider than ours, so it gets several copies of each lane.
    void countGroup(const detail::Packet& packet, int firstLane) {
        constexpr int stride = glsl::widestGroup;
        std::vector<float> inputs(std::size_t{detail::fragmentInputCount} * stride),
            outputs(std::size_t{detail::fragmentOutputCount} * stride);
        const int count = std::min(width, packet.count - firstLane);
        for (int i = 0; i < std::ssize(inputs); ++i) {
            inputs[i] = packet.inputs[i / stride * packet.stride + firstLane + i % stride % count];
        }
        live_ = {~std::uint64_t{0} >> (stride - count)};
        iterations_ = 0;
        try {
            interpret(code, {packet.uniforms, inputs.data(), outputs.data(), stride, stride},
                      *this);
        } catch (const EndlessLoop&) {
            return;  // What has been counted so far stands for the whole run.
        }
    }

    void start(const glsl::Code& /*code*/, const glsl::Bindings& /*bindings*/) override {}

    void after(glsl::Id id, const glsl::Instruction& instruction,
               glsl::Registers registers) override {
        using enum glsl::Op;
        if (instruction.op == If || instruction.op == BreakUnlessAny) {
            std::uint64_t mask = 0;
            for (int lane = 0; lane < width; ++lane) {
                mask |= std::uint64_t{registers.at(instruction.operands[0], lane) != 0} << lane;
            }
            // A jump that is taken lands after the EndIf or the EndLoop.
            if (mask != 0) {
                live_.resize(live_.size() + (instruction.op == If ? 1 : 0), live_.back());
                live_.back() &= mask;
            } else if (instruction.op == BreakUnlessAny) {
                live_.pop_back();
            }
        } else if (instruction.op == Loop) {
            live_.push_back(live_.back());
        } else if (instruction.op == EndIf) {
            live_.pop_back();
        } else if (instruction.op == Spend) {
            iterations_ += instruction.literal;
            if (iterations_ > maxLoopIterations) {
                throw EndlessLoop();
            }
        } else if (id >= code.invariantCount && instruction.op < Variable &&
                   instruction.op != Reinterpret) {
            tallies[id] +=
                isSame_[id] ? Tally{1}
                            : Tally{1.0 * vectors_, 1.0 * width, 1.0 * std::popcount(live_.back())};
        }
    }

    void (*const realStage)(const detail::Packet&);
    const glsl::Code code;
    const int width;
    std::vector<Tally> tallies;  // by instruction

private:
    struct EndlessLoop {};

    int vectors_;
    std::vector<bool> isSame_;
    std::vector<std::uint64_t> live_;  // a bit for each lane, in each open If or Loop
    std::uint32_t iterations_ = 0;
};

struct Sampling {
    double groupsBetweenSamples, groupsUntilSample = 0, lanesSampled = 0;
    std::map<const glsl::Linked*, InstructionCounter> counters{};
};

// A stage is a plain function, so it finds the sampling here. The frame is drawn on one thread.
thread_local Sampling* currentSampling = nullptr;

void shadeAndSample(const detail::Packet& packet) {
    Sampling& sampling = *currentSampling;
    InstructionCounter& counter =
        sampling.counters.at(static_cast<const glsl::Bindings*>(packet.uniforms)->program.get());
    counter.realStage(packet);
    for (int first = 0; first < packet.count; first += counter.width) {
        if (--sampling.groupsUntilSample < 0) {
            counter.countGroup(packet, first);
            sampling.groupsUntilSample += sampling.groupsBetweenSamples;
            sampling.lanesSampled += std::min(counter.width, packet.count - first);
        }
    }
}

ShadingProfile profileFrom(const Sampling& sampling, InstructionSet set) {
    Tally all;
    std::map<std::pair<std::string, int>, std::pair<std::string, Tally>> byLine;
    for (const auto& [linked, counter] : sampling.counters) {
        std::map<int, Tally> own;
        for (std::size_t id = 0; id < counter.tallies.size(); ++id) {
            all += counter.tallies[id];
            own[counter.code.lines[id]] += counter.tallies[id];
        }
        for (const auto& [line, tally] : own) {
            // Reading inputs and writing outputs belong to no line of the user's.
            if (const std::string text = lineOf(linked->fragmentFile, line);
                tally.instructions > 0 && !text.empty()) {
                const glsl::Place place = glsl::placeOf(linked->fragmentFile, line);
                byLine.try_emplace({std::string(place.file), place.line}, text, Tally())
                    .first->second.second += tally;
            }
        }
    }
    if (all.instructions == 0) {
        return {};
    }
    ShadingProfile profile{all.liveShare(),
                           all.instructions * glsl::vectorLanesOf(set) / sampling.lanesSampled};
    for (const auto& [place, entry] : byLine) {
        profile.lines.push_back({place.first, place.second, entry.first,
                                 entry.second.instructions / all.instructions,
                                 entry.second.liveShare()});
    }
    std::ranges::stable_sort(profile.lines, std::greater(), &ShadingProfile::Line::share);
    return profile;
}

}  // namespace

ShadingProfile shadingProfileOf(Frame frame, InstructionSet set, double shadedFragments) {
    // The step is not a whole number, so that the samples do not line up with the tiles.
    constexpr double usualWidth = 32;
    Sampling sampling{std::max(shadedFragments / usualWidth / groupsSampled, 1.0) * 1.0123};
    std::map<const detail::Program*, std::shared_ptr<const detail::Program>> wrapped;
    const auto wrap = [&](DrawCall& draw) {
        const detail::Program& program = *draw.shader.program;
        if (program.linked && !wrapped.contains(&program)) {
            sampling.counters.try_emplace(program.linked.get(), program, set);
            detail::Program copy = program;
            copy.stagesFor = [original = draw.shader.program](InstructionSet chosen) {
                detail::Stages stages = original->stagesFor(chosen);
                stages.fragment = shadeAndSample;
                return stages;
            };
            wrapped[&program] = std::make_shared<const detail::Program>(std::move(copy));
        }
        draw.shader.program = program.linked ? wrapped[&program] : draw.shader.program;
    };
    std::ranges::for_each(frame.draws, wrap);
    for (Pass& pass : frame.passes) {
        std::ranges::for_each(pass.draws, wrap);
    }
    if (!wrapped.empty()) {
        frame.mistakes = {};
        currentSampling = &sampling;
        FastRenderer({.threads = 1, .instructionSet = set}).render(frame);
        currentSampling = nullptr;
    }
    return profileFrom(sampling, set);
}

}  // namespace raster::trace
