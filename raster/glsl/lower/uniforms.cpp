// Gives each uniform its words, and lists its fields under the names that OpenGL uses.

#include "raster/glsl/lower/uniforms.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "raster/glsl/front/dialect.h"
#include "raster/glsl/ir/builder.h"
#include "raster/glsl/lower/module.h"

namespace raster::glsl {
namespace {

GlslUniform::Scalar scalarOf(const DataType& type) {
    using enum GlslUniform::Scalar;
    const DataType::Kind kind = type.scalarAt(0).kind;
    return kind == DataType::Kind::Float  ? Float
           : kind == DataType::Kind::Int  ? Int
           : kind == DataType::Kind::Uint ? Uint
           : kind == DataType::Kind::Bool ? Bool
                                          : Texture;
}

// A block may have the same name as a variable, so its key gets a suffix.
std::string keyOf(const Variable& variable) {
    return variable.linkName() + (variable.storage == spv::StorageClassUniform ? " block" : "");
}

// A sampler's type is named as in "usampler2DArray" or "samplerCubeShadow".
SamplerSlot samplerSlotOf(std::string_view type, int sizeWord) {
    using enum FormatInfo::Number;
    const bool isShadow = type.ends_with("Shadow");
    std::string_view kind = type.substr(type.find("sampler") + std::string_view("sampler").size());
    kind.remove_suffix(isShadow ? std::string_view("Shadow").size() : 0);
    return {static_cast<TextureKind>(std::ranges::find(textureKindNames, kind) -
                                     textureKindNames.begin()),
            type.starts_with('i')   ? Int
            : type.starts_with('u') ? Uint
                                    : Float,
            isShadow, sizeWord};
}

}  // namespace

const Sampler& blackSampler(const SamplerSlot& slot) {
    static std::mutex mutex;
    static std::map<std::pair<TextureKind, TexelFormat>, Sampler> samplers;
    const TexelFormat format = slot.isShadow                             ? TexelFormat::Depth
                               : slot.number == FormatInfo::Number::Int  ? TexelFormat::Rgba8i
                               : slot.number == FormatInfo::Number::Uint ? TexelFormat::Rgba8ui
                                                                         : TexelFormat::Rgba8;
    const std::scoped_lock lock(mutex);
    Sampler& sampler = samplers[{slot.kind, format}];
    if (!sampler.texture) {
        const std::shared_ptr<Texture> black = Texture::blank({{1, 1}, format, slot.kind});
        for (int slice = 0; slice < black->layerCount() * black->layout().samples(); ++slice) {
            black->setTexel(0, slice, 0, 0, wordsOf({0, 0, 0, 1}, format));
            black->repeatEdges(0, slice / black->layout().samples());
        }
        sampler = Sampler{.texture = black, .compare = Compare::Never}.checked();
    }
    return sampler;
}

bool UniformLayout::add(const Variable& variable, const std::vector<std::uint32_t>& initializer) {
    const DataType& type = *variable.type;
    const auto [placed, isNew] = variables_.try_emplace(keyOf(variable), type.spelledOut(),
                                                        static_cast<int>(initialWords.size()));
    const int first = placed->second.firstWord;
    if (isNew) {
        initialWords.resize(first + type.size);
        addFields(type, variable.name.empty() ? "" : variable.linkName(), variable.name, first);
    }
    if (initialWords.size() > maxUniformWords || samplers.size() > maxSamplers) {
        throw TooLarge();
    }
    if (placed->second.type != type.spelledOut()) {
        return false;
    }
    for (int i = 0; i < std::ssize(initializer); ++i) {
        initialWords[first + i] = initializer[i] & (type.typeAt(i) == Type::Bool ? 1 : ~0U);
    }
    for (UniformField& field : fields) {
        if (field.firstWord >= first && field.firstWord < first + type.size) {
            field.hasInitializer = field.hasInitializer || !initializer.empty();
        }
    }
    return true;
}

int UniformLayout::firstWordOf(const Variable& variable) const {
    return variables_.at(keyOf(variable)).firstWord;
}

const UniformField* UniformLayout::fieldNamed(std::string_view name) const {
    for (const auto kind : std::initializer_list<std::string UniformField::*>{
             &UniformField::driverName, &UniformField::name, &UniformField::nameByInstance}) {
        if (const auto found = std::ranges::find(fields, name, kind); found != fields.end()) {
            return &*found;
        }
    }
    return nullptr;
}

// Lists fields as OpenGL does: one for each member of a struct, and one for a whole array of any
// other type.
void UniformLayout::addFields(const DataType& type, const std::string& name,
                              const std::string& byInstance, int word) {
    const bool isArray = type.kind == DataType::Kind::Array;
    const DataType& single = isArray ? *type.element : type;
    if (isArray && single.kind == DataType::Kind::Struct) {
        for (int i = 0; i < type.count; ++i) {
            addFields(single, fmt::format("{}[{}]", name, i), fmt::format("{}[{}]", byInstance, i),
                      word + type.partOffset(i));
        }
        return;
    }
    for (const DataType::Member& member : type.members) {
        const auto under = [&](const std::string& path) {
            return path.empty() ? member.name : path + '.' + member.name;
        };
        addFields(*member.type, under(name), under(byInstance), word + member.offset);
    }
    if (type.kind == DataType::Kind::Struct) {
        return;
    }
    const int columns = single.kind == DataType::Kind::Matrix ? single.count : 1;
    const GlslUniform uniform{.name = asWritten(name),
                              .type = type.name,
                              .scalar = scalarOf(type),
                              .rows = single.size / columns,
                              .columns = columns,
                              .length = isArray ? type.count : 1};
    fields.push_back({uniform, name, asWritten(byInstance), word});
    for (int i = 0; single.kind == DataType::Kind::Sampler && i < type.size; ++i) {
        initialWords[word + i] = samplers.size();
        samplers.push_back(samplerSlotOf(single.name, static_cast<int>(initialWords.size())));
        initialWords.resize(initialWords.size() + SamplerSlot::wordCount);
    }
}

}  // namespace raster::glsl
