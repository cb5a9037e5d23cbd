// Where an operation goes wrong: GLSL 3.30 leaves its result undefined (sections 5.9 and 8), or it
// turns numbers into NaN or infinity. Drivers differ there, and a pixel often turns black.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "raster/glsl/ir/builder.h"
#include "raster/glsl/lower/module.h"

namespace raster::glsl {

struct Operation {
    std::string name;  // a function's, or an operator
    std::span<const Word> operands;
};

// Nothing for a statement that cannot go wrong.
std::optional<Operation> operationOf(const Statement& statement);

struct Trouble {
    Value when;
    std::string words;  // that follow the operation in a sentence
};

std::vector<Trouble> troublesOf(const Statement& statement, const std::vector<Values>& operands,
                                const Values& result);

}  // namespace raster::glsl
