// Writes the shaders and sets the state of the draws that copy and clear.

#include "raster/shaders/copy_passes.h"

#include <fmt/core.h>

#include <mutex>

#include "raster/glsl/shader.h"

namespace raster {
namespace {

// Returns the shader with this fragment stage, compiling it only the first time. The cache is never
// destroyed, since LLVM's own static objects may be gone first.
GlslShader coveringShader(const std::string& name, const std::string& text, int colorTargets = 1) {
    static std::mutex mutex;
    static auto& shaders = *new std::map<std::string, GlslShader>;
    const std::scoped_lock lock(mutex);
    const GlslFile vertex{name,
                          "in vec3 position;\nvoid main() { gl_Position = vec4(position, 1); }\n"};
    return shaders
        .try_emplace(
            text,
            GlslSources{.vertex = vertex, .fragment = {name, text}, .colorTargets = colorTargets})
        .first->second;
}

DrawCall coveringDraw(const GlslShader& shader) {
    return {
        .mesh = coveringTriangle(), .shader = shader.shader(), .depth = {Compare::Always, false}};
}

// Returns the GLSL that reads `source` at the texel position `at`, with a linear filter or with
// none.
std::string readingOf(TextureKind kind, bool isLinear) {
    constexpr std::array<std::string_view, 10> coordinates{
        "at / size.xy",
        "face * vec3(2.0 * at / size.xy - 1.0, 1)",
        "at.x / size.x",
        "vec3(at, layer) / size",
        "vec2(at.x / size.x, layer)",
        "vec3(at / size.xy, layer)",
        "at",
        "",
        "ivec2(at)",
        "ivec3(at, layer)"};
    constexpr std::array<std::string_view, 6> texels{
        "ivec2(at)", "", "int(at.x)", "ivec3(at, layer)", "ivec2(at.x, layer)", "ivec3(at, layer)"};
    const auto index = static_cast<std::size_t>(kind);
    if (kind >= TextureKind::Multisample) {
        return fmt::format("texelFetch(source, {}, number)", coordinates.at(index));
    }
    if (kind == TextureKind::Rectangle) {
        return "texture(source, at)";
    }
    return isLinear || kind == TextureKind::Cube
               ? fmt::format("textureLod(source, {}, 0.0)", coordinates.at(index))
               : fmt::format("texelFetch(source, {}, 0)", texels.at(index));
}

// The columns are a cube face's two axes and its normal (OpenGL 3.3 core, table 3.19).
glm::mat3 axesOfFace(int face) {
    const float sign = face % 2 == 0 ? 1 : -1;
    return face < 2   ? glm::mat3(0, 0, -sign, 0, -1, 0, sign, 0, 0)
           : face < 4 ? glm::mat3(1, 0, 0, 0, 0, sign, 0, sign, 0)
                      : glm::mat3(sign, 0, 0, 0, -1, 0, 0, 0, sign);
}

PixelRect wholeOf(const Attachment& image) {
    const Size size = image.texture->size(image.level);
    return {0, 0, size.width, size.height};
}

// Makes the draws that copy one image to another.
class Copier {
public:
    // `layer` is where to read, which in a 3D texture may lie between two layers.
    Copier(const Blit& blit, std::string name, double layer)
        : blit_(blit),
          name_(std::move(name)),
          layer_(layer),
          from_(blit.source.value_or(wholeOf(blit.from))),
          to_(blit.destination.value_or(wholeOf(blit.to))) {}

    std::vector<DrawCall> draws() const {
        const FormatInfo& format = infoOf(blit_.to.texture->format());
        const int samplesFrom = blit_.from.texture->layout().samples(),
                  samplesTo = blit_.to.texture->layout().samples();
        std::vector<DrawCall> all;
        for (int sample = 0; sample < std::min(samplesFrom, samplesTo); ++sample) {
            const std::size_t first = all.size();
            if (!format.isDepth) {
                all.push_back(colors(format, sample, samplesFrom > samplesTo));
            }
            if (format.isDepth && blit_.copiesDepth) {
                all.push_back(draw("", "void main() { gl_FragDepth = read(first).r; }", sample));
                all.back().depth.write = true;
            }
            if (format.hasStencil() && blit_.copiesStencil) {
                addStencil(sample, all);
            }
            for (std::size_t i = first; samplesFrom > 1 && i < all.size(); ++i) {
                all[i].sampleMask = 1 << sample;
            }
        }
        return all;
    }

private:
    // A resolve averages floats. Of integers it takes the first sample, as it does of depths.
    DrawCall colors(const FormatInfo& format, int sample, bool resolves) const {
        const std::string_view letter = !format.isInteger()                        ? ""
                                        : format.number == FormatInfo::Number::Int ? "i"
                                                                                   : "u";
        return draw(
            letter,
            fmt::format("out {}vec4 color;\nvoid main() {{ color = {}; }}", letter,
                        resolves && letter.empty() ? "(read(0) + read(1) + read(2) + read(3)) / 4.0"
                                                   : "read(first)"),
            sample);
    }

