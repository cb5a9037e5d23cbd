// Short ways to ask the driver for its state.
#pragma once

#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <string>

namespace glcheck::preload {

// This is thrown for a draw that Litness cannot make. The text goes on from "The draw".
struct Unsupported {
    std::string reason;
};

inline void refuseIf(bool holds, const std::string& reason) {
    if (holds) {
        throw Unsupported{reason};
    }
}

// Calls a glGet function with these first arguments. If the driver does not know the question, the
// result is 0, and the error is discarded later.
template <class Value = GLint, int Count = 1, class Get, class... Arguments>
auto ask(Get get, Arguments... arguments) {
    std::array<Value, 16> values{};
    get(arguments..., values.data());
    if constexpr (Count == 1) {
        return values[0];
    } else {
        std::array<Value, Count> wanted;
        std::copy_n(values.begin(), Count, wanted.begin());
        return wanted;
    }
}

inline GLint integerOf(GLenum name) {
    return ask(glGetIntegerv, name);
}
inline float floatOf(GLenum name) {
    return ask<float>(glGetFloatv, name);
}
inline bool isOn(GLenum capability) {
    return glIsEnabled(capability) != GL_FALSE;
}

// A version is written as 33 for OpenGL 3.3.
inline bool hasFeature(int version, const char* extension) {
    return epoxy_gl_version() >= version || epoxy_has_gl_extension(extension);
}

// Returns the place of an OpenGL constant in a list that is in the order of one of our enums.
template <class Enum>
Enum enumOf(GLint value, std::initializer_list<GLint> list, const char* what) {
    const auto* found = std::ranges::find(list, value);
    refuseIf(found == list.end(), std::string("uses ") + what + " that OpenGL 3.3 lacks");
    return static_cast<Enum>(found - list.begin());
}

// Returns the label that the program has given an object, or else a name such as "texture 3".
inline std::string labelOf(GLenum type, GLuint name, const char* noun) {
    std::array<char, 256> label{};
    if (hasFeature(43, "GL_KHR_debug")) {
        glGetObjectLabel(type, name, label.size(), nullptr, label.data());
    }
    return label[0] != '\0' ? label.data() : noun + (" " + std::to_string(name));
}

// Binds an object for as long as it lives, and then puts the program's own back.
class TemporaryBinding {
public:
    using Bind = void (*)(GLenum, GLuint);

    TemporaryBinding(Bind bind, GLenum target, GLenum binding, GLuint name)
        : bind_(bind), target_(target), before_(integerOf(binding)) {
        bind(target, name);
    }
    TemporaryBinding(const TemporaryBinding&) = delete;
    TemporaryBinding& operator=(const TemporaryBinding&) = delete;
    ~TemporaryBinding() { bind_(target_, before_); }

private:
    Bind bind_;
    GLenum target_;
    GLuint before_;
};

inline TemporaryBinding activeUnit(int unit) {
    return {[](GLenum /*none*/, GLuint each) { glActiveTexture(each); }, GL_NONE, GL_ACTIVE_TEXTURE,
            static_cast<GLuint>(GL_TEXTURE0 + unit)};
}

inline TemporaryBinding switched(GLenum capability, bool on) {
    return {[](GLenum each, GLuint value) { value != 0 ? glEnable(each) : glDisable(each); },
            capability, capability, on ? 1U : 0U};
}

inline std::size_t sizeOfBuffer(GLuint buffer) {
    const TemporaryBinding binding(glBindBuffer, GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING,
                                   buffer);
    return ask(glGetBufferParameteriv, GL_COPY_READ_BUFFER, GL_BUFFER_SIZE);
}

// Returns bytes of a buffer object. Those beyond its end are zeros.
inline std::string bytesOfBuffer(GLuint buffer, std::size_t offset, std::size_t count) {
    const TemporaryBinding binding(glBindBuffer, GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING,
                                   buffer);
    const std::size_t size = sizeOfBuffer(buffer);
    constexpr std::size_t mostBytes = 2'000'000'000;
    refuseIf(count > mostBytes, "reads more than 2 GB of one buffer");
    std::string bytes(count, '\0');
    if (offset < size) {
        glGetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(offset),
                           static_cast<GLsizeiptr>(std::min(count, size - offset)), bytes.data());
    }
    return bytes;
}

}  // namespace glcheck::preload
