// Reads what the driver has drawn back into a Texture, for the judge.

#include <fmt/core.h>

#include "glcheck/gl/formats.h"
#include "glcheck/gl/pass_drawer.h"
#include "raster/glsl/shader.h"
#include "raster/shaders/copy_passes.h"

namespace glcheck {

using namespace raster;

namespace {

TexelFormat wideFormatFor(const FormatInfo& format) {
    return format.number == FormatInfo::Number::Uint  ? TexelFormat::Rgba32ui
           : format.number == FormatInfo::Number::Int ? TexelFormat::Rgba32i
           : format.isPacked()                        ? format.format
                                                      : TexelFormat::Rgba32f;
}

// Returns a shader that copies one sample of the buffer into a target of the format `wide`.
GlslShader sampleReader(TexelFormat wide, const PassBuffer& buffer) {
    const bool isArray = buffer.texture->kind() == TextureKind::MultisampleArray;
    const std::string text = fmt::format(
        "uniform {0}sampler2DMS{1} source; uniform int number; out {0}vec4 color;\n"
        "void main() {{ color = texelFetch(source, {2}, number); }}",
        wide == TexelFormat::Rgba32ui  ? "u"
        : wide == TexelFormat::Rgba32i ? "i"
                                       : "",
        isArray ? "Array" : "",
        isArray ? fmt::format("ivec3(gl_FragCoord.xy, {})", buffer.layer)
                : "ivec2(gl_FragCoord.xy)");
    return GlslShader(
        {.vertex = {{"read.vert",
                     "in vec3 position; void main() { gl_Position = vec4(position, 1); }"}},
         .fragment = {"read.frag", text}});
}

}  // namespace

void readPixels(const GlTexture& texture, int level, int layer, Size size, void* words) {
    const GlObject framebuffer = boundFramebuffer();
    texture.attach(GL_FRAMEBUFFER, 0, level, layer);
    const auto [format, type] = transferOf(texture.layout().format);
    glReadPixels(0, 0, size.width, size.height, format, type, words);
}

std::shared_ptr<const Texture> PassDrawer::readBack(const PassBuffer& buffer) {
    const Size size = buffer.texture->size(buffer.level);
    const bool isMultisampled = buffer.texture->layout().samples() > 1;
    const std::shared_ptr<Texture> image = Texture::blank(
        {size, buffer.format, isMultisampled ? TextureKind::Multisample : TextureKind::Texture2D});
    const FormatInfo& format = infoOf(buffer.format);
    std::vector<std::int32_t> words(size.pixelCount() * format.wordCount());
    if (isMultisampled) {
        readSamples(buffer, *image);
    } else {
        readPixels(textures_.toRead(buffer.texture), buffer.level, buffer.layer, size,
                   words.data());
    }
    for (std::size_t i = 0; !isMultisampled && i < size.pixelCount(); ++i) {
        TexelWords texel{};
        std::copy_n(&words[i * format.wordCount()], format.wordCount(), texel.begin());
        texel[1] &= format.hasStencil() ? 255 : -1;
        // A driver's float for a normalized value may differ from ours in its last bit.
        const bool isConverted =
            format.number == FormatInfo::Number::Normalized && !format.isPacked();
        image->setTexel(
            0, 0, static_cast<int>(i % size.width), static_cast<int>(i / size.width),
            isConverted ? wordsOf(valueOf(texel, buffer.format), buffer.format) : texel);
    }
    image->repeatEdges(0, 0);
    return image;
}

// Only a shader can read a single sample. So each is copied to a texture of 32-bit channels first.
void PassDrawer::readSamples(const PassBuffer& buffer, Texture& image) {
    const FormatInfo& format = infoOf(buffer.format);
    const Size size = image.size();
    for (int part = 0; part < (format.hasStencil() ? 2 : 1); ++part) {
        const TexelFormat wide = part == 1 ? TexelFormat::Rgba32ui : wideFormatFor(format);
        GlslShader shader = sampleReader(wide, buffer);
        shader.set("source", Sampler{buffer.texture});
        for (int sample = 0; sample < buffer.texture->layout().samples(); ++sample) {
            shader.set("number", sample);
            const DrawCall copy{.mesh = coveringTriangle(), .shader = shader.shader()};
            RenderPass pass =
                RenderPass{.size = size, .draws = {&copy, 1}}.withPlainColor(glm::vec4(0));
            pass.colorBuffers[0].format = wide;
            draw(pass);
            const int wordCount = infoOf(wide).wordCount();
            std::vector<std::int32_t> words(size.pixelCount() * wordCount);
            readPixels(resolvedColorsOf(pass), 0, 0, size, words.data());
            for (std::size_t i = 0; i < size.pixelCount(); ++i) {
                TexelWords read{};
                std::copy_n(&words[i * wordCount], wordCount, read.begin());
                const auto x = static_cast<int>(i % size.width),
                           y = static_cast<int>(i / size.width);
                glm::dvec4 value = valueOf(read, wide);
                if (format.isDepth) {
                    value = part == 0
                                ? glm::dvec4(value.x, 0, 0, 0)
                                : glm::dvec4(image.valueAt(x, y, 0, 0, sample).x, value.x, 0, 0);
                }
                image.setTexel(0, sample, x, y, wordsOf(value, buffer.format));
            }
        }
    }
}

}  // namespace glcheck
