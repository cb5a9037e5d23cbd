// Converts the kinds of value that occur in many places of a scene file, such as vectors and
// colours. Each function throws Error if the value is of another kind.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/gtc/type_ptr.hpp>

#include "raster/io/settings/settings.h"
#include "raster/texture.h"
#include "raster/warn.h"

namespace raster {

inline glm::dvec3 vectorOf(const Value& value) {
    return glm::make_vec3(value.numbers(3).data());
}

inline glm::vec4 rgbaOf(const Value& value) {
    if (value.isList() && value.list().size() == 4) {
        return glm::make_vec4(value.numbers(4).data());
    }
    if (!value.isList() || value.list().size() != 3) {
        value.mustBe("a list of 3 or 4 numbers");
    }
    return {vectorOf(value), 1};
}

inline glm::dvec3 directionOf(const Value& value) {
    const glm::dvec3 direction = vectorOf(value);
    if (glm::length(direction) == 0) {
        value.mustBe("a direction, with some length");
    }
    return direction;
}

inline double positiveOf(const Value& value) {
    if (value.number() <= 0) {
        value.mustBe("above 0");
    }
    return value.number();
}

inline auto numberWithin(double least, double most) {
    return [=](const Value& value) {
        if (value.number() < least || value.number() > most) {
            value.mustBe(std::isinf(most) ? fmt::format("{} or more", least)
                                          : fmt::format("from {} to {}", least, most));
        }
        return value.number();
    };
}

inline auto integerWithin(int least, int most) {
    return [=](const Value& value) {
        value.integer();
        return static_cast<int>(numberWithin(least, most)(value));
    };
}

inline Size sizeOf(const Value& value) {
    value.numbers(2);
    const Size size{value.list()[0].integer(), value.list()[1].integer()};
    if (!size.isDrawable()) {
        value.mustBe(fmt::format("a width and a height from 1 to {}", maxImageSide));
    }
    return size;
}

// Returns the items of a list, or else the value alone.
inline std::vector<Value> itemsOf(const Value& value) {
    return value.isList() ? value.list() : std::vector{value};
}

// Returns all the numbers of a value. Nested lists, such as the columns of a matrix, are flattened.
inline std::vector<double> flatNumbersOf(const Value& value) {
    if (!value.isList()) {
        return {value.isBoolean() ? static_cast<double>(value.boolean()) : value.number()};
    }
    std::vector<double> numbers;
    for (const Value& item : value.list()) {
        std::ranges::copy(flatNumbersOf(item), std::back_inserter(numbers));
    }
    return numbers;
}

// Returns a converter to an enum, whose values have these names in order.
template <class Enum>
auto namedIn(std::span<const std::string_view> names) {
    return [=](const Value& value) {
        return static_cast<Enum>(value.indexAmong({names.begin(), names.end()}));
    };
}

inline double notNegativeOf(const Value& value) {
    return numberWithin(0, HUGE_VAL)(value);
}

inline Compare compareOf(const Value& value) {
    return namedIn<Compare>(compareNames)(value);
}

inline glm::dmat4 matrixOf(const Value& value) {
    return glm::make_mat4(value.numbers(16).data());
}

inline glm::dmat4 affineMatrixOf(const Value& value) {
    const glm::dmat4 matrix = matrixOf(value);
    if (glm::transpose(matrix)[3] != glm::dvec4(0, 0, 0, 1)) {
        value.fail(fmt::format(
            "the last row of \"{}\" must be 0, 0, 0, 1; give the numbers column by column, so "
            "that the translation comes last",
            value.key()));
    }
    return matrix;
}

// Leaves `field` as it is if the key is missing.
template <class Field, class Convert>
void read(const Table& table, std::string_view key, Field& field, Convert convert) {
    if (const std::optional<Value> value = table.find(key)) {
        field = std::invoke(convert, *value);
    }
}

inline void warnOfReplaced(const Table& table, std::string_view winner,
                           std::initializer_list<std::string_view> losers, const Warn& warn) {
    for (const std::string_view loser : losers) {
        if (const std::optional<Value> value = table.find(loser); value && table.find(winner)) {
            warn(fmt::format(R"({}: "{}" has no effect, because "{}" takes its place)",
                             value->where(), loser, winner));
        }
    }
}

}  // namespace raster
