// Text on an SDL surface, in the fixed-width font that is built into Dear ImGui.
#pragma once

#include <SDL_surface.h>

#include <memory>
#include <string_view>

struct ImFontAtlas;

namespace litness {

class Font {
public:
    static constexpr int advance = 7, lineHeight = 15;  // pixels

    Font();
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    ~Font();

    void draw(std::string_view text, SDL_Surface& target, int left, int top) const;

private:
    std::unique_ptr<ImFontAtlas> atlas_;
    SDL_Surface* glyphs_;  // shares the atlas's pixels
};

}  // namespace litness
