// Reads a buffer texture or a multisampled surface with texelFetch(). A compute shader does that,
// because it depends on none of the program's drawing state, and adds nothing to its queries.

#include <cstring>

#include "glcheck/gl/formats.h"
#include "glcheck/preload/read_back.h"

namespace glcheck::preload {
namespace {

using namespace raster;

// One dispatch fetches at most this many texels, which every driver has room for.
constexpr int groupSize = 64, texelsAtOnce = groupSize * 32768;

constexpr const char* shaderBody = R"(
layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Result { uvec4 result[]; };
layout(location = 0) uniform ivec4 place;  // the first texel, the width, the layer and the sample
layout(binding = 0) uniform SAMPLER source;
void main() {
    int i = place.x + int(gl_GlobalInvocationID.x);
    ivec2 pixel = ivec2(i % place.y, i / place.y);
    result[gl_GlobalInvocationID.x] = BITS(texelFetch(source, WHERE));
})";

// For as long as this lives, it can fetch from the texture that is bound to unit 0.
class Fetcher {
public:
    Fetcher(const TextureLayout& layout, FormatInfo::Number number)
        : layout_(layout), number_(number) {
        using enum FormatInfo::Number;
        const std::string source =
            std::string("#version 430\n#define SAMPLER ") +
            (number == Int    ? "isampler"
             : number == Uint ? "usampler"
                              : "sampler") +
            std::string(textureKindNames[static_cast<int>(layout.kind)]) + "\n#define BITS " +
            (number >= Int ? "uvec4" : "floatBitsToUint") + "\n#define WHERE " +
            (layout.kind == TextureKind::Buffer        ? "i"
             : layout.kind == TextureKind::Multisample ? "pixel, place.w"
                                                       : "ivec3(pixel, place.z), place.w") +
            shaderBody;
        const char* text = source.c_str();
        program_ = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
        glUseProgram(program_);
        glGenBuffers(1, &buffer_);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer_);
    }
    Fetcher(const Fetcher&) = delete;
    Fetcher& operator=(const Fetcher&) = delete;
    ~Fetcher() {
        glUseProgram(formerProgram_);
        glDeleteProgram(program_);
        glDeleteBuffers(1, &buffer_);
        if (formerSize_ > 0) {
            glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, formerBuffer_, formerStart_,
                              formerSize_);
        } else {
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, formerBuffer_);
        }
    }

    // Calls `take` with the value of each texel of one sample of one layer, from the bottom row up.
    template <class Take>
    void fetch(int layer, int sample, Take take) const {
        refuseIf(ask(glGetProgramiv, program_, GL_LINK_STATUS) == GL_FALSE,
                 "uses texels that this driver cannot read back");
        const auto total = static_cast<int>(layout_.size.pixelCount());
        for (int first = 0; first < total; first += texelsAtOnce) {
            const int count = std::min(total - first, texelsAtOnce),
                      groups = (count + groupSize - 1) / groupSize;
            std::vector<glm::uvec4> bits(std::size_t{groupSize} * groups);
            const auto bytes = static_cast<GLsizeiptr>(std::span(bits).size_bytes());
            glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, nullptr, GL_STREAM_READ);
            glUniform4i(0, first, layout_.size.width, layer, sample);
            glDispatchCompute(groups, 1, 1);
            glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
            glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes, bits.data());
            for (const glm::uvec4& texel : std::span(bits).first(count)) {
                take(number_ == FormatInfo::Number::Uint ? glm::dvec4(texel)
                     : number_ == FormatInfo::Number::Int
                         ? glm::dvec4(glm::ivec4(texel))
                         : glm::dvec4(std::bit_cast<glm::vec4>(texel)));
            }
        }
    }

