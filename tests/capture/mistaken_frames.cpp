// Frames that each make one of the classic mistakes, so that the square does not show.
#include "tests/capture/subject.h"

namespace subject {
namespace {

void drawRedAfter(void (*mistake)()) {
    useProgram(plainRed);
    bindSquare();
    mistake();
    glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
}

void incompleteTexture(const Arguments& /*none*/) {
    bindNewTexture(0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 "four grey texels");
    useProgram(showsTexture);
    drawSquare();
}

void wrongUnit(const Arguments& /*none*/) {
    glActiveTexture(GL_TEXTURE1);
    bindNewTexture(0xffffffff);
    useProgram(showsTexture);
    drawSquare();
}

void misspeltUniform(const Arguments& /*none*/) {
    const GLuint program =
        useProgram("uniform vec3 tint; out vec4 color; void main() { color = vec4(tint, 1); }");
    glUniform3f(glGetUniformLocation(program, "tnit"), 1, 1, 1);
    drawSquare();
}

void attributeOff(const Arguments& /*none*/) {
    useProgram("in vec4 tint; out vec4 color; void main() { color = tint; }",
               "layout(location = 0) in vec2 corner; layout(location = 1) in vec4 given;"
               "out vec2 uv; out vec4 tint;"
               "void main() { tint = given; gl_Position = vec4(corner, 0, 1); }");
    drawSquare();
}

// The depths are those of an earlier frame, which drew the same square.
void unclearedDepth(const Arguments& /*none*/) {
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    drawRedAfter([] {});
    GLuint pixel = 0;
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    drawRedAfter([] { glClear(GL_COLOR_BUFFER_BIT); });
}

void culled(const Arguments& /*none*/) {
    glEnable(GL_CULL_FACE);
    drawRedAfter([] { glFrontFace(GL_CW); });
}

void masked(const Arguments& /*none*/) {
    drawRedAfter([] { glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE); });
}

void scissored(const Arguments& /*none*/) {
    drawRedAfter([] { glEnable(GL_SCISSOR_TEST); });  // With no window, its box starts empty.
}

void ignoredError(const Arguments& /*none*/) {
    useProgram(plainRed);
    bindSquare();
    glDrawElements(GL_TRIANGLES, 3, GL_FLOAT, nullptr);
}

void shortBuffer(const Arguments& /*none*/) {
    drawRedAfter([] { glBufferData(GL_ARRAY_BUFFER, 8, "two zeros", GL_STATIC_DRAW); });
}

// The second instance lies behind the first.
void noDepthTest(const Arguments& /*none*/) {
    useProgram(plainRed,
               "layout(location = 0) in vec2 corner; out vec2 uv;"
               "void main() { gl_Position = vec4(corner, 0.5 * float(gl_InstanceID), 1); }");
    bindSquare();
    glDrawArraysInstanced(GL_TRIANGLE_FAN, 0, 4, 2);
}

void hiddenSkybox(const Arguments& /*none*/) {
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    drawRedAfter([] { glViewport(0, 0, 8, 8); });
    glViewport(0, 0, side, side);
    drawRedAfter([] { glDepthRange(1, 1); });
}

void oldViewport(const Arguments& /*none*/) {
    bindNewTarget(GL_RGBA8, 2 * side, 2 * side);
    drawRedAfter([] { glViewport(0, 0, side, side); });
}

void syntaxError(const Arguments& /*none*/) {
    useProgram("out vec4 color; void main() { color = vec4(1) }");
    drawSquare();
}

}  // namespace

Frames mistakenFrames() {
    return {{"incomplete_texture", incompleteTexture},
            {"wrong_unit", wrongUnit},
            {"misspelt_uniform", misspeltUniform},
            {"attribute_off", attributeOff},
            {"uncleared_depth", unclearedDepth},
            {"culled", culled},
            {"masked", masked},
            {"scissored", scissored},
            {"ignored_error", ignoredError},
            {"short_buffer", shortBuffer},
            {"no_depth_test", noDepthTest},
            {"hidden_skybox", hiddenSkybox},
            {"old_viewport", oldViewport},
            {"syntax_error", syntaxError}};
}

}  // namespace subject
