#pragma once

#include <stdexcept>

namespace raster {

// Bad input. The message names the place, the cause and the fix, and is fit to show to a user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace raster