    // A shader cannot write a stencil value. So one draw clears them, and each of eight more sets
    // one bit wherever its shader does not discard.
    void addStencil(int sample, std::vector<DrawCall>& all) const {
        for (int bit = -1; bit < 8; ++bit) {
            all.push_back(draw(
                "u",
                "uniform uint bit;\nvoid main() { if ((read(first).r & bit) != bit) discard; }",
                sample, bit < 0 ? 0 : 1 << bit));
            all.back().stencil = {
                {.reference = static_cast<std::uint8_t>(bit < 0 ? 0 : 255),
                 .onPass = StencilOp::Replace,
                 .writeMask = static_cast<std::uint8_t>(bit < 0 ? 255 : 1 << bit)}};
        }
    }

    DrawCall draw(std::string_view letter, const std::string& main, int sample,
                  int bit = -1) const {
        const Texture& source = *blit_.from.texture;
        GlslShader shader = coveringShader(
            name_,
            fmt::format(
                "uniform {0}sampler{1} source;\nuniform vec2 scale, shift;\nuniform vec3 size;\n"
                "uniform float layer;\nuniform mat3 face;\nuniform int first;\n"
                "{0}vec4 read(int number) {{\n    vec2 at = gl_FragCoord.xy * scale + shift;\n    "
                "return {2};\n}}\n{3}\n",
                letter, textureKindNames.at(static_cast<int>(source.kind())),
                readingOf(source.kind(), blit_.filter == Filter::Linear), main));
        const auto set = [&](std::string_view name, const auto& value) {
            if (shader.find(name)) {
                shader.set(name, value);
            }
        };
        const int level = blit_.from.level;
        const glm::dvec2 scale =
            glm::dvec2(from_.width, from_.height) / glm::dvec2(to_.width, to_.height);
        const glm::dvec2 shift = glm::dvec2(from_.x, from_.y) - glm::dvec2(to_.x, to_.y) * scale;
        set("source", Sampler{.texture = blit_.from.texture,
                              .magnify = blit_.filter,
                              .minify = blit_.filter,
                              .mip = MipFilter::None,
                              .wrapU = Wrap::Clamp,
                              .wrapV = Wrap::Clamp,
                              .wrapW = Wrap::Clamp,
                              .baseLevel = level,
                              .maxLevel = level});
        set("scale", scale);
        set("shift", shift);
        set("size", glm::dvec3(source.size(level).width, source.size(level).height,
                               source.layerCount(level)));
        set("layer", layer_);
        set("face", axesOfFace(blit_.from.layer));
        set("first", static_cast<double>(sample));
        if (bit >= 0) {
            set("bit", static_cast<double>(bit));
        }
        DrawCall call = coveringDraw(shader);
        call.scissor = {std::min(to_.x, to_.x + to_.width), std::min(to_.y, to_.y + to_.height),
                        std::abs(to_.width), std::abs(to_.height)};
        return call;
    }

