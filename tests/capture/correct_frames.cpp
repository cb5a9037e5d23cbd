// Frames that use OpenGL correctly, each in a way that the recorder must handle specially. Most
// leave the middle pixel orange, (255, 128, 0).
#include <array>
#include <cstring>
#include <numeric>

#include "tests/capture/subject.h"

namespace subject {
namespace {

constexpr GLuint orange = 0xff8000ff, green = 0x00ff00ff;
constexpr const char* plainOrange =
    "out vec4 color; void main() { color = vec4(1, 128.0 / 255.0, 0, 1); }";
constexpr const char* showsAttribute =
    "in vec4 tint; out vec4 color; void main() { color = tint; }";
constexpr const char* passesAttribute =
    "layout(location = 0) in vec2 corner; layout(location = 1) in vec4 given;"
    "out vec2 uv; out vec4 tint; void main() { tint = given; gl_Position = vec4(corner, 0, 1); }";

GLuint boundFramebuffer() {
    GLint name = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &name);
    return name;
}

void showTexture(GLuint framebuffer, GLuint texture) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindTexture(GL_TEXTURE_2D, texture);
    useProgram(showsTexture);
    drawSquare();
}

void clientArrays(const Arguments& /*none*/) {
    constexpr std::array<GLshort, 10> corners{9, 9, -1, -1, 1, -1, 1, 1, -1, 1};
    constexpr std::array<GLubyte, 4> indices{1, 2, 3, 4};
    const std::vector<GLuint> blueFirst(5, 0xffff8000);
    useProgram(showsAttribute, passesAttribute);
    glVertexAttribPointer(0, 2, GL_SHORT, GL_FALSE, 0, corners.data());
    glVertexAttribPointer(1, GL_BGRA, GL_UNSIGNED_BYTE, GL_TRUE, 0, blueFirst.data());
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glDrawElements(GL_QUADS, 4, GL_UNSIGNED_BYTE, indices.data());
}

// The buffer changes between two draws, and no call says so.
void mappedBuffer(const Arguments& /*none*/) {
    constexpr GLbitfield flags = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, 16, nullptr, flags);
    void* memory = glMapNamedBufferRange(buffer, 0, 16, flags);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    useProgram("uniform Block { vec4 tint; }; out vec4 color; void main() { color = tint; }");
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (const auto& tint : {std::array<float, 4>{1, 0, 0, 1}, {0, 128 / 255.0f, 0, 0}}) {
        std::memcpy(memory, tint.data(), sizeof tint);
        drawSquare();
        glFinish();
    }
}

void oldTextures(const Arguments& /*none*/) {
    constexpr std::array<GLubyte, 8> redBlock{0x00, 0xf8, 0x00, 0xf8};
    constexpr GLubyte grey = 128;
    bindNewTexture(0);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 4, 4, 0,
                           redBlock.size(), redBlock.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glActiveTexture(GL_TEXTURE1);
    bindNewTexture(0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 1, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, &grey);
    const GLuint program = useProgram(
        "uniform sampler2D red, grey; out vec4 color;"
        "void main() { color = texture(red, uv) + vec4(0, texture(grey, uv).b, 0, 0); }");
    glUniform1i(glGetUniformLocation(program, "grey"), 1);
    drawSquare();
}

void changedTexture(const Arguments& /*none*/) {
    const GLuint texture = bindNewTexture(green);
    useProgram(showsTexture);
    drawSquare();
    glTextureSubImage2D(texture, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, &orange);
    drawSquare();
}

void bufferTexture(const Arguments& /*none*/) {
    GLuint buffer = 0, texture = 0;
    glCreateBuffers(1, &buffer);
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &texture);
    glNamedBufferData(buffer, 80'000, nullptr, GL_DYNAMIC_DRAW);
    glTextureBuffer(texture, GL_RG16UI, buffer);
    glBindTextureUnit(0, texture);
    useProgram(
        "uniform usamplerBuffer table; out vec4 color;"
        "void main() { color = vec4(vec2(texelFetch(table, 19999).rg) / 255.0, 0, 1); }");
    for (const auto& texel : {std::array<GLushort, 2>{0, 255}, {255, 128}}) {
        glNamedBufferSubData(buffer, 79'996, sizeof texel, texel.data());
        drawSquare();
    }
}

// The stencil and the depth test keep a second draw from covering a slanted triangle.
void multisampled(const Arguments& /*none*/) {
    const GLuint image = boundFramebuffer();
    bindNewTarget();
    for (const auto& [point, format] : {std::pair(GL_COLOR_ATTACHMENT0, GL_RGBA8),
                                        {GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8}}) {
        GLuint samples = 0;
        glCreateRenderbuffers(1, &samples);
        glNamedRenderbufferStorageMultisample(samples, 4, format, side, side);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, samples);
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_INCR, GL_INCR);
    useProgram(plainOrange,
               "layout(location = 0) in vec2 corner; out vec2 uv;"
               "void main() { gl_Position = vec4(mat2(0.6, 0.2, -0.2, 0.6) * corner, 0.3, 1); }");
    drawSquare();
    useProgram(plainRed);
    glStencilFunc(GL_EQUAL, 0, 255);
    drawSquare();
    glBlitNamedFramebuffer(boundFramebuffer(), image, 0, 0, side, side, 0, 0, side, side,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, image);
}

