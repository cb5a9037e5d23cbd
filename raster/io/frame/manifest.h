// The manifest of a captured frame says what an OpenGL program drew, in plain values. Texels,
// vertices and shaders lie in other parts of the file, which the manifest names. The library that
// records a frame writes these structs, and captured_frame.h turns them into a Frame.
// docs/capture-format.md describes the stored form.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "raster/shaders/copy_passes.h"

namespace raster::manifest {

inline constexpr int formatVersion = 1;
inline constexpr const char *partName = "manifest.json", *profilePartName = "profile.toml";

// An index with this value ends a strip, a fan or a loop.
inline constexpr unsigned restartIndex = 0xffffffff;

// One version of a texture, of a renderbuffer or of one of the window's buffers. If the program
// uploads new texels, a new entry takes over.
struct TextureEntry {
    std::string label{};
    TextureLayout layout{};
    bool isOpaque = false;  // The driver's format has no alpha, so alpha stays 1.
    // A part for each mip level, as the frame first found it. There are none if that is never seen.
    std::vector<std::string> texels{};
};

struct ProgramEntry {
    std::string label{}, vertex{}, geometry{}, fragment{};  // The last three name parts.
};

// One mip level and one layer of an entry in Manifest::textures.
struct ImageEntry {
    int texture = 0, level = 0, layer = 0;

    bool operator==(const ImageEntry&) const = default;
};

struct TargetEntry {
    ImageEntry image{};
    std::optional<glm::dvec4> clear{};
    std::optional<std::uint8_t> clearStencil{};
    // A part for each layer, as the driver left it after the pass, if that could be read.
    std::vector<std::string> results{};
};

struct AttributeEntry {
    VertexAttribute layout{};  // Its elements lie side by side in the part `data`.
    bool isOfInstances = false;
    std::string data{};
};

struct SamplerEntry {
    int texture = 0;
    Sampler settings{};
};

// Something that is legal, but is often a mistake. `cause` is a fixed name for scripts to test.
struct Note {
    std::string cause{}, text{};

    bool operator==(const Note&) const = default;
};

struct DrawEntry {
    std::string call{}, label{};
    std::string unsupported{};  // If this is not empty, it says why nothing else is filled in.
    std::vector<Note> notes{};
    DrawCall state{};  // Its mesh and its shader are null.

    std::optional<ClearValues> clear{};  // A clear has nothing of what follows.
    int program = 0;
    PrimitiveTopology topology = PrimitiveTopology::Triangles;
    std::string indices{};  // a part of 32-bit numbers
    std::vector<AttributeEntry> attributes{};
    std::map<std::string, std::vector<double>> uniforms{};
    std::map<std::string, SamplerEntry> samplers{};
};

struct BlitEntry {
    ImageEntry from{};
    PixelRect source{}, destination{};
    Filter filter = Filter::Nearest;
    bool copiesDepth = false, copiesStencil = false;
};

// A pass makes draws, or a blit into its one target, or fills the mip levels that are its targets.
struct PassEntry {
    std::string label{}, unsupported{};
    std::vector<TargetEntry> colors{};
    std::optional<TargetEntry> depth{};
    std::vector<DrawEntry> draws{};
    std::optional<BlitEntry> blit{};
    bool fillsMipLevels = false;
};

struct Manifest {
    int version = formatVersion;
    std::string renderer{}, glVersion{};
    // Where the samples of a multisampled image lie, from a pixel's bottom left corner.
    std::vector<glm::dvec2> samplePositions{};
    std::vector<TextureEntry> textures{};
    std::vector<ProgramEntry> programs{};
    std::vector<PassEntry> passes{};
    ImageEntry image{};    // what the program showed or read
    std::string pixels{};  // the part that has the driver's image, with 8 bits in each channel
    std::vector<Note> notes{};
    std::vector<std::string> unsupported{};  // whatever belongs to no pass
};

std::string jsonOf(Manifest manifest);

// Throws Error if the text is not a manifest, or is one of a later version. It checks each value's
// type, but not what the numbers refer to.
Manifest manifestOf(std::string_view json);

}  // namespace raster::manifest
