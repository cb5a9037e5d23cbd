// One of piglit's .shader_test files: sections in square brackets, of which [test] holds commands.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "raster/glsl/shader.h"

namespace piglit {

// Either ends a test.
struct Failure {
    std::string reason;
};
struct Skip {
    std::string reason;
};

// A line's words. Brackets, commas and semicolons only separate them.
using Words = std::vector<std::string>;

struct Script {
    explicit Script(const std::string& text);

    // Throws Skip for what the test needs and Litness does not claim.
    void checkRequirements() const;

    // With what piglit's own runner would supply: versions, and the fixed-function stages.
    raster::GlslSources sources() const;

    bool hasCommand(const Words& start) const;

    std::map<std::string, std::string> sections;
    std::vector<Words> requirements, vertexData, commands;
};

// Returns a word's place in a list. Throws Skip if it is not there.
int indexOf(const std::string& word, const Words& words);

}  // namespace piglit
