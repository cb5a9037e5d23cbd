#include "raster/trace/recorder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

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

Problem lostFractionOf(int line, int dividend, int divisor) {
    return {
        line,
        fmt::format("{0} / {1} is {2}, and not {3:.4g}, because a division of integers drops the "
                    "fraction. Make one side a float, as in {0}.0 / {1}",
                    dividend, divisor, std::int64_t{dividend} / divisor, 1.0 * dividend / divisor),
        "integer division"};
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

Recorder::Recorder(const GlslFile& file, const SourceChecks& checks, int laneInQuad,
                   std::size_t mostSteps)
    : file_(file),
      checks_(checks),
      lastLine_(static_cast<int>(std::count(file.text.begin(), file.text.end() - 1, '\n')) + 1),
      laneInQuad_(laneInQuad),
      mostSteps_(mostSteps) {}

void Recorder::start(const glsl::Code& code, const glsl::Bindings& bindings) {
    code_ = &code;
    bindings_ = &bindings;
    runs.push_back({.file = &file_, .isGlsl = true});
    isSlotUnset_.clear();
    given_.clear();
    problems_.clear();
    isTraced_.clear();
}

void Recorder::after(glsl::Id id, const glsl::Instruction& instruction, glsl::Registers registers) {
    const int lane = registers.laneCount == 1 ? 0 : laneInQuad_;
    if (id == 0) {
        flow_.start(*code_, lane);
    }
    if (flow_.follow(id, registers) && !checks_.takesRemainders()) {
        const auto [line, dividend, divisor] = flow_.lostFraction;
        report(lostFractionOf(line, dividend, divisor), {&id, 1}, registers);
    }
    if (instruction.op == Op::NoteValue) {
        told_.push_back(registers.at(id, lane));
        toldIds_.push_back(id);
    } else if (instruction.op == Op::Note) {
        if (registers.at(instruction.operands[0], lane) != 0) {
            take(code_->notes[instruction.literal], registers);
        }
        told_.clear();
        toldIds_.clear();
    }
    if (id + 1 == std::ssize(code_->instructions)) {
        finishRun();
    }
}

// A line in a loop may go wrong many times. It is reported once, unless it makes a NaN only later.
void Recorder::report(const Problem& problem, std::span<const glsl::Id> results,
                      glsl::Registers registers) {
    const auto kindOf = [](const Problem& each) {
        return std::tuple(each.line, each.cause, each.weight,
                          each.text.substr(0, each.text.find_first_of("(0123456789-")));
    };
    const auto number =
        static_cast<int>(std::ranges::find(problems_, kindOf(problem), kindOf) - problems_.begin());
    if (number == ValueFlow::mostProblems) {
        return;
    }
    if (number == std::ssize(problems_)) {
        problems_.push_back(problem);
        isTraced_.push_back(!results.empty());
    }
    for (const glsl::Id result : results) {
        flow_.markProblem(result, number, registers);
    }
}

void Recorder::finishRun() {
    ShaderRun& run = runs.back();
    run.problems = problems_;
    for (int i = 0; i < std::ssize(problems_); ++i) {
        Problem::Weight& weight = run.problems[i].weight;
        weight = i == flow_.problemThatMadeNan()           ? Problem::Weight::MakesNan
                 : isTraced_[i] && !flow_.reachesOutput(i) ? Problem::Weight::Harmless
                                                           : weight;
    }
    // An operation outside its domain is also reported for the NaN that it gives, which adds
    // nothing.
    std::erase_if(run.problems, [&](const Problem& each) {
        const bool repeats = std::ranges::any_of(problems_, [&](const Problem& other) {
            return other.line == each.line && other.cause == "undefined" &&
                   other.weight != Problem::Weight::Harmless;
        });
        return (each.cause == "nan" || each.cause == "infinity") &&
               each.weight != Problem::Weight::MakesNan && repeats;
    });
    std::ranges::stable_sort(run.problems, {}, &Problem::weight);
    run.zero = flow_.zeroOfColor();
}

// The cosine of the angle between two vectors is their dot product only if both have length 1.
void Recorder::checkLengths(const Note& note, glsl::Registers registers) {
    const std::vector<double> v = numbersOf(note, 0, 6);
    const double first = std::hypot(v[0], v[1], v[2]), second = std::hypot(v[3], v[4], v[5]);
    const auto isUnit = [](double length) { return std::abs(length - 1) < 0.1; };
    if (first * second > 0 && !(isUnit(first) && isUnit(second)) &&
        checks_.speaksOfLight(note.line)) {
        const bool isFirst = !isUnit(first);
        report(
            {note.line,
             fmt::format(
                 "the {} vector of this dot product, {}, has a length of {:.3g}, so the result is "
                 "not a cosine. Normalize it",
                 isFirst ? "first" : "second",
                 textOf(std::span(v).subspan(isFirst ? 0 : 3, 3), note.type, 3),
                 isFirst ? first : second),
             "not unit length"},
            {code_->instructions[toldIds_.back()].operands.data(), 1}, registers);
    }
}

// Looks at the values of a variable, an input or a uniform.
void Recorder::checkValues(const Note& note, glsl::Registers registers) {
    std::vector<glsl::Id> values;
    for (const glsl::Id copy : std::span(toldIds_).subspan(note.indexCount)) {
        values.push_back(code_->instructions[copy].operands[0]);
        flow_.markNamed(values.back(), note);
    }
    if (note.type != glsl::Type::Float) {
        return;
    }
    const auto isFinite = [](std::uint32_t bits) {
        return std::isfinite(std::bit_cast<float>(bits));
    };
    if (note.kind <= Note::Kind::Uniform && !std::ranges::all_of(told_, isFinite)) {
        report({note.line,
                fmt::format("{} is not finite when the shader gets it", stepOf(note).name), "nan"},
               values, registers);
    }
    if (const auto division =
            note.kind > Note::Kind::Uniform ? checks_.literalDivisionOn(note.line) : std::nullopt) {
        report(lostFractionOf(note.line, division->first, division->second), {}, registers);
    }
}

void Recorder::take(const Note& note, glsl::Registers registers) {
    if (note.kind <= Note::Kind::Result && !note.name.empty() && note.line <= lastLine_) {
        checkValues(note, registers);
    }
    switch (note.kind) {
        case Note::Kind::Declaration:
            return markUnset(note, true);
        case Note::Kind::ClampedDot:
            runs.back().clampedDot = stepOf(note);
            return;
        case Note::Kind::LightingDot:
            return checkLengths(note, registers);
        case Note::Kind::Zero:
            return;
        case Note::Kind::Use:
            return isUnset(note) ? report(problemOf(note), {}, registers) : void();
        case Note::Kind::Problem:
            return report(problemOf(note), std::span(toldIds_).last(note.sizes.back()), registers);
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
                isOutput ? "output never written" : "undefined"};
    }
    std::vector<std::string> operands;
    for (std::size_t i = 0, first = 0; i + 1 < note.sizes.size(); first += note.sizes[i++]) {
        operands.push_back(textOf(numbersOf(note, first, note.sizes[i]), note.type, 4));
    }
    const char* cause = note.problem.ends_with("NaN")        ? "nan"
                        : note.problem.ends_with("infinity") ? "infinity"
                                                             : "undefined";
    if (operands.empty()) {
        return {line, note.name + ' ' + note.problem, cause};
    }
    // Drivers agree on a smoothstep whose edges are only reversed, and many shaders rely on that.
    const bool isReversed = note.name == "smoothstep" && note.problem.starts_with("is undefined") &&
                            operands[0] != operands[1];
    const bool isFunction = std::isalpha(note.name[0]) != 0;
    return {line,
            note.sizes.back() == 0 ? fmt::format("{} {} {}", note.name, operands[0], note.problem)
            : isFunction
                ? fmt::format("{}({}) {}", note.name, fmt::join(operands, ", "), note.problem)
                : fmt::format("{} {} {} {}", operands[0], note.name, operands[1], note.problem),
            cause, isReversed ? Problem::Weight::Harmless : Problem::Weight::Reaches};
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
