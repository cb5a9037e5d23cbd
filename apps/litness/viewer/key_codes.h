// Shadertoy's keyboard texture is indexed by JavaScript's key codes, so SDL's must be converted.
#pragma once

#include <SDL_keycode.h>

#include <map>
#include <optional>

namespace litness {

inline std::optional<int> javaScriptCodeOf(SDL_Keycode key) {
    if (key >= SDLK_a && key <= SDLK_z) {
        return 'A' + (key - SDLK_a);
    }
    if ((key >= SDLK_0 && key <= SDLK_9) || key == SDLK_SPACE || key == SDLK_RETURN ||
        key == SDLK_BACKSPACE) {
        return key;
    }
    const std::map<SDL_Keycode, int> others{
        {SDLK_LSHIFT, 16},   {SDLK_RSHIFT, 16}, {SDLK_LALT, 18}, {SDLK_PAGEUP, 33},
        {SDLK_PAGEDOWN, 34}, {SDLK_END, 35},    {SDLK_HOME, 36}, {SDLK_LEFT, 37},
        {SDLK_UP, 38},       {SDLK_RIGHT, 39},  {SDLK_DOWN, 40}, {SDLK_DELETE, 46}};
    return others.contains(key) ? std::optional(others.at(key)) : std::nullopt;
}

}  // namespace litness
