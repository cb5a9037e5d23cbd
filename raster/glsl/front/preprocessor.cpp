// Runs glslang's preprocessor on its own, and serves it the included files.

#include "raster/glsl/front/preprocessor.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/glsl/front/glslang_stage.h"
#include "raster/glsl/front/includes.h"
#include "raster/glsl/front/limits.h"
#include "raster/glsl/front/macros.h"
#include "raster/glsl/front/old_names.h"
#include "raster/glsl/front/token_edits.h"

namespace raster::glsl {
namespace {

// Holds the text of a shader and of each file that it includes, by the number of its first line.
// That number is also the name by which glslang asks for the file.
class SourceParts : public glslang::TShader::Includer {
public:
    // No file may be included more than `mostInclusions` times.
    SourceParts(const GlslFile& file, Tokens tokens, std::size_t mostInclusions)
        : file_(file), mostInclusions_(mostInclusions) {
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const int firstLine = tokens[i].line - placeOf(file, tokens[i].line).line + 1;
            Part& part = parts_[firstLine];
            if (part.text.empty()) {
                part.text = fmt::format("#line {}\n", tokens[i].line);
                tokens[i].spaceBefore.clear();
            }
            if (isIncludeAt(tokens, i) && file.includeTargets.contains(tokens[i].line)) {
                tokens[i + 2].text = fmt::format("\"{}\"", file.includeTargets.at(tokens[i].line));
            } else if (isIncludeAt(tokens, i)) {
                tokens[i + 2].text = "\"0\"";
            }
            part.isOnce = part.isOnce || (tokens[i].text == "pragma" && tokens[i].isInDirective &&
                                          wordAt(tokens, i + 1) == "once");
            part.text += tokens[i].spaceBefore + tokens[i].text;
        }
        for (auto& [firstLine, part] : parts_) {
            part.text += '\n';
        }
        parts_[1].timesOpen = 1;
    }

    const std::string& mainText() { return parts_[1].text; }

    IncludeResult* includeLocal(const char* name, const char* /*includer*/,
                                std::size_t /*depth*/) override {
        const int firstLine = numberIn<int>(name).value_or(0);
        if (firstLine == 0) {
            return nullptr;
        }
        Part& part = parts_[firstLine];
        if (part.isOnce && (part.timesOpen > 0 || part.inclusions > 0)) {
            return new IncludeResult(name, "\n", 1, nullptr);
        }
        const std::string_view fileName = placeOf(file_, firstLine).file;
        // An include guard ends a cycle, but only when its file is opened for the second time.
        if (part.timesOpen > 1) {
            problem = fmt::format("this makes {} include itself; remove one #include", fileName);
        } else if (++part.inclusions > mostInclusions_) {
            problem = fmt::format("{} is included too many times; give it #pragma once", fileName);
        } else if (++depth_ > maxNesting) {
            problem = fmt::format("files may include each other {} deep", maxNesting);
        } else {
            ++part.timesOpen;
            return new IncludeResult(name, part.text.data(), part.text.size(), &part);
        }
        return nullptr;
    }

    void releaseInclude(IncludeResult* result) override {
        if (result != nullptr && result->userData != nullptr) {
            --static_cast<Part*>(result->userData)->timesOpen;
            --depth_;
        }
        delete result;
    }

    // This says why an #include failed.
    std::string problem =
        R"(cannot find this file; write #include "path", relative to the file that holds the line)";

private:
    struct Part {
        std::string text;
        bool isOnce = false;
        int timesOpen = 0;
        std::size_t inclusions = 0;
    };

