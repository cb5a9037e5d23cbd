#include "apps/litness/viewer/font.h"

#include <imgui.h>

#include <cmath>

namespace litness {

Font::Font() : atlas_(std::make_unique<ImFontAtlas>()) {
    atlas_->AddFontDefault();
    unsigned char* pixels = nullptr;
    int width = 0, height = 0;
    atlas_->GetTexDataAsRGBA32(&pixels, &width, &height);
    glyphs_ = SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, 4 * width,
                                                 SDL_PIXELFORMAT_RGBA32);
}

Font::~Font() {
    SDL_FreeSurface(glyphs_);
}

void Font::draw(std::string_view text, SDL_Surface& target, int left, int top) const {
    const auto whole = [](float pixels) { return static_cast<int>(std::lround(pixels)); };
    for (const char letter : text) {
        const ImFontGlyph& glyph = *atlas_->Fonts[0]->FindGlyph(static_cast<unsigned char>(letter));
        const SDL_Rect from{whole(glyph.U0 * static_cast<float>(glyphs_->w)),
                            whole(glyph.V0 * static_cast<float>(glyphs_->h)),
                            whole(glyph.X1 - glyph.X0), whole(glyph.Y1 - glyph.Y0)};
        SDL_Rect to{left + whole(glyph.X0), top + whole(glyph.Y0), 0, 0};
        SDL_BlitSurface(glyphs_, &from, &target, &to);
        left += advance;
    }
}

}  // namespace litness
