#include "raster/glsl/shader.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <mutex>

#include "raster/error.h"
#include "raster/glsl/link.h"
#include "raster/glsl/run/bindings.h"
#include "raster/glsl/run/interpreter.h"
#include "raster/glsl/run/jit.h"
#include "raster/text.h"

namespace raster {
namespace {

using glsl::Linked;
using glsl::UniformField;

template <glsl::Stage Stage>
void interpretStage(const detail::Packet& packet) {
    const Linked& linked = *static_cast<const glsl::Bindings*>(packet.uniforms)->program;
    glsl::interpret(Stage == glsl::Stage::Vertex ? linked.vertexCode : linked.fragment.code,
                    packet);
}

// Compiles for an instruction set when a renderer first asks for it.
class StageCache {
public:
    detail::Stages stagesFor(const Linked& linked, InstructionSet set) {
        Entry& entry = entries_.at(static_cast<std::size_t>(set));
        std::call_once(entry.compiled, [&] {
            entry.code = glsl::compile(linked.vertexCode, linked.fragment.code, set);
        });
        return entry.code ? entry.code->stages
                          : detail::Stages{interpretStage<glsl::Stage::Vertex>,
                                           interpretStage<glsl::Stage::Fragment>};
    }

private:
    struct Entry {
        std::once_flag compiled;
        std::optional<glsl::MachineCode> code;
    };
    std::array<Entry, 4> entries_;
};

// One more than the last row that the code reads.
int inputCountOf(const glsl::Code& code) {
    int count = 0;
    for (const glsl::Instruction& instruction : code.instructions) {
        count = instruction.op == glsl::Op::Input
                    ? std::max(count, static_cast<int>(instruction.literal) + 1)
                    : count;
    }
    return count;
}

bool writes(const glsl::Code& code, std::uint32_t row) {
    return std::ranges::any_of(code.instructions, [&](const glsl::Instruction& instruction) {
        return instruction.op == glsl::Op::Output && instruction.literal == row;
    });
}

detail::Program programOf(const std::shared_ptr<const Linked>& linked) {
    const glsl::FragmentStage& fragment = linked->fragment;
    return {.inputCount = inputCountOf(linked->vertexCode),
            .varyingCount = static_cast<int>(fragment.varyings.size()),
            .firstFlatVarying = fragment.firstFlat,
            .triangleNumberVarying = fragment.triangleNumberVarying,
            .readsPixel = inputCountOf(fragment.code) > detail::fragCoordInput,
            .takesDerivatives = fragment.code.has(glsl::Op::Neighbour),
            .discards = fragment.discards,
            .writesDepth = fragment.writesDepth,
            .vertexMayNotEnd = linked->vertexCode.has(glsl::Op::Loop) &&
                               writes(linked->vertexCode, detail::vertexOutcomeOutput),
            .fragmentMayNotEnd = fragment.code.has(glsl::Op::Loop) &&
                                 writes(fragment.code, detail::fragmentOutcomeOutput),
            .stagesFor = [linked, cache = std::make_shared<StageCache>()](
                             InstructionSet set) { return cache->stagesFor(*linked, set); },
            .glsl = linked->forDriver,
            .linked = linked};
}

const Sampler& blackSampler(const glsl::SamplerSlot& slot) {
    static const Image black{{1, 1}, {{0, 0, 0, 255}}};
    static const Sampler samplers[2][2] = {
        {{Texture::of(black)}, {Texture::ofCube({black, black, black, black, black, black})}},
        {{.texture = Texture::ofDepths({1, 1}, std::array{0.0f}), .compare = Compare::Never},
         {.texture = Texture::ofDepths({1, 1}, std::array<float, 6>{}),
          .compare = Compare::Never}}};
    return samplers[slot.isShadow][slot.isCube];
}

struct Element {
    const UniformField* field = nullptr;
    int index = 0;
};

Element elementAt(const Linked& linked, std::string_view path) {
    std::string_view name = path;
    int index = 0;
    if (const std::size_t bracket = path.rfind('[');
        path.ends_with(']') && bracket != std::string_view::npos) {
        name = path.substr(0, bracket);
        index = numberIn<int>(path.substr(bracket + 1, path.size() - bracket - 2)).value_or(-1);
    }
    const UniformField* field = linked.uniforms.fieldNamed(name);
    return field != nullptr && index >= 0 && index < field->length ? Element{field, index}
                                                                   : Element{};
}

Element elementToSet(const Linked& linked, std::string_view path, bool isTexture) {
    const Element element = elementAt(linked, path);
    if (element.field == nullptr) {
        throw Error(fmt::format(R"(the shader has no uniform "{}")", path));
    }
    if (isTexture != (element.field->scalar == GlslUniform::Scalar::Texture)) {
        throw Error(fmt::format(R"("{}" is a {}; give it {})", path, element.field->type,
                                isTexture ? "numbers" : "an image"));
    }
    return element;
}

std::uint32_t wordOf(double number, const GlslUniform& uniform, std::string_view path) {
    using enum GlslUniform::Scalar;
    if (uniform.scalar == Float || uniform.scalar == Bool) {
        return uniform.scalar == Float ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                                       : number != 0;
    }
    const double least = uniform.scalar == Int ? -0x1p31 : 0;
    if (number < least || number >= least + 0x1p32 || number != std::floor(number)) {
        throw Error(fmt::format(
            R"("{}" is of type {}, which cannot hold {}; give a whole number in its range)", path,
            uniform.type, number));
    }
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

}  // namespace

GlslShader::GlslShader(const GlslSources& sources, const Warn& warn)
    : linked_(std::make_shared<const Linked>(glsl::link(
          sources, warn ? warn : [](const std::string& /*message*/) {}))),
      program_(std::make_shared<const detail::Program>(programOf(linked_))),
      words_(linked_->uniforms.initialWords) {
    for (const glsl::SamplerSlot& slot : linked_->uniforms.samplers) {
        samplers_.push_back(blackSampler(slot));
    }
}

std::vector<GlslUniform> GlslShader::uniforms() const {
    return {linked_->uniforms.fields.begin(), linked_->uniforms.fields.end()};
}

std::optional<GlslUniform> GlslShader::find(std::string_view path) const {
    const Element element = elementAt(*linked_, path);
    return element.field != nullptr ? std::optional<GlslUniform>(*element.field) : std::nullopt;
}

void GlslShader::set(std::string_view path, std::span<const double> numbers) {
    const auto [field, index] = elementToSet(*linked_, path, /*isTexture=*/false);
    const int each = field->rows * field->columns, room = (field->length - index) * each;
    if (numbers.empty() || numbers.size() % each != 0 || std::ssize(numbers) > room) {
        throw Error(fmt::format(
            R"("{}" is of type {}, which takes {} {}{}, not {})", path, field->type, each,
            each == 1 ? "number" : "numbers",
            room > each ? fmt::format(" for each of up to {} elements", room / each) : "",
            numbers.size()));
    }
    std::vector<std::uint32_t> words;  // Apart, so that an error changes nothing.
    for (const double number : numbers) {
        words.push_back(wordOf(number, *field, path));
    }
    std::ranges::copy(words, words_.begin() + field->firstWord + index * each);
}

void GlslShader::set(std::string_view path, const Sampler& sampler) {
    const auto [field, index] = elementToSet(*linked_, path, /*isTexture=*/true);
    const std::uint32_t number = words_[field->firstWord + index];
    const glsl::SamplerSlot& slot = linked_->uniforms.samplers[number];
    if (!sampler.texture || sampler.texture->isCube() != slot.isCube ||
        (sampler.texture->format() == Texture::Format::Depth) != slot.isShadow) {
        throw Error(fmt::format(R"("{}" is a {}; give it {} of {})", path, field->type,
                                slot.isCube ? "six images" : "one image",
                                slot.isShadow ? "depths" : "colours"));
    }
    samplers_[number] = sampler;
}

Shader GlslShader::shader() const {
    auto bindings = std::make_shared<glsl::Bindings>(
        glsl::Bindings{.words = words_, .samplers = samplers_, .program = linked_});
    for (std::size_t i = 0; i < samplers_.size(); ++i) {
        const Size size = samplers_[i].texture->size();
        std::uint32_t* words = &bindings->words[linked_->uniforms.samplers[i].sizeWord];
        words[0] = std::bit_cast<std::uint32_t>(static_cast<float>(size.width));
        words[1] = std::bit_cast<std::uint32_t>(static_cast<float>(size.height));
    }
    bindings->firstWord = bindings->words.data();
    bindings->firstSampler = bindings->samplers.data();
    return {.program = program_, .uniforms = bindings};
}

bool GlslShader::fillsScreen() const {
    return linked_->fillsScreen;
}

bool compilesGlslToMachineCode() {
    return glsl::hasJit();
}

}  // namespace raster
