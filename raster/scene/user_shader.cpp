#include "raster/scene/user_shader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "raster/error.h"
#include "raster/glsl/link.h"
#include "raster/scene/normals.h"

namespace raster {
namespace {

using enum glsl::UniformName;

// Returns whether a uniform's type can take this value. A shader may declare a matrix or a vector
// in any size, and gets as many components as fit.
bool fits(const GlslUniform& uniform, glsl::UniformName source) {
    const bool isMatrix = source <= NormalToEye;
    const bool isNumber = source == Time || source == FrameNumber || source == ChannelTime;
    return (uniform.length == 1 || source == ChannelTime) &&
           uniform.scalar <= GlslUniform::Scalar::Uint && (uniform.columns > 1) == isMatrix &&
           (uniform.rows == 1) == isNumber;
}

glm::dmat4 inverseTransposeOf(const glm::dmat3& matrix) {
    const double determinant = glm::determinant(matrix);
    return cofactorsOf(matrix) / (determinant != 0 ? determinant : 1);
}

// Returns the value as a matrix. A vector or a number is held in its first column.
glm::dmat4 valueOf(glsl::UniformName source, const DrawFacts& facts) {
    const auto column = [](const glm::dvec4& value) {
        return glm::dmat4(value, value, value, value);
    };
    switch (source) {
            // clang-format off
        case ModelToWorld:  return facts.modelToWorld;
        case WorldToEye:    return facts.worldToEye;
        case EyeToClip:     return facts.eyeToClip;
        case WorldToClip:   return facts.eyeToClip * facts.worldToEye;
        case ModelToEye:    return facts.worldToEye * facts.modelToWorld;
        case ModelToClip:   return facts.eyeToClip * facts.worldToEye * facts.modelToWorld;
        case NormalToWorld: return inverseTransposeOf(facts.modelToWorld);
        case NormalToEye:   return inverseTransposeOf(facts.worldToEye * facts.modelToWorld);
        case EyePosition:   return column(glm::inverse(facts.worldToEye)[3]);
        case Resolution:    return column({facts.imageSize.width, facts.imageSize.height, 1, 1});
        case ChannelTime:
        case Time:          return glm::dmat4(facts.seconds);
        case FrameNumber:   return glm::dmat4(std::floor(facts.seconds * framesPerSecond + 1e-6));
        case Mouse:         return column(facts.mouse);
        case Pointer:       return column({facts.pointer, 0, 0});
        case Date:          return column({0, 0, 0, facts.seconds});
        case ObjectColor:   return column(facts.objectColor);
        case LightColor:    return column({facts.lightColor, 1});
        case LightPosition: return column({facts.lightPosition, 1});
        case ToLight:       break;
            // clang-format on
    }
    return column({facts.toLight, 0});
}

std::optional<MaterialInput> materialInputOf(const glsl::UniformField& field,
                                             const std::string& name, const glsl::Bind& bind) {
    const std::optional<glsl::MaterialName> source =
        glsl::materialInputMeantBy(name, bind, field.scalar == GlslUniform::Scalar::Texture);
    if (!source) {
        return std::nullopt;
    }
    const MaterialInput input{field, field.driverName, *source};
    return input.fits() ? std::optional(input) : std::nullopt;
}

std::string messageAbout(const glsl::Linked& linked, const std::string& uniform,
                         std::string_view problem) {
    const std::string word = uniform.substr(0, uniform.find_first_of(".["));
    const glsl::Tokens tokens = glsl::tokensOf(linked.fragmentFile);
    const GlslFile& file = std::ranges::count(tokens, word, &glsl::Token::text) > 0
                               ? linked.fragmentFile
                               : linked.vertexFile;
    return glsl::messageAt(file, glsl::firstLineOf(glsl::tokensOf(file), word), problem);
}

}  // namespace

UserShader::UserShader(GlslShader shader, const Given& given)
    : shader_(std::move(shader)), textureSizes_(given.textureSizes) {
    const glsl::Linked& linked = shader_.linked();
    for (const glsl::UniformField& field : linked.uniforms.fields) {
        if (!given.names.contains(field.name) || linked.uniforms.fieldNamed(field.name) != &field) {
            chooseSourceOf(field);
        }
    }
    std::erase_if(unset_,
                  [&](const std::string& name) { return given.byInstances.contains(name); });
    // A name such as `normalMatrix` does not say which space it leads to. We guess eye space,
    // unless the shader takes a model-to-world matrix and no model-to-eye matrix.
    const bool lightsInEyeSpace = isFed(ModelToEye) || !isFed(ModelToWorld);
    for (Feed& feed : feeds_) {
        const bool isGuessed =
            feed.uniform.name != nameOf(NormalToEye) && !linked.bind.contains(feed.uniform.name);
        feed.source = feed.source == NormalToEye && isGuessed && !lightsInEyeSpace ? NormalToWorld
                                                                                   : feed.source;
    }
}

// Decides whether the scene, a material or nobody sets a uniform that the user has not given.
void UserShader::chooseSourceOf(const glsl::UniformField& field) {
    const glsl::Linked& linked = shader_.linked();
    // A member of a uniform block, such as camera.view, is recognized by the part after the
    // dot.
    const bool isBound =
        linked.bind.contains(field.name) || linked.bind.contains(field.nameByInstance);
    const std::string name = linked.bind.contains(field.nameByInstance) ? field.nameByInstance
                             : isBound || field.name == field.nameByInstance
                                 ? field.name
                                 : field.name.substr(field.name.find('.') + 1);
    const std::optional<glsl::UniformName> source = glsl::uniformMeantBy(name, linked.bind);
    if (source && fits(field, *source) &&
        (isBound || !field.hasInitializer || name == nameOf(*source))) {
        feeds_.push_back({field, field.driverName, *source});
    } else if (const std::optional<MaterialInput> input = materialInputOf(field, name, linked.bind);
               input && (isBound || !field.hasInitializer)) {
        possibleInputs_.push_back(*input);
        if (!field.hasInitializer) {
            unset_.push_back(field.nameByInstance);
        }
    } else if (isBound) {
        throw Error(messageAbout(
            linked, name,
            fmt::format(R"(uniform "{}" is a {}, which cannot take "{}"; bind it to another of {})",
                        name, field.type, linked.bind.at(name), glsl::uniformNameList())));
    } else if (!field.hasInitializer) {
        unset_.push_back(field.nameByInstance);
    }
}

UserShader UserShader::withInputsFrom(std::span<const Material> materials) const {
    UserShader changed = *this;
    for (const MaterialInput& input : possibleInputs_) {
        if (std::ranges::any_of(
                materials, [&](const Material& material) { return input.isGivenBy(material); })) {
            changed.materialInputs_.push_back(input);
            std::erase(changed.unset_,
                       shader_.linked().uniforms.fieldNamed(input.path)->nameByInstance);
        }
    }
    return changed;
}

void UserShader::warnOfUnset(const Warn& warn) const {
    if (unset_.empty()) {
        return;
    }
    std::vector<std::string> names = unset_;
    constexpr std::size_t mostNamed = 24;
    const std::size_t count = names.size();
    names.resize(std::min(count, mostNamed));
    warn(messageAbout(
        shader_.linked(), names.front(),
        fmt::format(
            R"(nobody sets the {} "{}"{}, so {} zero or black; use [object.uniforms] or --set object.uniforms.{}=VALUE)",
            count == 1 ? "uniform" : "uniforms", fmt::join(names, R"(", ")"),
            count > mostNamed ? fmt::format(" and {} more", count - mostNamed) : "",
            count == 1 ? "it is" : "they are", names.front())));
}

void UserShader::feed(GlslShader& shader, const Material& material) const {
    for (const MaterialInput& input : materialInputs_) {
        input.set(shader, material);
    }
}

void UserShader::feed(GlslShader& shader, const DrawFacts& facts) const {
    for (const auto& [uniform, path, source] : feeds_) {
        const glm::dmat4 value = valueOf(source, facts);
        std::vector<double> numbers;
        for (int i = 0; i < uniform.length * uniform.rows * uniform.columns; ++i) {
            const double number = value[i / uniform.rows % uniform.columns][i % uniform.rows];
            const double least = uniform.scalar == GlslUniform::Scalar::Int ? -0x1p31 : 0;
            numbers.push_back(uniform.scalar == GlslUniform::Scalar::Float
                                  ? number
                                  : std::clamp(std::floor(number), least, 0x1p31 - 1));
        }
        shader.set(path, numbers);
    }
}

void UserShader::feedSizes(GlslShader& shader, const RealTextures& textures) const {
    for (const TextureSize& size : textureSizes_) {
        if (const auto real = textures.find(size.texture.get()); real != textures.end()) {
            shader.set(size.path, size.numbersFor(*real->second));
        }
    }
}

std::vector<double> UserShader::TextureSize::numbersFor(const Texture& real) const {
    std::vector<double> numbers{1.0 * real.size().width, 1.0 * real.size().height,
                                real.isCube() ? 1.0 : real.layerCount()};
    numbers.resize(rows);
    return numbers;
}

bool UserShader::feeds(std::string_view uniform) const {
    const auto isIt = [&](const auto& feed) { return feed.uniform.name == uniform; };
    return std::ranges::any_of(feeds_, isIt) || std::ranges::any_of(materialInputs_, isIt);
}

UserShader UserShader::with(const std::string& uniform, std::span<const double> numbers) const {
    UserShader changed = *this;
    changed.shader_.set(uniform, numbers);
    std::erase(changed.unset_, uniform);
    return changed;
}

bool UserShader::reads(glsl::AttributeName attribute) const {
    return shader_.linked().reads(attribute);
}

bool UserShader::isFed(glsl::MaterialName name) const {
    return std::ranges::count(materialInputs_, name, &MaterialInput::source) > 0;
}

bool UserShader::isFed(glsl::UniformName name) const {
    return std::ranges::count(feeds_, name, &Feed::source) > 0;
}

}  // namespace raster
