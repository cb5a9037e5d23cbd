// Splits a shader's text into tokens, and makes error messages that point into the text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "raster/glsl/front/public_types.h"
#include "raster/warn.h"

namespace raster::glsl {

enum class Stage { Vertex, Geometry, Fragment };

inline std::string_view nameOf(Stage stage) {
    return stage == Stage::Vertex ? "vertex" : stage == Stage::Geometry ? "geometry" : "fragment";
}

// One of a fragment shader's outputs. An array takes one location for each element.
struct ColorOutput {
    std::string name;
    int location = -1;
    int index = 0;     // This is 1 for the second colour of dual-source blending.
    int channels = 4;  // If the output was rewritten to have four, this is how many it had.
};

// Limits on a file's size and on how deeply its brackets nest, which keep the compilers' recursion
// in bounds.
inline constexpr std::size_t maxSourceBytes = 1 << 20;
inline constexpr int maxNesting = 200;

// This prefix is added to a name that 3.30 core reserves, such as gl_Vertex or a variable called
// `texture`.
inline constexpr std::string_view reservedPrefix = "litness_";

// Removes that prefix from a name or a message, so that it reads as the shader's author wrote it.
std::string asWritten(std::string_view text);

// A token is a word, a number, one character of punctuation, or the quoted path of an #include.
struct Token {
    std::string text;
    int line = 0;
    std::string spaceBefore{};
    int depth = 0;  // how many parentheses and braces are open around it
    bool isInDirective = false;

    bool isWord() const;
};

using Tokens = std::vector<Token>;

// Normalizes line endings to "\n". It also cleans up what comes with text from a web page: a
// no-break space becomes a space, and zero-width characters are removed.
std::string plainTextOf(std::string_view text);

// Throws Error if the file's text is longer than maxSourceBytes.
void checkSize(const GlslFile& file);

// Splits a file into tokens. Comments and any byte-order mark are dropped, and every line keeps its
// number. Throws Error if the file is too large, nested too deeply or not plain text.
Tokens tokensOf(const GlslFile& file);

// Splits text that the compiler has already accepted and expanded. No limit applies to it.
Tokens tokensOfGenerated(const std::string& text);

std::string textOf(const Tokens& tokens);

// Returns the line on which a word first appears, or 1 if it never does.
int firstLineOf(const Tokens& tokens, std::string_view word);

// A line as its author would name it, which is in an included file if it lies past the shader's
// own.
struct Place {
    std::string_view file;
    int line;
    bool isIncluded;
};

Place placeOf(const GlslFile& file, int line);

// Returns "name.frag:3".
std::string placeTextOf(const GlslFile& file, int line);

// Returns "line 3" for one of the shader's own lines, and "noise.glsl:3" for an included one.
std::string lineLabelOf(const GlslFile& file, int line);

// Returns "name.frag:3: problem", followed by a copy of that line of the file.
std::string messageAt(const GlslFile& file, int line, std::string_view problem);

}  // namespace raster::glsl
