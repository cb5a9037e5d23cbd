// For writing binary model files.
#pragma once

#include <bit>
#include <string>

namespace raster::test {

static_assert(std::endian::native == std::endian::little);

// Each value as a T, little-endian.
template <class T, class... Values>
std::string bytesOf(Values... values) {
    const T items[] = {static_cast<T>(values)...};
    return {reinterpret_cast<const char*>(items), sizeof items};
}

}  // namespace raster::test
