// Tables of the names that GLSL 1.10 to 1.50, WebGL and Shadertoy have, and that GLSL 3.30 core
// lacks or has renamed. dialect.cpp uses them.
#pragma once

#include <string_view>
#include <utility>

namespace raster::glsl {

using WordPair = std::pair<std::string_view, std::string_view>;

// Each old word is paired with its replacement.
inline constexpr WordPair renamedWords[] = {
    {"attribute", "in"},
    {"texture2D", "texture"},
    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"texture2DGradEXT", "textureGrad"},
    {"texture2DGradARB", "textureGrad"},
    {"texture2DProj", "textureProj"},
    {"texture2DProjLod", "textureProjLod"},
    {"texture2DProjLodEXT", "textureProjLod"},
    {"texture2DProjGradEXT", "textureProjGrad"},
    {"textureCube", "texture"},
    {"textureCubeLod", "textureLod"},
    {"textureCubeLodEXT", "textureLod"},
    {"textureCubeGradEXT", "textureGrad"},
    {"gl_FragDepthEXT", "gl_FragDepth"},
    {"texture1D", "texture"},
    {"texture1DLod", "textureLod"},
    {"texture1DProj", "textureProj"},
    {"texture1DProjLod", "textureProjLod"},
    {"texture3D", "texture"},
    {"texture3DLod", "textureLod"},
    {"texture3DProj", "textureProj"},
    {"texture3DProjLod", "textureProjLod"},
    {"texture2DRect", "texture"},
    {"texture2DRectProj", "textureProj"},
};

// These functions return their one number in a vec4, as luminance.
inline constexpr WordPair oldShadowFunctions[] = {
    {"shadow1D", "texture"},         {"shadow1DLod", "textureLod"},
    {"shadow1DProj", "textureProj"}, {"shadow1DProjLod", "textureProjLod"},
    {"shadow2D", "texture"},         {"shadow2DLod", "textureLod"},
    {"shadow2DProj", "textureProj"}, {"shadow2DProjLod", "textureProjLod"},
    {"shadow2DRect", "texture"},     {"shadow2DRectProj", "textureProj"},
};

// A shader may test these extensions' macros. The features that they announce are all in 3.30 core.
inline constexpr std::string_view coreExtensions[] = {
    "GL_ARB_explicit_attrib_location", "GL_ARB_fragment_coord_conventions",
    "GL_ARB_shader_bit_encoding",      "GL_ARB_shader_texture_lod",
    "GL_ARB_uniform_buffer_object",    "GL_EXT_frag_depth",
    "GL_EXT_shader_texture_lod",       "GL_OES_standard_derivatives"};

// These functions were added after GLSL 1.10, so an older shader may define its own of the same
// name.
inline constexpr std::string_view newerFunctions[] = {
    "acosh",         "asinh",       "atanh",       "cosh",         "determinant", "inverse",
    "isinf",         "isnan",       "modf",        "outerProduct", "round",       "roundEven",
    "sinh",          "tanh",        "texelFetch",  "texture",      "textureGrad", "textureLod",
    "textureOffset", "textureProj", "textureSize", "transpose",    "trunc"};

// These became keywords in GLSL 1.30 or later, so an older shader may use them as names.
inline constexpr std::string_view newerKeywords[] = {"layout", "noperspective", "uint",
                                                     "uvec2",  "uvec3",         "uvec4"};

// These words are reserved only in some versions. A shader that declares one is using it as a name.
inline constexpr std::string_view keywordsUsedAsNames[] = {
    "active",    "buffer", "coherent", "common",     "filter",   "flat",     "packed",
    "partition", "patch",  "precise",  "readonly",   "resource", "restrict", "row_major",
    "sample",    "shared", "smooth",   "subroutine", "superp",   "writeonly"};

// An old built-in, with the declaration that each stage gets if it uses the name. An @ stands for
// the name with reservedPrefix added. An entry must come before those that its declaration uses.
struct OldBuiltIn {
    std::string_view name, inVertexShader, inFragmentShader = inVertexShader;
};

inline constexpr OldBuiltIn oldBuiltIns[] = {
    {"ftransform", "#define @() (litness_gl_ModelViewProjectionMatrix * litness_gl_Vertex)", ""},
    {"gl_Vertex", "in vec4 @;", ""},
    {"gl_Normal", "in vec3 @;", ""},
    {"gl_Color", "in vec4 @;", "#define @ litness_gl_FrontColor"},
    {"gl_SecondaryColor", "", "#define @ litness_gl_FrontSecondaryColor"},
    {"gl_MultiTexCoord0", "in vec4 @;", ""},
    {"gl_FrontColor", "out vec4 @;", "in vec4 @;"},
    {"gl_FrontSecondaryColor", "out vec4 @;", "in vec4 @;"},
    // Two-sided colour is a setting of the old API and is off, so back colours go unused.
    {"gl_BackColor", "vec4 @;", ""},
    {"gl_BackSecondaryColor", "vec4 @;", ""},
    {"gl_ClipVertex", "vec4 @;", ""},  // User clip planes are off too.
    {"gl_TexCoord", "out vec4 @[8];", "in vec4 @[8];"},
    {"gl_FogFragCoord", "out float @;", "in float @;"},
    {"gl_FragColor", "", "out vec4 @;"},
    {"gl_FragData", "", "out vec4 @[8];"},
    {"gl_ModelViewProjectionMatrix", "uniform mat4 @;"},
    {"gl_ModelViewMatrix", "uniform mat4 @;"},
    {"gl_ProjectionMatrix", "uniform mat4 @;"},
    {"gl_NormalMatrix", "uniform mat3 @;"},
    {"gl_TextureMatrix", "const mat4 @[2] = mat4[](mat4(1), mat4(1));"},
    {"gl_DepthRange",
     "struct @Parameters { float near, far, diff; }; uniform @Parameters @ = @Parameters(0, 1, "
     "1);"},
    // Drivers return 0 from the noise functions, and GLSL 4.40 made that the rule.
    {"noise1", "#define @(x) 0.0"},
    {"noise2", "#define @(x) vec2(0)"},
    {"noise3", "#define @(x) vec3(0)"},
    {"noise4", "#define @(x) vec4(0)"},
};

inline constexpr WordPair shadertoyUniforms[] = {
    {"iResolution", "uniform vec3 iResolution;"},
    {"iTime", "uniform float iTime;"},
    {"iGlobalTime", "uniform float iGlobalTime;"},
    {"iTimeDelta", "uniform float iTimeDelta = 1.0 / 60.0;"},
    {"iFrameRate", "uniform float iFrameRate = 60.0;"},
    {"iFrame", "uniform int iFrame;"},
    {"iMouse", "uniform vec4 iMouse;"},
    {"iDate", "uniform vec4 iDate;"},
    {"iSampleRate", "uniform float iSampleRate = 44100.0;"},
    {"iChannelTime", "uniform float iChannelTime[4];"},
    {"iChannelResolution", "uniform vec3 iChannelResolution[4];"},
};

// Words that belong to a part of OpenGL that Litness does not run, each with what it gives away.
inline constexpr WordPair wordsOfOtherStages[] = {
    {"gl_TessCoord", "is a tessellation evaluation shader"},
    {"gl_TessLevelOuter", "is a tessellation control shader"},
    {"local_size_x", "is a compute shader"},
    {"gl_GlobalInvocationID", "is a compute shader"},
    {"xfb_buffer", "uses transform feedback"},
    {"xfb_offset", "uses transform feedback"},
    {"EmitStreamVertex", "uses transform feedback"},
};

}  // namespace raster::glsl
