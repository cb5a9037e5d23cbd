// Lays out a program's uniforms in one list of 32-bit words, which both stages read. The members of
// uniform blocks are in the same list. Only the OpenGL driver packs those differently.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "raster/glsl/front/public_types.h"
#include "raster/texture.h"

namespace raster::glsl {

struct DataType;
struct Variable;

inline constexpr std::size_t maxUniformWords = 65'536, maxSamplers = 32;

struct SamplerSlot {
    TextureKind kind;
    FormatInfo::Number number;  // Float, Int or Uint
    bool isShadow;
    int sizeWord;  // where the texture's width, height and layers are in the list, as floats

    // If this is set, reads are lowered for anisotropic filtering, whose limit is in the word after
    // the size. GlslShader lowers a program again for that, so that other reads do not pay for it.
    bool isAnisotropic = false;

    static constexpr int wordCount = 4;
};

// Returns the opaque black sampler that a shader reads until its own is set.
const Sampler& blackSampler(const SamplerSlot& slot);

struct UniformField : GlslUniform {
    std::string driverName;
    std::string nameByInstance;  // A block's member may also be named through the block's instance.
    int firstWord = 0;
};

struct UniformLayout {
    // Allocates the variable's words, unless the other stage already has. Returns false if it has a
    // different type in that stage. Throws TooLarge if there are too many words or samplers.
    bool add(const Variable& variable, const std::vector<std::uint32_t>& initializer);

    int firstWordOf(const Variable& variable) const;

    // Returns null if there is no such uniform. A fragment shader's uniform takes priority over one
    // of the same name in the stock vertex shader.
    const UniformField* fieldNamed(std::string_view name) const;

    std::vector<UniformField> fields;
    std::vector<std::uint32_t> initialWords;  // A bool is 0 or 1, and a sampler is its index.
    std::vector<SamplerSlot> samplers;

private:
    void addFields(const DataType& type, const std::string& name, const std::string& byInstance,
                   int word);

    struct Placed {
        std::string type;
        int firstWord;
    };
    std::map<std::string, Placed, std::less<>> variables_;
};

}  // namespace raster::glsl
