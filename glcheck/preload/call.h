// One call that the program has made to OpenGL, and the functions that handle each kind of call.
//
// On x86-64 and AArch64, integers and pointers are passed in one sequence of registers and stack
// slots, and floats in another. A function that takes 16 words and 8 doubles can therefore stand in
// for any OpenGL function, and hand its arguments on unchanged. It merely also copies some words
// that nobody has set. This spares us a generated wrapper for each function.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace glcheck::preload {

using Word = std::uintptr_t;

struct Call {
    std::string_view name;
    void* function;  // the driver's
    std::array<Word, 16> words;
    std::array<double, 8> floats;

    // Makes the call to the driver, and returns its result.
    Word forward() const;

    bool nameHas(std::string_view part) const { return name.find(part) != std::string_view::npos; }

    // Floats are counted apart from all other arguments.
    int intAt(int index) const { return static_cast<int>(words[index]); }
    unsigned unsignedAt(int index) const { return static_cast<unsigned>(words[index]); }
    float firstFloat() const { return std::bit_cast<std::array<float, 2>>(floats[0])[0]; }
    template <class Value>
    Value* pointerAt(int index) const {
        return std::bit_cast<Value*>(words[index]);
    }
};

using Handler = Word(const Call&);

// handlers.cpp defines these, and hooked_functions.h says which functions each is for.
Handler onCreateContext, onMakeCurrent, onSwap, onReadPixels, onGetError, onGetInteger;
Handler onLink, onFindUniform, onBindOutput, onDebugGroup;
Handler onDraw, onOtherDraw, onEnd, onCompute, onClear, onBlit, onGenerateMipmap;
Handler onBoundTextureChanged, onNamedTextureChanged, onCopyImage, onRenderbufferChanged, onDelete;

}  // namespace glcheck::preload
