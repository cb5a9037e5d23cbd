// Finds a GlslShader's uniforms by name, and checks and stores their values.

#include "raster/glsl/shader.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <mutex>

#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/glsl/link.h"
#include "raster/glsl/program.h"
#include "raster/glsl/run/bindings.h"
#include "raster/glsl/run/jit.h"

namespace raster {
namespace {

using glsl::Linked;
using glsl::UniformField;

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

Element checkedElementAt(const Linked& linked, std::string_view path, bool isTexture) {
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

// A shadow sampler needs depths. A sampler of floats takes those too, and one of unsigned integers
// reads their stencil values.
bool fits(const Texture& texture, const glsl::SamplerSlot& slot) {
    using enum FormatInfo::Number;
    const FormatInfo& format = infoOf(texture.format());
    return texture.kind() == slot.kind && (format.isDepth || !slot.isShadow) &&
           (std::max(format.number, Float) == slot.number ||
            (format.hasStencil() && slot.number == Uint));
}

std::string whatFits(const glsl::SamplerSlot& slot) {
    return fmt::format(
        "{} of {}",
        slot.kind == TextureKind::Texture2D ? "one image"
        : slot.kind == TextureKind::Cube
            ? "six images"
            : fmt::format("a {} texture", textureKindNames.at(static_cast<int>(slot.kind))),
        slot.isShadow                             ? "depths"
        : slot.number == FormatInfo::Number::Int  ? "signed integers"
        : slot.number == FormatInfo::Number::Uint ? "unsigned integers"
                                                  : "colours");
}

}  // namespace

// Holds the program, and a variant of it for each set of anisotropic samplers that it has had.
class GlslShader::Programs {
public:
    // `samplers` has a bit for each sampler that is anisotropic.
    std::shared_ptr<const detail::Program> of(const std::shared_ptr<const Linked>& plain,
                                              std::uint32_t samplers) {
        const std::scoped_lock lock(mutex_);
        std::shared_ptr<const detail::Program>& program = programs_[samplers];
        if (!program) {
            program = std::make_shared<const detail::Program>(
                glsl::programOf(samplers == 0 ? plain : variantOf(*plain, samplers)));
        }
        return program;
    }

private:
    static std::shared_ptr<const Linked> variantOf(Linked linked, std::uint32_t samplers) {
        for (std::size_t i = 0; i < linked.uniforms.samplers.size(); ++i) {
            linked.uniforms.samplers[i].isAnisotropic = (samplers >> i & 1) != 0;
        }
        return std::make_shared<const Linked>(glsl::lowered(std::move(linked), nullptr, nullptr));
    }

    std::mutex mutex_;
    std::map<std::uint32_t, std::shared_ptr<const detail::Program>> programs_;
};

GlslShader::GlslShader(const GlslSources& sources, const Warn& warn)
    : linked_(std::make_shared<const Linked>(glsl::link(
          sources, warn ? warn : [](const std::string& /*message*/) {}))),
      programs_(std::make_shared<Programs>()),
      words_(linked_->uniforms.initialWords) {
    for (const glsl::SamplerSlot& slot : linked_->uniforms.samplers) {
        samplers_.push_back(glsl::blackSampler(slot));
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
    const auto [field, index] = checkedElementAt(*linked_, path, /*isTexture=*/false);
    const int each = field->rows * field->columns, room = (field->length - index) * each;
    if (numbers.empty() || numbers.size() % each != 0 || std::ssize(numbers) > room) {
        throw Error(fmt::format(
            R"("{}" is of type {}, which takes {} {}{}, not {})", path, field->type, each,
            each == 1 ? "number" : "numbers",
            room > each ? fmt::format(" for each of up to {} elements", room / each) : "",
            numbers.size()));
    }
    // All the numbers are converted first, so that an error leaves the uniform unchanged.
    std::vector<std::uint32_t> words;
    for (const double number : numbers) {
        words.push_back(wordOf(number, *field, path));
    }
    std::ranges::copy(words, words_.begin() + field->firstWord + index * each);
}

void GlslShader::set(std::string_view path, const Sampler& sampler) {
    const auto [field, index] = checkedElementAt(*linked_, path, /*isTexture=*/true);
    const std::uint32_t number = words_[field->firstWord + index];
    const glsl::SamplerSlot& slot = linked_->uniforms.samplers[number];
    if (!sampler.texture || !fits(*sampler.texture, slot)) {
        throw Error(fmt::format(
            R"("{}" is a {}; give it {}{})", path, field->type, whatFits(slot),
            sampler.texture && infoOf(sampler.texture->format()).isInteger()
                ? fmt::format(", or read this texture of {} with an isampler or a usampler",
                              infoOf(sampler.texture->format()).name)
                : ""));
    }
    Sampler& kept = samplers_[number] = sampler.checked();
    // Integers are never filtered.
    if (slot.number != FormatInfo::Number::Float) {
        kept.magnify = kept.minify = Filter::Nearest;
        kept.mip = std::min(kept.mip, MipFilter::Nearest);
    }
}

std::vector<double> GlslShader::get(std::string_view path) const {
    using enum GlslUniform::Scalar;
    const auto [field, index] = checkedElementAt(*linked_, path, /*isTexture=*/false);
    const int each = field->rows * field->columns;
    std::vector<double> numbers;
    for (const std::uint32_t word :
         std::span(words_).subspan(field->firstWord + index * each, each)) {
        numbers.push_back(field->scalar == Float ? std::bit_cast<float>(word)
                          : field->scalar == Int ? std::bit_cast<std::int32_t>(word)
                                                 : static_cast<double>(word));
    }
    return numbers;
}

void GlslShader::replaceTextures(
    const std::map<const Texture*, std::shared_ptr<const Texture>>& textures) {
    for (Sampler& sampler : samplers_) {
        if (const auto found = textures.find(sampler.texture.get()); found != textures.end()) {
            sampler.texture = found->second;
        }
    }
}

Shader GlslShader::shader() const {
    glsl::Bindings bindings{.words = words_, .samplers = samplers_};
    std::uint32_t anisotropic = 0;
    for (std::size_t i = 0; i < samplers_.size(); ++i) {
        const Sampler& sampler = samplers_[i];
        const Size size = sampler.texture->size(sampler.baseLevel);
        std::ranges::transform(
            std::array{size.width, size.height, sampler.texture->layerCount(sampler.baseLevel),
                       sampler.maxAnisotropy},
            &bindings.words[linked_->uniforms.samplers[i].sizeWord],
            [](int number) { return std::bit_cast<std::uint32_t>(static_cast<float>(number)); });
        anisotropic |= sampler.maxAnisotropy > 1 ? 1U << i : 0;
    }
    std::shared_ptr<const detail::Program> program = programs_->of(linked_, anisotropic);
    bindings.program = program->linked;
    return {.program = std::move(program), .uniforms = glsl::shared(std::move(bindings))};
}

bool GlslShader::fillsScreen() const {
    return linked_->fillsScreen;
}

bool compilesGlslToMachineCode() {
    return glsl::hasJit();
}

}  // namespace raster
