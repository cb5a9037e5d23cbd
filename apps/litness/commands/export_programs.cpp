#include "apps/litness/commands/export_programs.h"

#include <fmt/format.h>

#include <bit>

#include "raster/glsl/link.h"
#include "raster/glsl/run/bindings.h"
#include "raster/io/common/files.h"
#include "raster/io/image/png.h"
#include "raster/math/rgba8.h"

namespace litness {
namespace {

using namespace raster;

void writeTexels(const std::filesystem::path& path, const Texture& texture, int level, int layer) {
    const auto [width, height] = texture.size(level);
    Image image;
    image.resize({width, height});
    std::vector<glm::vec4> values;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            image.at(x, height - 1 - y) =
                toRgba8(values.emplace_back(texture.valueAt(x, y, layer, level)));
        }
    }
    if (infoOf(texture.format()).isPacked()) {
        return writePng(path, image);
    }
    writeFile(path, {reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()});
}

Json samplerJsonOf(const Sampler& sampler, ExportedFiles& files) {
    const Texture& texture = *sampler.texture;
    Json json = settingsJsonOf(sampler);
    json["size"] = {texture.size().width, texture.size().height};
    for (int level = 0; level <= (sampler.mip == MipFilter::None ? 0 : sampler.lastLevel());
         ++level) {
        for (int layer = 0; layer < texture.layerCount(level); ++layer) {
            json["levels"][level].push_back(files.addImage(sampler.texture, level, layer));
        }
    }
    return json;
}

}  // namespace

std::string ExportedFiles::add(const void* source, const std::string& kind,
                               std::string_view extension, Write write) {
    const auto [entry, isNew] = names_.try_emplace({source, kind});
    if (isNew) {
        entry->second = fmt::format("{}-{}{}", kind, counts_[kind]++, extension);
        all.emplace_back(entry->second, std::move(write));
    }
    return entry->second;
}

std::string ExportedFiles::addImage(const std::shared_ptr<const Texture>& texture, int level,
                                    int layer) {
    return add(texture->rowOf(level, layer, 0), "texture",
               infoOf(texture->format()).isPacked() ? ".png" : ".floats",
               [=](const auto& path) { writeTexels(path, *texture, level, layer); });
}

Json settingsJsonOf(const Sampler& sampler) {
    return {{"srgb", sampler.texture->format() == Texture::Format::Srgb8},
            {"filter", sampler.mip != MipFilter::None      ? "trilinear"
                       : sampler.magnify == Filter::Linear ? "bilinear"
                                                           : "nearest"},
            {"wrap", Json::array({wrapNames[static_cast<int>(sampler.wrapU)],
                                  wrapNames[static_cast<int>(sampler.wrapV)]})}};
}

Json programJsonOf(const DrawCall& draw, ExportedFiles& files) {
    const std::shared_ptr<const glsl::Linked>& linked = draw.shader.program->linked;
    const glsl::Bindings& bindings = glsl::bindingsOf(draw.shader);
    Json json{
        {"attributes", Json::object()}, {"uniforms", Json::object()}, {"samplers", Json::object()}};
    for (const auto& [stage, extension, text] :
         {std::tuple("vertex", ".vert", &linked->forDriver.vertex),
          {"geometry", ".geom", &linked->forDriver.geometry},
          {"fragment", ".frag", &linked->forDriver.fragment}}) {
        json[stage] = text->empty() ? Json()
                                    : Json(files.add(text, "shader", extension,
                                                     [linked, text = text](const auto& path) {
                                                         writeFile(path, *text);
                                                     }));
    }
    constexpr std::array attributeNames{"position", "normal",  "color",
                                        "texcoord", "tangent", "texcoord1"};
    for (const auto& [name, attribute] : linked->attributes) {
        json["attributes"][name] = attributeNames.at(static_cast<int>(attribute));
    }
    for (const glsl::UniformField& field : linked->uniforms.fields) {
        using enum GlslUniform::Scalar;
        for (const std::uint32_t word :
             std::span(bindings.words)
                 .subspan(field.firstWord, field.rows * field.columns * field.length)) {
            json[field.scalar == Texture ? "samplers" : "uniforms"][field.driverName].push_back(
                field.scalar == Texture ? samplerJsonOf(bindings.samplers[word], files)
                : field.scalar == Float ? jsonOf(std::bit_cast<float>(word))
                : field.scalar == Int   ? Json(static_cast<std::int32_t>(word))
                                        : Json(word));
        }
    }
    return json;
}

}  // namespace litness
