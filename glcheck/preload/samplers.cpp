// Records how a sampler filters, and which texture it reads. A texture that OpenGL calls incomplete
// reads as black (3.3 core, 3.8.14), so its sampler is left unset, with a note that says why.

#include "glcheck/gl/formats.h"
#include "glcheck/preload/programs.h"

namespace glcheck::preload {
namespace {

using namespace raster;

TextureKind kindOfSampler(GLenum type) {
    // Each row is a TextureKind, with its samplers for floats, integers and shadows.
    constexpr GLenum types[][4] = {
        {GL_SAMPLER_2D, GL_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_2D, GL_SAMPLER_2D_SHADOW},
        {GL_SAMPLER_CUBE, GL_INT_SAMPLER_CUBE, GL_UNSIGNED_INT_SAMPLER_CUBE,
         GL_SAMPLER_CUBE_SHADOW},
        {GL_SAMPLER_1D, GL_INT_SAMPLER_1D, GL_UNSIGNED_INT_SAMPLER_1D, GL_SAMPLER_1D_SHADOW},
        {GL_SAMPLER_3D, GL_INT_SAMPLER_3D, GL_UNSIGNED_INT_SAMPLER_3D},
        {GL_SAMPLER_1D_ARRAY, GL_INT_SAMPLER_1D_ARRAY, GL_UNSIGNED_INT_SAMPLER_1D_ARRAY,
         GL_SAMPLER_1D_ARRAY_SHADOW},
        {GL_SAMPLER_2D_ARRAY, GL_INT_SAMPLER_2D_ARRAY, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY,
         GL_SAMPLER_2D_ARRAY_SHADOW},
        {GL_SAMPLER_2D_RECT, GL_INT_SAMPLER_2D_RECT, GL_UNSIGNED_INT_SAMPLER_2D_RECT,
         GL_SAMPLER_2D_RECT_SHADOW},
        {GL_SAMPLER_BUFFER, GL_INT_SAMPLER_BUFFER, GL_UNSIGNED_INT_SAMPLER_BUFFER},
        {GL_SAMPLER_2D_MULTISAMPLE, GL_INT_SAMPLER_2D_MULTISAMPLE,
         GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE},
        {GL_SAMPLER_2D_MULTISAMPLE_ARRAY, GL_INT_SAMPLER_2D_MULTISAMPLE_ARRAY,
         GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY}};
    const auto* row = std::ranges::find_if(
        types, [&](const auto& each) { return std::ranges::count(each, type) > 0; });
    refuseIf(row == std::end(types), "has a uniform of a type that GLSL 3.30 lacks");
    return static_cast<TextureKind>(row - types);
}

// GL_CLAMP blends the border in at the very edge, as Wrap::Border does.
Wrap wrapOf(GLint mode, bool isLinear) {
    return mode == GL_CLAMP
               ? (isLinear ? Wrap::Border : Wrap::Clamp)
               : enumOf<Wrap>(mode,
                              {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER},
                              "a wrap mode");
}

// In a compatibility context, a depth is read as a grey by default.
std::array<Swizzle, 4> swizzleOf(const Surface& surface, GLenum target) {
    using enum Swizzle;
    std::array<Swizzle, 6> sources{Red, Green, Blue, Alpha, Zero, One};
    std::ranges::copy(surface.swizzle, sources.begin());
    const GLint depthMode = infoOf(surface.entry.layout.format).isDepth
                                ? ask(glGetTexParameteriv, target, GL_DEPTH_TEXTURE_MODE)
                                : 0;
    if (depthMode == GL_LUMINANCE || depthMode == GL_INTENSITY) {
        sources = {Red, Red, Red, depthMode == GL_INTENSITY ? Red : One, Zero, One};
    }
    std::array<Swizzle, 4> swizzle{};
    for (int i = 0; i < 4; ++i) {
        const GLint given = ask(glGetTexParameteriv, target, GL_TEXTURE_SWIZZLE_R + i);
        swizzle[i] = sources[enumOf<int>(
            given, {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE}, "a swizzle")];
    }
    return swizzle;
}

// A sampler object, if one is bound, takes the place of the texture's own settings.
std::array<float, 4> settingOf(GLenum target, GLenum name) {
    const GLuint object = integerOf(GL_SAMPLER_BINDING);
    return object != 0 ? ask<float, 4>(glGetSamplerParameterfv, object, name)
                       : ask<float, 4>(glGetTexParameterfv, target, name);
}

bool decodesSrgb(TextureKind kind) {
    return settingOf(targetOf(kind), GL_TEXTURE_SRGB_DECODE_EXT)[0] != GL_SKIP_DECODE_EXT;
}

Sampler settingsOf(const Surface& surface) {
    const GLenum target = targetOf(surface.entry.layout.kind);
    const auto numbers = [&](GLenum name) { return settingOf(target, name); };
    const auto word = [&](GLenum name) { return static_cast<GLint>(numbers(name)[0]); };
    const int minify =
        enumOf<int>(word(GL_TEXTURE_MIN_FILTER),
                    {GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
                     GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
                    "a filter");
    const bool isLinear = word(GL_TEXTURE_MAG_FILTER) == GL_LINEAR;
    return {.magnify = isLinear ? Filter::Linear : Filter::Nearest,
            .minify = static_cast<Filter>(minify % 2),
            .mip = static_cast<MipFilter>(minify / 2),
            .wrapU = wrapOf(word(GL_TEXTURE_WRAP_S), isLinear),
            .wrapV = wrapOf(word(GL_TEXTURE_WRAP_T), isLinear),
            .compare = static_cast<Compare>((word(GL_TEXTURE_COMPARE_FUNC) - GL_NEVER) & 7),
            .wrapW = wrapOf(word(GL_TEXTURE_WRAP_R), isLinear),
            .lodBias = numbers(GL_TEXTURE_LOD_BIAS)[0],
            .minLod = numbers(GL_TEXTURE_MIN_LOD)[0],
            .maxLod = numbers(GL_TEXTURE_MAX_LOD)[0],
            .baseLevel = ask(glGetTexParameteriv, target, GL_TEXTURE_BASE_LEVEL),
            .maxLevel = ask(glGetTexParameteriv, target, GL_TEXTURE_MAX_LEVEL),
            .swizzle = swizzleOf(surface, target),
            .isSeamless = isOn(GL_TEXTURE_CUBE_MAP_SEAMLESS),
            .maxAnisotropy = std::clamp(word(GL_TEXTURE_MAX_ANISOTROPY_EXT), 1, greatestAnisotropy),
            .borderColor = std::bit_cast<glm::vec4>(numbers(GL_TEXTURE_BORDER_COLOR))};
}

// Returns why the texture is incomplete, or an empty string.
std::string whyIncomplete(const TextureLayout& layout, const Sampler& sampler) {
    const unsigned longest = std::max({layout.size.width, layout.size.height,
                                       layout.kind == TextureKind::Texture3D ? layout.layers : 1});
    const int lastNeeded =
        std::min(sampler.maxLevel, static_cast<int>(std::bit_width(longest)) - 1);
    const bool isImmutable =
        ask(glGetTexParameteriv, targetOf(layout.kind), GL_TEXTURE_IMMUTABLE_FORMAT) != 0;
    if (sampler.baseLevel >= layout.levels) {
        return "it lacks its base level";
    }
    if (sampler.mip != MipFilter::None && layout.kind < TextureKind::Rectangle && !isImmutable &&
        lastNeeded >= layout.levels) {
        return "its GL_TEXTURE_MIN_FILTER needs mip levels, and it lacks them. Call "
               "glGenerateMipmap, or set that filter to GL_LINEAR";
    }
    const bool blends = sampler.magnify == Filter::Linear || sampler.minify == Filter::Linear ||
                        sampler.mip == MipFilter::Linear;
    return infoOf(layout.format).isInteger() && blends
               ? "it holds integers, so both its filters must be GL_NEAREST"
               : "";
}

std::string aboutEmptyUnit(const std::string& name, TextureKind kind) {
    constexpr int unitsSearched = 16;
    std::string text = "the sampler " + name + " reads texture unit " +
                       std::to_string(integerOf(GL_ACTIVE_TEXTURE) - GL_TEXTURE0) + ", where no " +
                       std::string(textureKindNames[static_cast<int>(kind)]) +
                       " texture is bound, so it reads black.";
    for (int unit = 0; unit < unitsSearched; ++unit) {
        if (const TemporaryBinding active = activeUnit(unit); integerOf(bindingOf(kind)) != 0) {
            text += " There is one on unit " + std::to_string(unit) + ".";
            break;
        }
    }
    return text + " Check glActiveTexture, glBindTexture and glUniform1i.";
}

void readBoundTexture(const std::string& name, TextureKind kind, TextureTable& textures,
                      manifest::DrawEntry& draw) {
    const GLuint texture = integerOf(bindingOf(kind));
    if (texture == 0) {
        return draw.notes.push_back({"wrong unit", aboutEmptyUnit(name, kind)});
    }
    const std::optional<int> index = textures.indexOf({GL_TEXTURE, texture}, decodesSrgb(kind));
    std::string problem = "it has no image, or its faces do not fit together";
    if (index) {
        const TextureTable::Entry& entry = textures[*index];
        const TextureLayout& layout = entry.surface.entry.layout;
        refuseIf(!entry.isKnown, "reads a texture that cannot be read back from this driver");
        const bool isFiltered = kind < TextureKind::Buffer;
        const Sampler sampler = isFiltered ? settingsOf(entry.surface) : Sampler();
        problem = isFiltered ? whyIncomplete(layout, sampler) : "";
        if (problem.empty()) {
            draw.samplers[name] = {*index, sampler};
            return;
        }
    }
    draw.notes.push_back({"incomplete texture", "the sampler " + name + " reads black, because " +
                                                    labelOf(GL_TEXTURE, texture, "texture") +
                                                    " is incomplete: " + problem + "."});
}

}  // namespace

void readSampler(const std::string& name, GLenum type, int unit, TextureTable& textures,
                 manifest::DrawEntry& draw) {
    const TemporaryBinding active = activeUnit(unit);
    readBoundTexture(name, kindOfSampler(type), textures, draw);
}

}  // namespace glcheck::preload
