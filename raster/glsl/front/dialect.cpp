// The steps that rewrite a shader as GLSL 3.30 core. CoreSource's constructor calls them in order.

#include "raster/glsl/front/dialect.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/glsl/front/limits.h"
#include "raster/glsl/front/old_names.h"
#include "raster/glsl/front/overloads.h"
#include "raster/glsl/front/preprocessor.h"
#include "raster/glsl/front/token_edits.h"
#include "raster/glsl/front/unset_variables.h"
#include "raster/glsl/front/webgl.h"

namespace raster::glsl {
namespace {

std::string reserved(std::string_view name) {
    return fmt::format("{}{}", reservedPrefix, name);
}

// Removes `location`, `binding`, `set` and `index` from a `layout(…)` qualifier. Returns the
// location, or -1 if there was none, and the index. SPIR-V has no `shared` or `packed` blocks, so
// they become `std140`, which is one of the layouts that either allows.
std::pair<int, int> takePlacement(Tokens& tokens, std::size_t layout) {
    int location = -1, index = 0;
    std::string kept;
    const std::size_t close = nextOf(tokens, layout, {")"});
    for (std::size_t item = layout + 2; item < close; item = nextOf(tokens, item, {",", ")"}) + 1) {
        if (tokens[item].text == "location") {
            location = numberIn<int>(wordAt(tokens, item + 2)).value_or(-1);
        } else if (tokens[item].text == "index") {
            index = wordAt(tokens, item + 2) == "1" ? 1 : 0;
        } else if (!isOneOf(tokens[item].text, {"binding", "set"})) {
            kept += kept.empty() ? "" : ",";
            for (std::size_t i = item; i < nextOf(tokens, item, {",", ")"}); ++i) {
                const std::string word = asWritten(tokens[i].text);
                kept += isOneOf(word, {"shared", "packed"}) ? "std140" : word;
            }
        }
    }
    drop(tokens, layout, close);
    tokens[layout].text = kept.empty() ? "" : "layout(" + kept + ") ";
    return {location, index};
}

// Returns the place of the token that closes the bracket at `open`.
std::size_t endOfArguments(const Tokens& tokens, std::size_t open) {
    std::size_t close = open;
    for (int depth = 0; close < tokens.size(); ++close) {
        depth += tokens[close].text == "(" ? 1 : 0;
        depth -= tokens[close].text.starts_with(')') ? 1 : 0;
        if (depth == 0) {
            break;
        }
    }
    return close;
}

void rewriteShadowCalls(Tokens& tokens) {
    for (const auto& [from, to] : oldShadowFunctions) {
        for (std::size_t i = defines(tokens, from) ? tokens.size() : 0;
             (i = nextOf(tokens, i, {from})) < tokens.size(); ++i) {
            const std::size_t close = endOfArguments(tokens, i + 1);
            if (wordAt(tokens, i + 1) == "(" && close < tokens.size()) {
                tokens[i].text = fmt::format("vec4(vec3({}", to);
                tokens[close].text += "), 1)";
            }
        }
    }
}

}  // namespace

CoreSource::CoreSource(GlslFile source, Stage stageOfSource, const GlslSources& sources)
    : file(std::move(source)),
      stage(stageOfSource),
      tokens_(tokensOf(file)),
      lastLine_(static_cast<int>(std::ranges::count(plainTextOf(file.text), '\n')) + 1) {
    if (tokens_.empty()) {
        throw Error(
            fmt::format("{}:1: the shader is empty; it needs at least a main()", file.name));
    }
    const int version = takeDirectives();
    preprocess(version, shadertoyEntryOf(sources));
    checkLimits(file, tokens_);
    refuseOtherStages();
    enableExtensions(version);
    dropPrecision();
    dropStraySemicolons(tokens_);
    if (isWebGl_) {
        startVariablesAtZero(tokens_);
    }
    renameOldWords(version);
    rewriteShadowCalls(tokens_);
    findDeclarations();
    declareOldBuiltIns();
    if (stage == Stage::Fragment) {
        isShadertoy ? wrapShadertoy(sources) : findColorOutputs(sources.colorTargets);
    }
}

std::string CoreSource::textWith(const Tokens& tokens) const {
    return fmt::format("{}{}#line {}\n{}", preamble_, textOf(tokens), lastLine_ + 1, epilogue_);
}

std::string CoreSource::textForDriver() const {
    Tokens tokens = tokens_;
    renameOverloadedBuiltIns(tokens);
    const bool hasMacros = preamble_.find("#define") != std::string::npos;
    return withUnsetVariablesZeroed(
        hasMacros ? withOwnMacrosExpanded(textWith(tokens), stage) : textWith(tokens), stage);
}

std::string CoreSource::messageAbout(std::string_view name, std::string_view problem) const {
    return messageAt(file, firstLineOf(tokensOf(file), asWritten(name)), problem);
}

bool CoreSource::dropConstAt(int line) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        if (tokens_[i].text != "const" || tokens_[i].line > line) {
            continue;
        }
        const std::size_t end = nextOf(tokens_, i + 1, {";", "const"});
        if (wordAt(tokens_, end) == ";" && tokens_[end].line >= line) {
            found = i;
        }
    }
    if (found) {
        tokens_[*found].text.clear();
    }
    return found.has_value();
}

