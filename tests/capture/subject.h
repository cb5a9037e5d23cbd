// The subject is the OpenGL program whose frames these tests capture. It needs no display: it draws
// into a framebuffer through EGL, and reads the pixels. Its first argument names what it draws.
#pragma once

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <map>
#include <string>
#include <vector>

namespace subject {

inline constexpr int side = 32;

using Arguments = std::vector<std::string>;
using Frames = std::map<std::string, void (*)(const Arguments&)>;

// A frame starts with a compatibility context, and with a framebuffer that is cleared to blue.
Frames correctFrames();
Frames mistakenFrames();

// Makes a new context, and makes it current.
EGLContext openContext(EGLContext sharesWith = EGL_NO_CONTEXT);

// Makes and binds a framebuffer with depths and stencil values, and returns its colour texture.
GLuint bindNewTarget(GLenum format = GL_RGBA8, int width = side, int height = side,
                     const char* label = "");

// Links a program and uses it. Both texts follow "#version 330 core", and the fragment shader has
// the input `uv`.
GLuint useProgram(const std::string& fragment, const std::string& vertex = "");

// Makes a texture of one texel, with no mip levels, on the active unit.
GLuint bindNewTexture(GLuint rgba);

// Binds a square that fills the view, as attribute 0. drawSquare() also draws it.
void bindSquare();
void drawSquare();

inline constexpr const char *plainRed = "out vec4 color; void main() { color = vec4(1, 0, 0, 1); }",
                            *showsTexture =
                                "uniform sampler2D image; out vec4 color;"
                                "void main() { color = texture(image, uv); }";

}  // namespace subject
