// Prints the middle pixel and the errors that OpenGL reports, so that a test can see whether being
// captured has changed them.
#include "tests/capture/subject.h"

#include <array>
#include <cstdio>

namespace subject {

EGLContext openContext(EGLContext sharesWith) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, sharesWith, nullptr);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    return context;
}

GLuint bindNewTarget(GLenum format, int width, int height, const char* label) {
    GLuint framebuffer = 0, colors = 0, depths = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &colors);
    glTextureStorage2D(colors, 1, format, width, height);
    glObjectLabel(GL_TEXTURE, colors, -1, label);
    glCreateRenderbuffers(1, &depths);
    glNamedRenderbufferStorage(depths, GL_DEPTH24_STENCIL8, width, height);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colors, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depths);
    glViewport(0, 0, width, height);
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return colors;
}

GLuint useProgram(const std::string& fragment, const std::string& vertex) {
    const std::string plainVertex =
        "layout(location = 0) in vec2 corner; out vec2 uv;"
        "void main() { uv = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0, 1); }";
    const GLuint program = glCreateProgram();
    for (const auto& [stage, body] :
         {std::pair(GL_VERTEX_SHADER, vertex.empty() ? plainVertex : vertex),
          {GL_FRAGMENT_SHADER, "in vec2 uv;\n" + fragment}}) {
        const std::string text = "#version 330 core\n" + body;
        const char* start = text.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &start, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

GLuint bindNewTexture(GLuint rgba) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, &rgba);
    return texture;
}

void bindSquare() {
    constexpr std::array<float, 8> corners{-1, -1, 1, -1, 1, 1, -1, 1};
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STATIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
}

void drawSquare() {
    bindSquare();
    glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
}

}  // namespace subject

int main(int argc, char** argv) {
    using namespace subject;
    const Arguments arguments(argv + 1, argv + argc);
    Frames frames = correctFrames();
    frames.merge(mistakenFrames());
    if (arguments.empty() || !frames.contains(arguments[0]) || openContext() == EGL_NO_CONTEXT ||
        epoxy_gl_version() < 45) {
        std::puts("this needs the name of a frame, and OpenGL 4.5 on EGL with no display");
        return 1;
    }
    bindNewTarget();
    frames[arguments[0]](arguments);

    std::array<GLubyte, 4> pixel{};
    glReadPixels(side / 2, side / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    std::printf("pixel %d %d %d %d, errors", pixel[0], pixel[1], pixel[2], pixel[3]);
    for (GLenum error = 0; (error = glGetError()) != GL_NO_ERROR;) {
        std::printf(" %#x", error);
    }
    std::puts(".");
    return 0;
}
