#include "glcheck/judge/arbitrary_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "raster/glsl/link.h"
#include "raster/math/rgba8.h"

namespace glcheck {
namespace {

using namespace raster;
using glsl::Note;

// Replaces undefined values with `garbage`: those of the note `only`, or those of all notes if it
// is null. With no `garbage`, it just lists the notes that the run meets.
class UndefinedReplacer : public glsl::Hook {
public:
    UndefinedReplacer(std::optional<float> garbage, const Note* only, const NoteFilter& counts)
        : garbage_(garbage), only_(only), counts_(counts) {}

    void start(const glsl::Code& code, const glsl::Bindings& /*bindings*/) override {
        code_ = &code;
    }

    void after(glsl::Id id, const glsl::Instruction& instruction,
               glsl::Registers registers) override {
        if (instruction.op == glsl::Op::NoteValue) {
            told_.push_back(id);
        } else if (instruction.op == glsl::Op::Note) {
            for (int lane = 0; lane < registers.laneCount; ++lane) {
                if (registers.at(instruction.operands[0], lane) != 0) {
                    replace(code_->notes[instruction.literal], registers, lane);
                }
            }
            told_.clear();
        }
    }

    std::vector<const Note*> met;

private:
    void replace(const Note& note, glsl::Registers registers, int lane) {
        if (!counts_(note) ||
            (isOfSmoothstep(note) &&
             registers.floatAt(told_[0], lane) != registers.floatAt(told_[note.sizes[0]], lane))) {
            return;
        }
        if (known_.insert(&note).second) {
            met.push_back(&note);
        }
        if (!garbage_ || (only_ != nullptr && only_ != &note)) {
            return;
        }
        for (const glsl::Id id :
             std::span(told_).last(note.sizes.empty() ? told_.size() : note.sizes.back())) {
            const glsl::Type type = code_->instructions[id].type;
            registers.at(id, lane) = type == glsl::Type::Float
                                         ? std::bit_cast<std::uint32_t>(*garbage_)
                                     : *garbage_ > 0 ? (type == glsl::Type::Bool ? ~0U : 77)
                                                     : 0;
        }
    }

    std::optional<float> garbage_;
    const Note* only_;
    const NoteFilter& counts_;
    const glsl::Code* code_ = nullptr;
    std::vector<glsl::Id> told_;
    std::set<const Note*> known_;
};

Blame blameOf(const Note& note, const glsl::Linked& noted) {
    const std::vector<Note>& ofVertex = noted.vertex.code.notes;
    const GlslFile& file =
        std::ranges::any_of(ofVertex, [&](const Note& each) { return &each == &note; })
            ? noted.vertexFile
            : noted.fragmentFile;
    return note.kind == Note::Kind::Problem
               ? Blame{&file, note.line, fmt::format("{} {}", note.name, note.problem)}
               : Blame{&file, glsl::firstLineOf(glsl::tokensOf(file), note.name),
                       note.name + " is used before it has a value"};
}

// The first colour is compared as an image would show it. The others are compared exactly.
bool differs(const ShadedFragment& a, const ShadedFragment& b) {
    return toRgba8(a.colors[0]) != toRgba8(b.colors[0]) ||
           !std::equal(a.colors.begin() + 1, a.colors.end(), b.colors.begin() + 1);
}

}  // namespace

bool isOfSmoothstep(const Note& note) {
    return note.kind == Note::Kind::Problem && note.name == "smoothstep";
}

std::optional<Blame> undefinedBehind(const glsl::Linked& noted, const NoteFilter& counts,
                                     const ShadeUnder& shade) {
    if (std::ranges::none_of(noted.fragment.code.notes, counts) &&
        std::ranges::none_of(noted.vertex.code.notes, counts)) {
        return std::nullopt;
    }
    UndefinedReplacer lister(std::nullopt, nullptr, counts);
    const ShadedFragment ours = shade(lister);
    const auto matters = [&](const Note* only) {
        return std::ranges::any_of(std::array{0.37f, -1.0f, 1e6f, NAN}, [&](float garbage) {
            UndefinedReplacer replacer(garbage, only, counts);
            const ShadedFragment other = shade(replacer);
            return other.isDiscarded != ours.isDiscarded ||
                   (!ours.isDiscarded && (other.depth != ours.depth || differs(other, ours)));
        });
    };
    const auto found = !lister.met.empty() && matters(nullptr)
                           ? std::ranges::find_if(lister.met, matters)
                           : lister.met.end();
    return found != lister.met.end() ? std::optional(blameOf(**found, noted)) : std::nullopt;
}

}  // namespace glcheck
