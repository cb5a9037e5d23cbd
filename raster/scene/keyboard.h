// The keyboard as Shadertoy gives it to a shader: a texture of 256 by 3 texels, with a column for
// each of JavaScript's key codes.
#pragma once

#include <bitset>
#include <memory>

#include "raster/texture.h"

namespace raster {

using KeySet = std::bitset<256>;

struct Keyboard {
    // These are the texture's rows: the keys that are down, those that went down in this frame, and
    // those that have gone down an odd number of times.
    KeySet held, pressed, toggled;

    void press(int code) {
        held.set(code);
        pressed.set(code);
        toggled.flip(code);
    }
    std::shared_ptr<const Texture> texture() const;
};

}  // namespace raster