    const GlslFile& file_;
    std::size_t mostInclusions_;
    std::map<int, Part> parts_;
    int depth_ = 0;
};

// Returns false if the text has an error. `output` then holds glslang's log.
bool runPreprocessor(const std::string& text, Stage stage, glslang::TShader::Includer& includer,
                     std::string& output) {
    static std::once_flag started;
    std::call_once(started, glslang::InitializeProcess);
    // The settings are those of the compiler, so that the two share their tables of built-ins.
    const EShLanguage language = languageOf(stage);
    const char* const strings = text.c_str();
    glslang::TShader shader(language);
    shader.setStrings(&strings, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientOpenGL, 100);
    shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    if (!shader.preprocess(GetDefaultResources(), 330, ECoreProfile, false, false, EShMsgSpvRules,
                           &output, includer)) {
        output = shader.getInfoLog();
        return false;
    }
    // glslang joins the words of a pragma, and this is the one standard pragma that needs a space.
    output = replaced(output, "#pragma STDGLinvariant", "#pragma STDGL invariant");
    return true;
}

// glslang's own macros describe glslang, and not the shader's dialect or what Litness supports. So
// each name that begins with GL_ is renamed, and those that apply are defined here.
std::string renameStandardMacros(Tokens& tokens, Dialect dialect) {
    for (Token& token : tokens) {
        if (token.text.starts_with("GL_")) {
            token.text.insert(0, reservedPrefix);
        } else if (token.text == "__VERSION__") {
            token.text = fmt::format("{}VERSION", reservedPrefix);
        }
    }
    std::string defines = fmt::format("#define {}VERSION {}\n", reservedPrefix, dialect.version);
    const auto defineIf = [&](bool applies, std::string_view name) {
        defines += applies ? fmt::format("#define {}{} 1\n", reservedPrefix, name) : "";
    };
    defineIf(dialect.isEs, "GL_ES");
    defineIf(!dialect.isEs && dialect.version >= 150, "GL_core_profile");
    defineIf(true, "GL_FRAGMENT_PRECISION_HIGH");
    for (const std::string_view extension : coreExtensions) {
        defineIf(true, extension);
    }
    return defines + (dialect.isShadertoy ? "#define HW_PERFORMANCE 0\n" : "");
}

// Numbers each token's line according to the #line directives before it. It also reduces each such
// directive to its number, and removes any other directive but #pragma.
Tokens withLinesRestored(const Tokens& output) {
    Tokens tokens;
    int offset = 0;
    for (std::size_t i = 0; i < output.size(); ++i) {
        if (output[i].text != "#" || wordAt(output, i + 1) == "pragma") {
            tokens.push_back(output[i]);
            tokens.back().line += offset;
            continue;
        }
        const int line = output[i].line;
        if (wordAt(output, i + 1) == "line") {
            const int next = numberIn<int>(wordAt(output, i + 2)).value_or(1);
            offset = next - line - 1;
            tokens.push_back({fmt::format("#line {}", next), next, "\n", output[i].depth, true});
        }
        while (i + 1 < output.size() && output[i + 1].line == line) {
            ++i;
        }
    }
    return tokens;
}

// glslang's log reads "ERROR: file:line: cause".
Error errorIn(std::string_view log, const GlslFile& file, const SourceParts& parts) {
    log.remove_prefix(std::min(log.find("ERROR: "), log.size()));
    std::string_view cause = takeUntil(log, '\n');
    takeUntil(cause, ':');
    takeUntil(cause, ':');
    const int line = numberIn<int>(takeUntil(cause, ':')).value_or(1);
    cause = trimmed(cause);
    cause.remove_prefix(cause.starts_with("'' : ") ? 5 : 0);
    return Error{
        messageAt(file, line, cause.starts_with("'#include'") ? parts.problem : asWritten(cause))};
}

}  // namespace

Tokens preprocessed(const GlslFile& file, Tokens tokens, Stage stage, Dialect dialect) {
    // Each inclusion of a file costs at most as much as expanding the whole shader once.
    const std::size_t size = tokens.size() + checkMacros(file, tokens);
    const std::string defines = renameStandardMacros(tokens, dialect);
    SourceParts parts(file, std::move(tokens), std::min(maxInclusions, maxIncludedTokens / size));
    std::string output;
    if (!runPreprocessor("#version 330 core\n#extension GL_GOOGLE_include_directive : enable\n" +
                             defines + file.defines + parts.mainText(),
                         stage, parts, output)) {
        throw errorIn(output, file, parts);
    }
    return withLinesRestored(tokensOfGenerated(output));
}

std::string withOwnMacrosExpanded(const std::string& text, Stage stage) {
    glslang::TShader::ForbidIncluder noIncludes;
    std::string output;
    if (!runPreprocessor(text, stage, noIncludes, output)) {
        throw Error(fmt::format("the shader's macros cannot be expanded: {}", output));
    }
    return output;
}

}  // namespace raster::glsl
