// Conditions for EXPECT_TRUE that explain themselves when they fail.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

#include "raster/image.h"

namespace raster {

// GoogleTest finds these by their name.
void PrintTo(Rgba8 color, std::ostream* out);
void PrintTo(Size size, std::ostream* out);

namespace test {

using Strings = std::vector<std::string>;

inline constexpr Rgba8 black{0, 0, 0, 255}, white{255, 255, 255, 255};
inline constexpr Rgba8 red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255};

int countOf(const Image& image, Rgba8 color);
Rgba8 centreOf(const Image& image);

// Saves both images and their difference under the running test's name, and says where.
std::string saveForInspection(const Image& actual, const Image& expected);

testing::AssertionResult sameImage(const Image& actual, const Image& expected);

// The default tolerance is a few roundings of a float near 1.
testing::AssertionResult isNear(glm::dvec3 actual, glm::dvec3 expected, double tolerance = 1e-6);

testing::AssertionResult mentions(const std::string& text, const Strings& phrases);

// It throws raster::Error, whose message has every one of the phrases.
testing::AssertionResult failsWith(const std::function<void()>& action, const Strings& phrases);

}  // namespace test
}  // namespace raster