// Removes the #version, #extension and #line directives. Returns the version, or 0 if the shader
// gives none.
int CoreSource::takeDirectives() {
    int version = 0;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        if (tokens_[i].text != "#" ||
            !isOneOf(wordAt(tokens_, i + 1), {"version", "extension", "line"})) {
            continue;
        }
        if (tokens_[i + 1].text == "version") {
            const std::string_view number = wordAt(tokens_, i + 2);
            if (!isOneOf(number, {"100", "110", "120", "130", "140", "150", "300", "310", "320",
                                  "330", "400", "410", "420", "430", "440", "450", "460"})) {
                throw Error(messageAt(file, tokens_[i].line,
                                      "GLSL has no such version; write #version 330 core"));
            }
            version = numberIn<int>(number).value_or(0);
        }
        std::size_t last = i;
        while (last + 1 < tokens_.size() &&
               tokens_[last + 1].spaceBefore.find('\n') == std::string::npos) {
            ++last;
        }
        drop(tokens_, i, last);
    }
    return version;
}

// The dialect decides which macros are predefined, yet only the preprocessed text shows whether a
// shader is a Shadertoy. So one that mentions mainImage is first tried as such.
void CoreSource::preprocess(int version, std::string_view shadertoyEntry) {
    if (stage == Stage::Fragment && has(tokens_, shadertoyEntry)) {
        Tokens asShadertoy =
            preprocessed(file, tokens_, stage, {.version = 300, .isEs = true, .isShadertoy = true});
        if (defines(asShadertoy, shadertoyEntry) && !defines(asShadertoy, "main")) {
            tokens_ = std::move(asShadertoy);
            isShadertoy = isWebGl_ = true;
            return;
        }
    }
    isWebGl_ = version == 100 || version == 300 || (version == 0 && has(tokens_, "precision"));
    const bool isWebGl1 = has(tokens_, "gl_FragColor") || has(tokens_, "attribute");
    tokens_ = preprocessed(file, std::move(tokens_), stage,
                           {.version = version != 0 ? version
                                       : !isWebGl_  ? 330
                                       : isWebGl1   ? 100
                                                    : 300,
                            .isEs = isWebGl_ || version == 310 || version == 320});
}

void CoreSource::refuseOtherStages() const {
    for (const auto& [word, feature] : wordsOfOtherStages) {
        if (has(tokens_, word) && !defines(tokens_, word)) {
            throw Error(messageAbout(
                word,
                fmt::format("this {}; Litness runs vertex, geometry and fragment shaders only",
                            feature)));
        }
    }
    if (stage != Stage::Geometry && has(tokens_, "EmitVertex") && !defines(tokens_, "EmitVertex")) {
        throw Error(messageAbout(
            "EmitVertex",
            fmt::format("this is a geometry shader, given as a {} shader", nameOf(stage))));
    }
}

void CoreSource::enableExtensions(int version) {
    if (version >= 420) {  // for initializers in braces, and qualifiers in any order
        preamble_ += "#extension GL_ARB_shading_language_420pack : enable\n";
    }
    if (has(tokens_, "gl_PerVertex")) {  // so that the shader may redeclare that block
        preamble_ += "#extension GL_ARB_separate_shader_objects : enable\n";
    }
    if (std::ranges::any_of(tokens_,
                            [](const Token& token) { return token.text.ends_with("2x16"); })) {
        // These functions are part of GLSL ES 3.00.
        preamble_ += "#extension GL_ARB_shading_language_packing : enable\n";
    }
}

void CoreSource::dropPrecision() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        if (tokens_[i].text == "precision" && wordAt(tokens_, i + 3) == ";") {
            drop(tokens_, i, i + 3);
        } else if (isOneOf(tokens_[i].text, {"lowp", "mediump", "highp"})) {
            drop(tokens_, i, i);
        }
    }
}

