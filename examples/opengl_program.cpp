// An ordinary OpenGL program, which knows nothing of Litness. It draws a chequered pyramid into a
// texture, and then shows that texture with darkened corners. Lesson 13 captures its frames.
//
// An argument makes it forget one thing, as beginners often do: `mipmaps`, `attribute` or `matrix`.

#include <epoxy/gl.h>

#include <SDL.h>

#include <array>
#include <cstdio>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <string_view>

namespace {

constexpr int side = 360;

constexpr const char* pyramidVertex = R"(#version 330 core
layout(location = 0) in vec3 position;
uniform mat4 modelToClip;
out vec3 modelPosition;
void main() {
    modelPosition = position;
    gl_Position = modelToClip * vec4(position, 1);
})";

constexpr const char* pyramidFragment = R"(#version 330 core
in vec3 modelPosition;
uniform sampler2D chequers;
out vec4 color;
void main() {
    vec3 normal = normalize(cross(dFdx(modelPosition), dFdy(modelPosition)));
    float light = max(dot(normal, normalize(vec3(1, 3, 2))), 0.2);
    color = vec4(texture(chequers, 2.0 * modelPosition.xz).rgb * light, 1);
})";

// This makes one triangle that covers the window, so it needs no vertex buffer.
constexpr const char* screenVertex = R"(#version 330 core
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);
})";

constexpr const char* screenFragment = R"(#version 330 core
in vec2 uv;
uniform sampler2D scene;
out vec4 color;
void main() {
    float shade = 1.0 - smoothstep(0.4, 0.8, distance(uv, vec2(0.5)));
    color = vec4(texture(scene, uv).rgb * shade, 1);
})";

GLuint programOf(const char* vertex, const char* fragment) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, text] :
         {std::pair(GL_VERTEX_SHADER, vertex), {GL_FRAGMENT_SHADER, fragment}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    return program;
}

GLuint textureOf(int size, const void* texels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

void bindPyramid(bool enablesAttribute) {
    const glm::vec3 top(0, 1.2, 0), a(-1, 0, 1), b(1, 0, 1), c(1, 0, -1), d(-1, 0, -1);
    const std::array corners{a, b, top, b, c, top, c, d, top, d, a, top};
    GLuint vertexArray = 0, buffer = 0;
    glGenVertexArrays(1, &vertexArray);
    glBindVertexArray(vertexArray);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    if (enablesAttribute) {
        glEnableVertexAttribArray(0);
    }
}

void drawUntilClosed(SDL_Window* window, std::string_view forgotten) {
    const GLuint pyramid = programOf(pyramidVertex, pyramidFragment),
                 screen = programOf(screenVertex, screenFragment);
    bindPyramid(forgotten != "attribute");

    constexpr std::array<GLuint, 4> texels{0xff40a0ff, 0xffe0f0ff, 0xffe0f0ff, 0xff40a0ff};
    const GLuint chequers = textureOf(2, texels.data());
    if (forgotten != "mipmaps") {
        glGenerateMipmap(GL_TEXTURE_2D);
    }

    const GLuint scene = textureOf(side, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, scene, 0);

    glEnable(GL_CULL_FACE);
    glViewport(0, 0, side, side);
    glClearColor(0.25, 0.35, 0.5, 1);
    for (int frame = 0; !SDL_QuitRequested(); ++frame) {
        const glm::mat4 modelToClip =
            glm::perspective(0.7f, 1.0f, 1.0f, 10.0f) *
            glm::lookAt(glm::vec3(0, 2.2, 4), glm::vec3(0, 0.3, 0), glm::vec3(0, 1, 0)) *
            glm::rotate(glm::mat4(1), 0.5f + 0.01f * static_cast<float>(frame), glm::vec3(0, 1, 0));
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glClear(GL_COLOR_BUFFER_BIT);
        glUseProgram(pyramid);
        if (forgotten != "matrix") {
            glUniformMatrix4fv(glGetUniformLocation(pyramid, "modelToClip"), 1, GL_FALSE,
                               glm::value_ptr(modelToClip));
        }
        glBindTexture(GL_TEXTURE_2D, chequers);
        glDrawArrays(GL_TRIANGLES, 0, 12);

        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glUseProgram(screen);
        glBindTexture(GL_TEXTURE_2D, scene);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        SDL_GL_SwapWindow(window);
        SDL_Delay(10);
    }
}

}  // namespace

int main(int argc, char** argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window* window = SDL_CreateWindow("A pyramid", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, side, side, SDL_WINDOW_OPENGL);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
        std::fprintf(stderr, "cannot open a window with OpenGL 3.3: %s\n", SDL_GetError());
        return 1;
    }
    drawUntilClosed(window, argc > 1 ? argv[1] : "");
    SDL_Quit();
    return 0;
}
