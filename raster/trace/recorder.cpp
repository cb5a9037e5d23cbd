#include "raster/trace/recorder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "raster/glsl/lower/listener.h"

namespace raster::trace {
namespace {

using glsl::Note;
using glsl::Op;

class NoteWriter : public glsl::Listener {
public:
    glsl::Values onNote(const Note& note, const glsl::Values& values, glsl::Value when) override {
        glsl::Builder& builder = *when.builder;
        glsl::Values copies;
        for (const glsl::Value value : values) {
            copies.push_back(builder.emit(Op::NoteValue, value.type(), {value}));
        }
        builder.emit(Op::Note, glsl::Type::None, {when}, notes.size());
        notes.push_back(note);
        // The program goes on with the copies, so that a hook can replace one undefined value
        // without changing other uses of the original.
        return copies;
    }

    std::vector<Note> notes;
};

std::string samplerNameOf(const glsl::UniformLayout& layout, std::uint32_t sampler) {
    for (const glsl::UniformField& field : layout.fields) {
        for (int i = 0; field.scalar == GlslUniform::Scalar::Texture && i < field.length; ++i) {
            if (layout.initialWords[field.firstWord + i] == sampler) {
                return field.type.ends_with(']') ? fmt::format("{}[{}]", field.name, i)
                                                 : field.name;
            }
        }
    }
    return "";
}

}  // namespace

glsl::Linked withNotes(const glsl::Linked& linked) {
    NoteWriter vertex, geometry, fragment;
    glsl::Linked noted = glsl::lowered(linked, &vertex, &fragment, &geometry);
    noted.vertex.code.notes = std::move(vertex.notes);
    noted.fragment.code.notes = std::move(fragment.notes);
    if (noted.geometry) {
        noted.geometry->code.notes = std::move(geometry.notes);
    }
    return noted;
}

Recorder::Recorder(const GlslFile& file, int laneInQuad, std::size_t mostSteps)
    : file_(file),
      lastLine_(static_cast<int>(std::count(file.text.begin(), file.text.end() - 1, '\n')) + 1),
      laneInQuad_(laneInQuad),
      mostSteps_(mostSteps) {}

void Recorder::start(const glsl::Code& code, const glsl::Bindings& bindings) {
    code_ = &code;
    bindings_ = &bindings;
    runs.push_back({.file = &file_, .isGlsl = true});
    isSlotUnset_.clear();
    given_.clear();
}

void Recorder::after(glsl::Id id, const glsl::Instruction& instruction, glsl::Registers registers) {
    const int lane = registers.laneCount == 1 ? 0 : laneInQuad_;
    if (instruction.op == Op::NoteValue) {
        told_.push_back(registers.at(id, lane));
    } else if (instruction.op == Op::Note) {
        if (registers.at(instruction.operands[0], lane) != 0) {
            take(code_->notes[instruction.literal]);
        }
        told_.clear();
    }
}

void Recorder::take(const Note& note) {
    std::optional<Problem>& problem = runs.back().problem;
    switch (note.kind) {
        case Note::Kind::Declaration:
            return markUnset(note, true);
        case Note::Kind::ClampedDot:
            runs.back().clampedDot = stepOf(note);
            return;
        case Note::Kind::Use:
        case Note::Kind::Problem:
            if (!problem && (note.kind == Note::Kind::Problem || isUnset(note))) {
                problem = problemOf(note);
            }
            return;
        case Note::Kind::Assignment:
            markUnset(note, false);
            break;
        default:
            break;
    }
    // Notes beyond the file's last line come from code that was added to translate its dialect, and
    // are skipped. So is an `out` argument, which has no value yet.
    const bool isNamed = !note.name.empty() || note.kind == Note::Kind::TextureRead;
    if (isNamed && note.line <= lastLine_ && !isUnset(note)) {
        add(note);
    }
}

void Recorder::add(const Note& note) {
    ShaderRun& run = runs.back();
    if (run.steps.size() == mostSteps_) {
        ++run.stepsLeftOut;
        return;
    }
    Step step = stepOf(note);
    // glslang stores to `color.rgb` one component at a time. Only the last of those steps is kept.
    if (note.isComponent && !run.steps.empty() && run.steps.back().line == step.line &&
        run.steps.back().name == step.name) {
        run.steps.pop_back();
    }
    if (!step.isGiven() || given_.insert(step.name).second) {
        run.steps.push_back(std::move(step));
    }
}

std::vector<double> Recorder::numbersOf(const Note& note, std::size_t first,
                                        std::size_t count) const {
    std::vector<double> numbers;
    for (const std::uint32_t word : std::span(told_).subspan(first, count)) {
        numbers.push_back(note.type == glsl::Type::Float  ? std::bit_cast<float>(word)
                          : note.type == glsl::Type::Bool ? static_cast<double>(word != 0)
                          : note.isUnsigned               ? static_cast<double>(word)
                                                          : std::bit_cast<std::int32_t>(word));
    }
    return numbers;
}

Step Recorder::stepOf(const Note& note) const {
    Step step{.kind = note.kind,
              .name = note.name,
              .value = numbersOf(note, note.indexCount, told_.size() - note.indexCount),
              .type = note.type,
              .line = note.line,
              .function = note.function,
              .depth = note.depth};
    for (int i = 0; i < note.indexCount; ++i) {
        step.name.replace(step.name.find("{}"), 2,
                          std::to_string(std::bit_cast<std::int32_t>(told_[i])));
    }
    if (note.kind == Note::Kind::TextureRead) {
        addTexture(note, step);
    }
    return step;
}

void Recorder::addTexture(const Note& note, Step& step) const {
    const auto row = [&](int number) { return std::bit_cast<float>(told_[number]); };
    const TextureQuery query{
        std::bit_cast<TextureCall>(note.textureCall), row(0), row(1), row(2), row(3), row(4)};
    const glsl::UniformLayout& layout = bindings_->program->uniforms;
    const Texture& texture = *bindings_->samplers[query.call.sampler].texture;
    const glsl::SamplerSlot& slot = layout.samplers[query.call.sampler];
    step.name = fmt::format("texture({})", samplerNameOf(layout, query.call.sampler));
    step.value.erase(step.value.begin(), step.value.begin() + TextureRequest::Red);
    if (query.call.readsIntegers) {
        step.type = glsl::Type::Int;
        for (std::size_t i = 0; i < step.value.size(); ++i) {
            const std::uint32_t bits = told_[TextureRequest::Red + i];
            step.value[i] = slot.number == FormatInfo::Number::Int
                                ? std::bit_cast<std::int32_t>(bits)
                                : static_cast<double>(bits);
        }
    }
    step.texture = {query,
                    texture.size(),
                    texture.layerCount(),
                    slot.isShadow,
                    &texture == glsl::blackSampler(slot).texture.get(),
                    texelsOf(query, bindings_->samplers.data()),
                    &texture};
}

Problem Recorder::problemOf(const Note& note) const {
    const int line = std::min(note.line, lastLine_);
    if (note.kind == Note::Kind::Use) {
        const bool isOutput = note.function.empty();
        return {line,
                isOutput ? fmt::format("the output {} is never written", note.name)
                         : fmt::format("{} is used before it has a value", note.name),
                isOutput};
    }
    std::vector<std::string> operands;
    for (std::size_t i = 0, first = 0; i + 1 < note.sizes.size(); first += note.sizes[i++]) {
        operands.push_back(textOf(numbersOf(note, first, note.sizes[i]), note.type, 4));
    }
    if (operands.empty()) {
        return {line, note.name + ' ' + note.problem};
    }
    const bool isFunction = std::isalpha(note.name[0]) != 0;
    return {line,
            note.sizes.back() == 0 ? fmt::format("{} {} {}", note.name, operands[0], note.problem)
            : isFunction
                ? fmt::format("{}({}) {}", note.name, fmt::join(operands, ", "), note.problem)
                : fmt::format("{} {} {} {}", operands[0], note.name, operands[1], note.problem)};
}

// A variable counts as unset only if all of it is, since a vector is often filled in piece by
// piece.
bool Recorder::isUnset(const Note& note) const {
    const auto first =
        isSlotUnset_.begin() + std::min<std::ptrdiff_t>(note.firstSlot, std::ssize(isSlotUnset_));
    return note.slotCount > 0 && isSlotUnset_.end() - first >= note.slotCount &&
           std::count(first, first + note.slotCount, false) == 0;
}

void Recorder::markUnset(const Note& note, bool isUnset) {
    isSlotUnset_.resize(
        std::max<std::size_t>(isSlotUnset_.size(), note.firstSlot + note.slotCount));
    std::fill_n(isSlotUnset_.begin() + note.firstSlot, note.slotCount, isUnset);
}

}  // namespace raster::trace