void CoreSource::renameOldWords(int version) {
    std::set<std::string_view> ownWords;
    if (version < 130) {
        for (const std::string_view name : newerFunctions) {
            if (defines(tokens_, name)) {
                ownWords.insert(name);
            }
        }
    }
    if (version > 0 && version < 130) {
        ownWords.insert(std::begin(newerKeywords), std::end(newerKeywords));
    }
    for (std::size_t i = 1; i + 1 < tokens_.size(); ++i) {
        const auto* keyword = std::ranges::find(keywordsUsedAsNames, tokens_[i].text);
        const std::string& next = tokens_[i + 1].text;
        const bool isName = isOneOf(next, {"=", ";"}) ||
                            (tokens_[i - 1].isWord() && isOneOf(next, {",", "(", ")"}));
        if (keyword != std::end(keywordsUsedAsNames) && isName) {
            ownWords.insert(*keyword);
        }
    }
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        std::string& word = tokens_[i].text;
        // `uniform sampler2D texture` is common in old shaders, and would hide the function
        // texture(), which replaces texture2D().
        if (ownWords.contains(word) ||
            (word == "texture" && wordAt(tokens_, i + 1) != "(" && version < 130)) {
            word = reserved(word);
        }
    }
    const auto renameUnlessDefined = [&](std::string_view from, std::string_view to) {
        if (!defines(tokens_, from)) {
            rename(tokens_, std::string(from), std::string(to));
        }
    };
    renameUnlessDefined("varying", stage == Stage::Vertex ? "out" : "in");
    for (const auto& [from, to] : renamedWords) {
        renameUnlessDefined(from, to);
    }
}

void CoreSource::findDeclarations() {
    std::size_t first = 0;  // the first token of the current statement
    std::pair placement(-1, 0);
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        const Token& token = tokens_[i];
        if (token.text == "layout" && wordAt(tokens_, i + 1) == "(") {
            placement = takePlacement(tokens_, i);
        } else if (token.isInDirective || isOneOf(token.text, {";", "{", "}"})) {
            first = i + 1;
            placement = {-1, 0};
        } else if (token.depth == 0 && isOneOf(token.text, {"in", "out"}) &&
                   wordAt(tokens_, i + 1) != ";") {
            std::size_t name = nextOf(tokens_, i, {";", "{", ","}) - 1;
            while (!tokens_[name].isWord() || wordAt(tokens_, name - 1) == "[") {
                --name;  // Step back over an array's size.
            }
            declarations_.push_back(
                {token.text == "in", first, i, name, placement.first, placement.second});
        }
    }
}

void CoreSource::declareOldBuiltIns() {
    std::string declared;
    for (const OldBuiltIn& builtIn : oldBuiltIns) {
        const std::string_view pattern =
            stage == Stage::Fragment ? builtIn.inFragmentShader : builtIn.inVertexShader;
        const std::string name = reserved(builtIn.name);
        if (pattern.empty() ||
            (!has(tokens_, builtIn.name) && declared.find(name) == std::string::npos)) {
            continue;
        }
        // A shader may redeclare a built-in variable, to give it a size or a qualifier. That
        // declaration is dropped in favour of ours.
        std::string declaration = replaced(pattern, "@", name) + '\n';
        std::erase_if(declarations_, [&](const Declaration& again) {
            const bool isThis = tokens_[again.name].text == builtIn.name;
            if (isThis) {
                drop(tokens_, again.first, nextOf(tokens_, again.name, {";"}));
            }
            return isThis;
        });
        declared += defines(tokens_, builtIn.name) ? "" : declaration;
        rename(tokens_, std::string(builtIn.name), name);
        if (isOneOf(builtIn.name, {"gl_FragColor", "gl_FragData"}) && colorOutputs.empty()) {
            colorOutputs.push_back({name, 0});
        }
    }
    preamble_ += declared;
}

void CoreSource::match(CoreSource& before, CoreSource& after) {
    const auto qualifierOf = [](CoreSource& source, const Declaration& declaration) -> std::string {
        const std::size_t found =
            nextOf(source.tokens_, declaration.first, {"flat", "noperspective", "smooth", ";"});
        return found < declaration.name ? std::exchange(source.tokens_[found].text, "") + ' ' : "";
    };
    for (const Declaration& input : after.declarations_) {
        const std::string name = after.tokens_[input.name].text;
        const auto find = [&](auto isIt) {
            return std::ranges::find_if(before.declarations_, [&](const Declaration& output) {
                return input.isInput && !output.isInput && isIt(output);
            });
        };
        auto output = find([&](const Declaration& each) {
            return input.location >= 0 && each.location == input.location;
        });
        if (output == before.declarations_.end()) {
            output = find(
                [&](const Declaration& each) { return before.tokens_[each.name].text == name; });
        }
        if (output == before.declarations_.end()) {
            continue;
        }
        const std::string outputName = before.tokens_[output->name].text;
        if (outputName != name && !has(after.tokens_, outputName)) {
            rename(after.tokens_, name, outputName);
        }
        const std::string ofOutput = qualifierOf(before, *output), own = qualifierOf(after, input);
        before.tokens_[output->storage].text.insert(0, own.empty() ? ofOutput : own);
        after.tokens_[input.storage].text.insert(0, own.empty() ? ofOutput : own);
    }
}

}  // namespace raster::glsl
