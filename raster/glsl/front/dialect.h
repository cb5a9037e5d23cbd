// Rewrites the GLSL that people paste (old desktop versions, WebGL and Shadertoy) as GLSL 3.30
// core. It works token by token, after preprocessing, and every line keeps its number. Both glslang
// and the OpenGL driver start from the result. Precision qualifiers are removed, because only some
// drivers honour them. Locations are removed too, and everything is linked by name.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "raster/glsl/front/source.h"

namespace raster::glsl {

// Returns the function that a Shadertoy's pass defines in place of main().
inline std::string_view shadertoyEntryOf(const GlslSources& sources) {
    return sources.shadertoyPass == ShadertoyPass::Cube ? "mainCubemap" : "mainImage";
}

// One stage's source, rewritten as GLSL 3.30 core.
class CoreSource {
public:
    // `sources` says how a fragment shader is used, which its text does not. Throws Error if the
    // text cannot be read or exceeds a limit.
    CoreSource(GlslFile source, Stage stageOfSource, const GlslSources& sources = {});

    // Gives each varying the same name and interpolation qualifier in two stages. Later versions
    // of GLSL need neither: they link by location, and take `flat` from the fragment shader alone.
    static void match(CoreSource& before, CoreSource& after);

    // Turns the constant that is declared on this line into a variable, or returns false if there
    // is none. This is for when glslang refuses an initializer, because it cannot evaluate a few
    // functions, such as inverse(), at compile time.
    bool dropConstAt(int line);

    // Turns each vertex input that `isBitangent` accepts into a global variable, which is computed
    // from the normal and the tangent before main() runs.
    void computeBitangent(const std::function<bool(const std::string& name)>& isBitangent);

    std::string text() const { return textWith(tokens_); }

    // Returns text() with no macros, and with its uninitialized variables set to zero.
    // spirvOf() must have accepted the source.
    std::string textForDriver() const;

    // Returns the last line of the author's code. Any later line was added by the rewriting.
    int lastLine() const { return lastLine_; }

    // Returns an error message that points at the line on which `name` first appears.
    std::string messageAbout(std::string_view name, std::string_view problem) const;

    // Returns the name that the shader's author gave to one of `colorOutputs`.
    std::string writtenNameOf(const std::string& output) const;

    GlslFile file;
    Stage stage;
    bool isShadertoy = false;
    std::vector<ColorOutput> colorOutputs;  // A location is -1 if the text gives none.

private:
    // A global `in` or `out` declaration.
    struct Declaration {
        bool isInput;
        // The token indices of the declaration's start, its `in` or `out`, and its name.
        std::size_t first, storage, name;
        int location;  // -1 if it has none
        int index;
    };

    std::string textWith(const Tokens& tokens) const;
    int takeDirectives();
    void preprocess(int version, std::string_view shadertoyEntry);
    void refuseOtherStages() const;
    void enableExtensions(int version);
    void dropPrecision();
    void renameOldWords(int version);
    void declareOldBuiltIns();
    void findDeclarations();
    void wrapShadertoy(const GlslSources& sources);  // shadertoy.cpp
    void findColorOutputs(int colorTargets);         // color_outputs.cpp

    Tokens tokens_;
    int lastLine_;
    bool isWebGl_ = false;
    std::vector<Declaration> declarations_;
    std::map<std::string, std::string> writtenNames_;  // of the outputs that have been replaced
    std::string preamble_ = "#version 330 core\n", epilogue_;
};

}  // namespace raster::glsl
