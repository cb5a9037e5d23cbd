// Calls glslang, and turns its log into an error message for the shader's author.

#include "raster/glsl/front/spirv.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>

#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/glsl/front/glslang_stage.h"
#include "raster/program.h"

namespace raster::glsl {
namespace {

std::string inPlainWords(const CoreSource& source, int line, std::string_view cause) {
    if (cause.starts_with("'gl_Position' : undeclared")) {
        return "this is a vertex shader, given as a fragment shader";
    }
    if (cause.starts_with("'max_vertices' : too large")) {
        return fmt::format("a geometry shader may emit at most {} vertices", maxGeometryVertices);
    }
    if (cause.find("memory exhausted") != std::string_view::npos) {
        return R"(statements nest too deeply here; each "else if" counts as one level)";
    }
    if (line > source.lastLine() && cause.starts_with("'mainImage'")) {
        return "it must be declared as void mainImage(out vec4 fragColor, in vec2 fragCoord)";
    }
    return line > source.lastLine()
               ? "the file ends too soon; a closing brace or a semicolon may be missing"
               : asWritten(trimmed(cause));
}

// Repairs the source if dropConstAt() can, and otherwise throws Error. Only the first error is
// reported, since the rest often follow from it. glslang writes "ERROR: 0:12: cause" when it
// compiles, and "ERROR: Linking … stage: cause" when it links.
void repairOrThrow(CoreSource& source, std::string_view log) {
    log.remove_prefix(std::min(log.find("ERROR: "), log.size()));
    std::string_view cause = takeUntil(log, '\n');
    takeUntil(cause, ':');
    takeUntil(cause, ':');
    std::string_view afterLine = cause;
    if (const std::optional<int> line = numberIn<int>(takeUntil(afterLine, ':'))) {
        const bool isUnfolded =
            afterLine.find("non-constant initializer") != std::string_view::npos ||
            afterLine.find("const initializers must be constant") != std::string_view::npos;
        if (isUnfolded && source.dropConstAt(*line)) {
            return;
        }
        afterLine = trimmed(afterLine);
        afterLine.remove_prefix(afterLine.starts_with("'' :") ? 4 : 0);
        throw Error(messageAt(source.file, *line, inPlainWords(source, *line, afterLine)));
    }
    if (cause.find("Missing entry point") != std::string_view::npos) {
        throw Error(messageAt(source.file, 1, "the shader has no main(); add one"));
    }
    // The log's next line names a function, as "name(parameters".
    const std::string function(trimmed(takeUntil(log, '(')));
    throw Error(
        source.messageAbout(function, asWritten(std::string(trimmed(cause)) + ' ' + function)));
}

// Returns the SPIR-V, or nothing if the source has been repaired and should be compiled again.
std::vector<std::uint32_t> tryToCompile(CoreSource& source) {
    constexpr int version = 330;
    const EShLanguage language = languageOf(source.stage);
    const std::string text = source.text();
    const char* const strings = text.c_str();
    glslang::TShader shader(language);
    shader.setStrings(&strings, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientOpenGL, 100);
    shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    shader.setAutoMapLocations(true);
    shader.setAutoMapBindings(true);
    if (!shader.parse(GetDefaultResources(), version, false, EShMsgSpvRules)) {
        repairOrThrow(source, shader.getInfoLog());
        return {};
    }
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(EShMsgSpvRules)) {
        repairOrThrow(source, program.getInfoLog());
        return {};
    }

    glslang::SpvOptions options;
    options.generateDebugInfo = true;  // for line numbers
    options.disableOptimizer = true;
    std::vector<std::uint32_t> words;
    glslang::GlslangToSpv(*program.getIntermediate(language), words, &options);
    return words;
}

}  // namespace

std::vector<std::uint32_t> spirvOf(CoreSource& source) {
    std::vector<std::uint32_t> words;
    while (words.empty()) {
        words = tryToCompile(source);
    }
    return words;
}

}  // namespace raster::glsl