    const Blit& blit_;
    std::string name_;
    double layer_;
    PixelRect from_, to_;
};

void checkRectangleOfBlit(const Blit& blit) {
    const PixelRect whole = wholeOf(blit.from), from = blit.source.value_or(whole),
                    to = blit.destination.value_or(wholeOf(blit.to));
    const auto isInside = [](int start, int length, int side) {
        const auto [low, high] = std::minmax({std::int64_t{start}, std::int64_t{start} + length});
        return low >= 0 && high <= side && length != 0;
    };
    if (!isInside(from.x, from.width, whole.width) ||
        !isInside(from.y, from.height, whole.height)) {
        throw Error("a blit's source must lie within its image, and must not be empty");
    }
    if (!isInside(maxImageSide + std::clamp(to.x, -maxImageSide - 1, maxImageSide + 1), to.width,
                  2 * maxImageSide) ||
        !isInside(maxImageSide + std::clamp(to.y, -maxImageSide - 1, maxImageSide + 1), to.height,
                  2 * maxImageSide)) {
        throw Error(fmt::format("a blit's destination must lie within ±{}, and must not be empty",
                                maxImageSide));
    }
    if (std::max(blit.from.texture->layout().samples(), blit.to.texture->layout().samples()) > 1 &&
        (from != to || blit.from.texture->format() != blit.to.texture->format())) {
        throw Error(
            "a blit with several samples must have the same rectangle and format on both sides");
    }
}

void checkBlit(const Blit& blit) {
    for (const Attachment* image : {&blit.from, &blit.to}) {
        if (!image->texture || image->texture->kind() == TextureKind::Buffer || image->level < 0 ||
            image->level >= image->texture->levelCount() || image->layer < 0 ||
            image->layer >= image->texture->layerCount(image->level)) {
            throw Error(
                "each side of a blit must be one layer of one mip level that its texture has");
        }
    }
    const FormatInfo &from = infoOf(blit.from.texture->format()),
                     &to = infoOf(blit.to.texture->format());
    const auto numberOf = [](const FormatInfo& format) {
        return std::max(format.number, FormatInfo::Number::Float);
    };
    // A stencil buffer that is not copied does not matter.
    const bool fits =
        from.format == to.format || (!from.isDepth && !to.isDepth) ||
        (from.isDepth && to.isDepth && from.bits[0] == to.bits[0] && !blit.copiesStencil);
    if (numberOf(from) != numberOf(to) || !fits) {
        throw Error(fmt::format("a blit cannot copy {} to {}", from.name, to.name));
    }
    if (blit.filter == Filter::Linear && (from.isDepth || from.isInteger())) {
        throw Error(fmt::format("a blit cannot filter {}; use Filter::Nearest", from.name));
    }
    checkRectangleOfBlit(blit);
}

}  // namespace

std::shared_ptr<const Mesh> coveringTriangle() {
    static const auto mesh =
        std::make_shared<const Mesh>(Mesh{.positions = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}},
                                          .triangles = {{0, 1, 2}},
                                          .texcoords = {{0, 0}, {2, 0}, {0, 2}}});
    return mesh;
}

Pass blitPass(const Blit& blit) {
    checkBlit(blit);
    const bool liesBetweenLayers = blit.from.texture->kind() == TextureKind::Texture3D;
    Pass pass{
        .draws = Copier(blit, "the blit", blit.from.layer + (liesBetweenLayers ? 0.5 : 0)).draws(),
        .blit = blit};
    (infoOf(blit.to.texture->format()).isDepth ? pass.depth : pass.colors.emplace_back()) = blit.to;
    return pass;
}

// Each texel is one linear read from the level before, at its own centre. That is the average of
// the texels under it if the sides are even, and is what drivers do in any case.
std::vector<Pass> mipmapPasses(const std::shared_ptr<const Texture>& texture) {
    if (const FormatInfo& format = infoOf(texture->format());
        format.isDepth || format.isInteger()) {
        throw Error(fmt::format("the mip levels of a texture of {} cannot be made by filtering",
                                format.name));
    }
    std::vector<Pass> passes;
    for (int level = 1; level < texture->levelCount(); ++level) {
        for (int layer = 0; layer < texture->layerCount(level); ++layer) {
            const Blit blit{
                .from = {.texture = texture, .level = level - 1, .layer = layer},
                .to = {.texture = texture, .clear = glm::dvec4(0), .level = level, .layer = layer},
                .filter = Filter::Linear};
            const double source =
                texture->kind() == TextureKind::Texture3D
                    ? (layer + 0.5) * texture->layerCount(level - 1) / texture->layerCount(level)
                    : layer;
            passes.push_back({.draws = Copier(blit, "the mip filter", source).draws(),
                              .colors = {blit.to},
                              .fillsMipLevel = true});
        }
    }
    return passes;
}

DrawCall clearDraw(const ClearValues& values) {
    GlslShader shader =
        coveringShader("the clear", "uniform vec4 color;\nvoid main() { gl_FragColor = color; }\n",
                       maxColorTargets);
    shader.set("color", values.color.value_or(glm::vec4(0)));
    DrawCall draw = coveringDraw(shader);
    // An empty depth range gives every fragment exactly this depth.
    draw.depth.atNear = draw.depth.atFar = values.depth.value_or(0);
    draw.depth.write = values.depth.has_value();
    draw.colorMasks.fill(values.color ? ColorMask() : noChannels);
    if (values.stencil) {
        draw.stencil = {{.reference = *values.stencil, .onPass = StencilOp::Replace}};
    }
    return draw;
}

}  // namespace raster
