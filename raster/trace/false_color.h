// From a value at each pixel to a picture and its legend.
#pragma once

#include <optional>
#include <span>

#include "raster/trace/views.h"

namespace raster::trace {

// In an image's order. A pixel may have no value.
template <class Value>
using Field = std::vector<std::optional<Value>>;

inline constexpr Rgba8 noValueColor{24, 24, 28, 255};

template <class Value, class ColorOf>
Image paint(Size size, const Field<Value>& field, ColorOf colorOf) {
    Image image{size};
    image.pixels.reserve(field.size());
    for (const std::optional<Value>& value : field) {
        image.pixels.push_back(value ? colorOf(*value) : noValueColor);
    }
    return image;
}

// The ramp spans `range`, or else the least and the greatest value.
View numbersView(Size size, const Field<float>& field, std::string title,
                 std::optional<glm::vec2> range = {});

// Blue below zero, black at it, and yellow above.
View signedView(Size size, const Field<float>& field, std::string title);

// The first three components as red, green and blue, from 0 or -1 to 1 if they fit.
View vectorsView(Size size, const Field<glm::vec4>& field, int components, std::string title,
                 std::optional<glm::vec2> range = {});

// Each value is an entry's number, or beyond the last.
View categoriesView(Size size, const Field<int>& field, std::string title,
                    std::vector<Legend::Entry> entries);

Rgba8 rampColor(float share);

// Neighbouring numbers get colours that are far apart.
Rgba8 distinctColor(std::uint64_t number);

}  // namespace raster::trace
