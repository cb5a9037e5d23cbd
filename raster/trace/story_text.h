// Turns a pixel's story into text, in the order of the pipeline's stages. The terminal, the viewer
// and the diff's report all use it.
#pragma once

#include <string>
#include <vector>

#include "raster/trace/diagnosis.h"

namespace raster::trace {

struct Row {
    std::string label, text;
};

struct Section {
    std::string title;
    std::vector<Row> rows{};
};

enum class Detail { Short, Complete };

// Returns a line such as "object 0, triangle 12: visible, at depth 0.5".
std::string headlineOf(const FrameInspector& inspector, const FragmentStory& fragment);

std::vector<Section> sectionsOf(const FrameInspector& inspector, const PixelStory& story,
                                const FragmentStory& fragment, Detail detail);

// Returns the whole story, with its diagnosis. The short form gives details only for the last few
// fragments that show, or for the one that came closest to showing.
std::string textOf(const FrameInspector& inspector, const PixelStory& story, Detail detail);
std::string textOf(const FrameInspector& inspector, const PixelStory& story, Detail detail,
                   std::span<const Finding> diagnosis);

// Returns only the diagnosis and some sections. Each name is one of `sectionNames`. The first lists
// the fragments, and the others are about the one that shows.
inline constexpr std::array sectionNames{"fragments",     "vertices", "face",   "coverage",
                                         "interpolation", "lights",   "shader", "output"};
std::string textOf(const FrameInspector& inspector, const PixelStory& story, Detail detail,
                   std::span<const Finding> diagnosis, std::span<const std::string> sectionNames);

std::string textOf(Rgba8 color);

// Returns whether the draw is of a shader that fills the screen by itself, as a Shadertoy does.
bool fillsScreen(const DrawCall& draw);

}  // namespace raster::trace