void srgbSwitch(const Arguments& /*none*/) {
    bindNewTarget(GL_SRGB8_ALPHA8);
    useProgram(plainOrange);
    glEnable(GL_FRAMEBUFFER_SRGB);
    drawSquare();
    glDisable(GL_FRAMEBUFFER_SRGB);
    glViewport(8, 8, 16, 16);
    drawSquare();
}

// The first shader writes a vec3, which leaves the texture's alpha undefined.
void twoPasses(const Arguments& /*none*/) {
    const GLuint image = boundFramebuffer(),
                 scene = bindNewTarget(GL_RGBA16F, side, side, "the scene");
    const GLuint program =
        useProgram("uniform vec3 tint;\nout vec3 color;\nvoid main() { color = tint; }");
    glObjectLabel(GL_PROGRAM, program, -1, "flat colour");
    glUniform3f(glGetUniformLocation(program, "tint"), 1, 128 / 255.0f, 0);
    drawSquare();
    glBindFramebuffer(GL_FRAMEBUFFER, image);
    glBindTexture(GL_TEXTURE_2D, scene);
    useProgram(
        "uniform sampler2D image; out vec4 color;"
        "void main() { color = vec4(texture(image, uv).rgb, 1); }");
    drawSquare();
}

void unsizedTarget(const Arguments& /*none*/) {
    const GLuint image = boundFramebuffer();
    bindNewTarget();
    const GLuint texture = bindNewTexture(0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG, side, side, 0, GL_RG, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    useProgram(plainOrange);
    drawSquare();
    showTexture(image, texture);
}

void sharedContexts(const Arguments& /*none*/) {
    const GLuint texture = bindNewTarget();
    useProgram(plainOrange);
    drawSquare();
    glFinish();
    openContext(eglGetCurrentContext());
    bindNewTarget();
    showTexture(boundFramebuffer(), texture);
}

// Both contexts have a program and a texture of the same names.
void separateContexts(const Arguments& /*none*/) {
    EGLContext first = eglGetCurrentContext();
    useProgram(showsTexture);
    bindNewTexture(orange);
    openContext();
    bindNewTarget();
    useProgram(
        "uniform sampler2D image; out vec4 color; void main() { color = texture(image, uv).gggg; "
        "}");
    bindNewTexture(green);
    drawSquare();
    eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, first);
    drawSquare();
}

void alphaTestInTexture(const Arguments& /*none*/) {
    const GLuint image = boundFramebuffer(), texture = bindNewTarget();
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.5);
    useProgram(plainOrange);
    drawSquare();
    glDisable(GL_ALPHA_TEST);
    showTexture(image, texture);
}

void computedTexture(const Arguments& /*none*/) {
    const char* text =
        "#version 430\nlayout(local_size_x = 1) in; layout(rgba8) writeonly uniform image2D image;"
        "void main() { imageStore(image, ivec2(0), vec4(1, 128.0 / 255.0, 0, 1)); }";
    const GLuint texture = bindNewTexture(green);
    showTexture(boundFramebuffer(), texture);
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text));
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    showTexture(boundFramebuffer(), texture);
}

void fixedFunction(const Arguments& /*none*/) {
    glColor3ub(255, 128, 0);
    glRecti(-1, -1, 1, 1);
}

// Draws frames whose red channel is their number. The last is the seventh.
void countedFrames(const Arguments& /*none*/) {
    const GLuint program = useProgram(
        "uniform float red; out vec4 color; void main() { color = vec4(red, 0, 0, 1); }");
    for (int frame = 1; frame <= 7; ++frame) {
        glUniform1f(glGetUniformLocation(program, "red"), static_cast<float>(frame) / 255);
        drawSquare();
        GLuint pixel = 0;
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    }
}

// The arguments are the number of draws, of textures, and of texels along a texture's side.
void manyDraws(const Arguments& arguments) {
    const int draws = std::stoi(arguments.at(1)), size = std::stoi(arguments.at(3));
    std::vector<GLuint> textures(std::stoi(arguments.at(2))),
        texels(static_cast<std::size_t>(size) * size);
    for (GLuint& texture : textures) {
        texture = bindNewTexture(0);
        std::iota(texels.begin(), texels.end(), texture * 0x9e3779b1);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texels.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    }
    bindNewTarget(GL_RGBA8, 1920, 1080);
    useProgram(showsTexture);
    bindSquare();
    for (int draw = 0; draw < draws; ++draw) {
        glBindTexture(GL_TEXTURE_2D, textures[draw % textures.size()]);
        glViewport(draw % 60 * 32, draw / 60 % 33 * 32, 32, 32);
        glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
    }
}

}  // namespace

Frames correctFrames() {
    return {{"client_arrays", clientArrays},
            {"mapped_buffer", mappedBuffer},
            {"old_textures", oldTextures},
            {"changed_texture", changedTexture},
            {"buffer_texture", bufferTexture},
            {"multisampled", multisampled},
            {"srgb_switch", srgbSwitch},
            {"two_passes", twoPasses},
            {"unsized_target", unsizedTarget},
            {"shared_contexts", sharedContexts},
            {"separate_contexts", separateContexts},
            {"alpha_test", alphaTestInTexture},
            {"compute", computedTexture},
            {"fixed_function", fixedFunction},
            {"counted", countedFrames},
            {"many_draws", manyDraws}};
}

}  // namespace subject
