// Linear algebra. A matrix is its scalars column by column, and a vector is one column or one row.
#pragma once

#include "raster/glsl/ir/builder.h"

namespace raster::glsl {

Value dot(const Values& a, const Values& b);
Values scaled(Values vector, Value factor);

// `rows` are those of `left`.
Values product(const Values& left, const Values& right, int rows);
Values transposed(const Values& matrix, int rows);

// Of a square matrix.
Value determinant(const Values& matrix);
Values inverse(const Values& matrix);

}  // namespace raster::glsl
