// Reads an attribute's components from its buffer, as a GPU's vertex fetch unit does.

#include "raster/vertex_attribute.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <glm/gtc/packing.hpp>

#include "raster/error.h"

namespace raster {
namespace {

using AttributeType = VertexAttribute::Type;

bool isPackedType(AttributeType type) {
    return type >= AttributeType::Int1010102;
}

// Returns the bytes of one component, or of all four if they are packed.
std::size_t bytesOf(AttributeType type) {
    return std::array{4, 2, 8, 1, 1, 2, 2, 4, 4, 4, 4}.at(static_cast<int>(type));
}

template <class Number>
Number numberAt(const std::byte* bytes) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

// A stored number, and the greatest number of its type, by which normalizing divides it.
struct Component {
    double value, greatest = 1;
};

template <class Integer>
Component integerComponentAt(const std::byte* bytes) {
    return {static_cast<double>(numberAt<Integer>(bytes)), std::numeric_limits<Integer>::max()};
}

Component packedComponentAt(const std::byte* bytes, int component, bool isSigned) {
    const int values = component < 3 ? 1024 : 4, greatest = (isSigned ? values / 2 : values) - 1;
    const auto field = static_cast<int>(numberAt<std::uint32_t>(bytes) >> 10 * component & 1023);
    return {static_cast<double>(field > greatest ? field - values : field),
            static_cast<double>(greatest)};
}

Component componentAt(const VertexAttribute& attribute, std::size_t element, int column,
                      int component) {
    if (component >= attribute.components || column >= attribute.columns) {
        return {component == 3 ? 1.0 : 0.0};
    }
    const std::byte* bytes = attribute.buffer->data() + attribute.offset +
                             element * attribute.elementStride() + column * attribute.columnBytes();
    if (isPackedType(attribute.type)) {
        return packedComponentAt(bytes, component, attribute.type == AttributeType::Int1010102);
    }
    bytes += component * bytesOf(attribute.type);
    switch (attribute.type) {
            // clang-format off
        case AttributeType::Float:  return {numberAt<float>(bytes)};
        case AttributeType::Half:   return {glm::unpackHalf1x16(numberAt<std::uint16_t>(bytes))};
        case AttributeType::Double: return {numberAt<double>(bytes)};
        case AttributeType::Int8:   return integerComponentAt<std::int8_t>(bytes);
        case AttributeType::Uint8:  return integerComponentAt<std::uint8_t>(bytes);
        case AttributeType::Int16:  return integerComponentAt<std::int16_t>(bytes);
        case AttributeType::Uint16: return integerComponentAt<std::uint16_t>(bytes);
        case AttributeType::Int32:  return integerComponentAt<std::int32_t>(bytes);
        default:                    return integerComponentAt<std::uint32_t>(bytes);
            // clang-format on
    }
}

}  // namespace

std::size_t VertexAttribute::columnBytes() const {
    return bytesOf(type) * (isPackedType(type) ? 1 : components);
}

std::size_t VertexAttribute::elementCount() const {
    const std::size_t left = buffer ? buffer->size() - std::min(offset, buffer->size()) : 0;
    const std::size_t elementBytes = columnBytes() * columns;
    return left < elementBytes ? 0 : (left - elementBytes) / elementStride() + 1;
}

// A signed integer is normalized as in OpenGL 4.2 and later, which drivers now do in every version:
//
//   value = max(integer / greatest, -1)
float VertexAttribute::floatAt(std::size_t element, int column, int component) const {
    if (type == Type::Float && component < components && column < columns) [[likely]] {
        const std::size_t columnSize = components * sizeof(float);
        return numberAt<float>(buffer->data() + offset + column * columnSize +
                               component * sizeof(float) +
                               element * (stride != 0 ? stride : columns * columnSize));
    }
    const auto [value, greatest] = componentAt(*this, element, column, component);
    return static_cast<float>(isNormalized && type >= Type::Int8 ? std::max(value / greatest, -1.0)
                                                                 : value);
}

std::int32_t VertexAttribute::integerAt(std::size_t element, int column, int component) const {
    return static_cast<std::int32_t>(
        static_cast<std::int64_t>(componentAt(*this, element, column, component).value));
}

void VertexAttribute::validate(std::size_t elementsNeeded) const {
    const auto refuse = [&](const std::string& problem) {
        return Error(fmt::format(R"(the attribute "{}" {})", name, problem));
    };
    if (components < (isPackedType(type) ? 4 : 1) || components > 4 || columns < 1 || columns > 4) {
        throw refuse("needs 1 to 4 columns of 1 to 4 components, and a packed type needs all 4");
    }
    if (divisor < 1) {
        throw refuse("needs a divisor of 1 or more");
    }
    if (constexpr std::size_t longestStride = 2048; stride > longestStride) {
        throw refuse(
            fmt::format("has a stride of {} bytes; the most is {}", stride, longestStride));
    }
    if (elementCount() < elementsNeeded) {
        throw refuse(fmt::format("has {} elements in its buffer, but {} are needed", elementCount(),
                                 elementsNeeded));
    }
}

}  // namespace raster