private:
    TextureLayout layout_;
    FormatInfo::Number number_;
    GLuint program_ = 0, buffer_ = 0;
    GLuint formerProgram_ = integerOf(GL_CURRENT_PROGRAM),
           formerBuffer_ = ask(glGetIntegeri_v, GL_SHADER_STORAGE_BUFFER_BINDING, 0);
    GLint64 formerStart_ = ask<GLint64>(glGetInteger64i_v, GL_SHADER_STORAGE_BUFFER_START, 0),
            formerSize_ = ask<GLint64>(glGetInteger64i_v, GL_SHADER_STORAGE_BUFFER_SIZE, 0);
    TemporaryBinding binding_{glBindBuffer, GL_SHADER_STORAGE_BUFFER,
                              GL_SHADER_STORAGE_BUFFER_BINDING, 0};
};

// A shader cannot read a renderbuffer, and a texture of the program's may decode sRGB or swizzle.
// This is a plain texture with the same samples, which is bound for as long as it lives.
class CopyOfSamples {
public:
    explicit CopyOfSamples(const Surface& surface) {
        const TextureLayout& layout = surface.entry.layout;
        const auto [width, height] = layout.size;
        const GLenum target = targetOf(layout.kind),
                     format = surface.canEncodeSrgb ? GL_RGBA8 : surface.internalFormat;
        glGenTextures(1, &name_);
        glBindTexture(target, name_);
        if (layout.kind == TextureKind::Multisample) {
            glTexImage2DMultisample(target, surface.samples, format, width, height, GL_TRUE);
        } else {
            glTexImage3DMultisample(target, surface.samples, format, width, height, layout.layers,
                                    GL_TRUE);
        }
        glCopyImageSubData(surface.name.name,
                           surface.name.type == GL_TEXTURE ? target : GL_RENDERBUFFER, 0, 0, 0, 0,
                           name_, target, 0, 0, 0, 0, width, height, layout.layers);
    }
    CopyOfSamples(const CopyOfSamples&) = delete;
    CopyOfSamples& operator=(const CopyOfSamples&) = delete;
    ~CopyOfSamples() { glDeleteTextures(1, &name_); }

private:
    GLuint name_ = 0;
};

template <class Take>
void fetchAll(const TextureLayout& layout, FormatInfo::Number number, Take take) {
    const Fetcher fetcher(layout, number);
    for (int slice = 0; slice < layout.layers * layout.samples(); ++slice) {
        fetcher.fetch(slice / layout.samples(), slice % layout.samples(), take);
    }
}

}  // namespace

// A program that has been deleted while in use would be gone once we had used our own.
bool canFetchTexels() {
    const GLuint program = integerOf(GL_CURRENT_PROGRAM);
    return hasFeature(43, "GL_ARB_compute_shader") &&
           integerOf(GL_TRANSFORM_FEEDBACK_ACTIVE) == 0 &&
           (program == 0 || ask(glGetProgramiv, program, GL_DELETE_STATUS) == GL_FALSE);
}

std::string fetchedTexelsOf(const Surface& surface) {
    const TextureLayout& layout = surface.entry.layout;
    const FormatInfo& format = infoOf(layout.format);
    const TemporaryBinding unit = activeUnit(0);
    const TemporaryBinding texture(glBindTexture, targetOf(layout.kind), bindingOf(layout.kind),
                                   layout.samples() > 1 ? 0 : surface.name.name);
    const auto copy = layout.samples() > 1 ? std::make_unique<CopyOfSamples>(surface) : nullptr;

    std::vector<std::int32_t> words;
    fetchAll(layout, format.number, [&](glm::dvec4 value) {
        const TexelWords texel = wordsOf(value, layout.format);
        words.insert(words.end(), texel.begin(), texel.begin() + format.wordCount());
    });
    if (format.hasStencil()) {
        glTexParameteri(targetOf(layout.kind), GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
        std::size_t texel = 0;
        fetchAll(layout, FormatInfo::Number::Uint, [&](glm::dvec4 value) {
            words[2 * texel++ + 1] = static_cast<std::int32_t>(value.x);
        });
    }
    return {reinterpret_cast<const char*>(words.data()), std::span(words).size_bytes()};
}

}  // namespace glcheck::preload
