// Lowers sine, cosine, arctangent, exponential and logarithm to plain arithmetic. The C library's
// versions differ between systems, and do not work on SIMD lanes. tests/glsl/builtins_test.cpp
// bounds the errors of these.
#pragma once

#include "raster/glsl/ir/builder.h"

namespace raster::glsl {

Value sin(Value radians);
Value cos(Value radians);
Value tan(Value radians);
Value asin(Value x);
Value acos(Value x);
Value atan(Value y, Value x);

Value exp2(Value x);
Value log2(Value x);

// A negative base gives NaN, unless the exponent is a whole constant from 1 to 256.
Value pow(Value base, Value exponent);

}  // namespace raster::glsl
