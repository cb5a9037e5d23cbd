// Reads a Shadertoy's JSON, as the site exports it or as its API gives it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "raster/glsl/front/public_types.h"
#include "raster/texture.h"

namespace raster::shadertoy {

struct Channel {
    // `Drawn` is the output of another tab. A video or a webcam counts as an image.
    enum class Source { Image, Cube, Volume, Sound, Keyboard, Drawn };

    Source source = Source::Image;
    std::string file{};  // its address on the site
    std::string tab{};   // if it is drawn, the name of the tab that draws it
    Sampler sampler{};   // This has no texture.
    bool isFlipped = true, isSrgb = false;

    TextureKind kind() const;
};

struct Tab {
    std::string name;  // "Buffer A" to "Buffer D", "Cube A" or "Image"
    ShadertoyPass pass;
    std::string code;
    std::array<std::optional<Channel>, 4> channels{};
};

struct Toy {
    std::string common;     // the Common tab, which goes before each of the others
    std::vector<Tab> tabs;  // in the order in which they are drawn, so the image comes last
};

// Throws an Error that starts with the name.
Toy toyOf(const std::string& name, std::string_view bytes);

}  // namespace raster::shadertoy
