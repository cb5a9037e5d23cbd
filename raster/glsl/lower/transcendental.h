// Sines, logarithms and their kin, from additions and multiplications alone. The C library's differ
// between systems, and are not made for lanes. tests/glsl/builtins_test.cpp bounds their errors.
#pragma once

#include "raster/glsl/ir/builder.h"

namespace raster::glsl {

Value sin(Value radians);
Value cos(Value radians);
Value atan(Value y, Value x);

Value exp2(Value x);
Value log2(Value x);

// Of a negative base it is NaN, unless the exponent is a small whole constant.
Value pow(Value base, Value exponent);

}  // namespace raster::glsl
