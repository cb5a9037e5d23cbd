#include "raster/io/frame/stored_draws.h"

#include <fmt/core.h>

#include <cstring>

#include "raster/error.h"

namespace raster {

std::variant<DrawCall, std::string> StoredDraws::drawOf(const manifest::DrawEntry& entry,
                                                        int colorTargets) {
    if (!entry.unsupported.empty()) {
        return entry.unsupported;
    }
    DrawCall draw = entry.state;
    if (entry.clear) {
        draw = clearDraw(*entry.clear);
        draw.scissor = entry.state.scissor;
        draw.colorMasks = entry.clear->color ? entry.state.colorMasks : draw.colorMasks;
        if (draw.stencil && entry.state.stencil) {
            draw.stencil->front.writeMask = draw.stencil->back.writeMask =
                entry.state.stencil->front.writeMask;
        }
        return draw;
    }
    const std::variant<GlslShader, std::string> shader = programs_.shaderOf(entry, colorTargets);
    if (const std::string* reason = std::get_if<std::string>(&shader)) {
        return *reason;
    }
    draw.shader = std::get<GlslShader>(shader).shader();
    draw.mesh = meshOf(entry);
    if (std::vector<VertexAttribute> attributes = attributesOf(entry, true); !attributes.empty()) {
        draw.instances.attributes =
            std::make_shared<const std::vector<VertexAttribute>>(std::move(attributes));
    }
    return draw;
}

std::vector<VertexAttribute> StoredDraws::attributesOf(const manifest::DrawEntry& entry,
                                                       bool ofInstances) {
    std::vector<VertexAttribute> attributes;
    for (const manifest::AttributeEntry& attribute : entry.attributes) {
        if (attribute.isOfInstances != ofInstances) {
            continue;
        }
        auto& buffer = buffers_[attribute.data];
        if (!buffer) {
            const std::string text = readPart_(attribute.data);
            const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
            buffer = std::make_shared<const std::vector<std::byte>>(bytes.begin(), bytes.end());
        }
        attributes.emplace_back(attribute.layout).buffer = buffer;
    }
    return attributes;
}

std::shared_ptr<const Mesh> StoredDraws::meshOf(const manifest::DrawEntry& entry) {
    std::string key = fmt::format("{} {}", static_cast<int>(entry.topology), entry.indices);
    for (const auto& [layout, isOfInstances, data] : entry.attributes) {
        key += isOfInstances
                   ? ""
                   : fmt::format("\n{} {} {} {} {} {}", layout.name, static_cast<int>(layout.type),
                                 layout.components, layout.columns, layout.isNormalized, data);
    }
    std::shared_ptr<const Mesh>& kept = meshes_[key];
    if (kept) {
        return kept;
    }
    const std::string bytes = readPart_(entry.indices);
    IndexSequence sequence{entry.topology, std::vector<unsigned>(bytes.size() / sizeof(unsigned))};
    std::ranges::copy_n(bytes.begin(), std::span(sequence.indices).size_bytes(),
                        reinterpret_cast<char*>(sequence.indices.data()));
    std::size_t count = sequence.indices.size();
    for (const unsigned index : sequence.indices) {
        if (index == manifest::restartIndex) {
            sequence.restartIndex = index;
        } else {
            count = std::max<std::size_t>(count, index);
        }
    }
    constexpr std::size_t mostVertices = 150'000'000;
    vertexCount_ += count;
    if (vertexCount_ > mostVertices) {
        throw Error("its meshes are over the limit of 150 million vertices");
    }
    Mesh mesh{.attributes = attributesOf(entry, false)};
    mesh.assemble(std::move(sequence));
    return kept = std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace raster
