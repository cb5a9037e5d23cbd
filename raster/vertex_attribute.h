// A vertex attribute that lies in a buffer of bytes, in any layout and type that OpenGL's
// glVertexAttribPointer can describe (OpenGL 3.3 core, 2.8).
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace raster {

struct VertexAttribute {
    // The last two pack four components into 32 bits, with x in the lowest ten.
    enum class Type {
        Float,
        Half,
        Double,
        Int8,
        Uint8,
        Int16,
        Uint16,
        Int32,
        Uint32,
        Int1010102,
        Uint1010102
    };

    std::string name{};  // of the vertex shader's input
    // Several attributes may share one buffer, interleaved or one after another.
    std::shared_ptr<const std::vector<std::byte>> buffer{};
    Type type = Type::Float;
    int components = 4;
    int columns = 1;  // A matrix has several columns, which follow one another in the buffer.
    // If this is set, an input of floats gets an integer as a fraction from -1 or 0 to 1.
    bool isNormalized = false;
    // These are in bytes. A stride of 0 means that the elements lie side by side.
    std::size_t offset = 0, stride = 0;
    // In an attribute of instances, this many instances in a row share each element.
    int divisor = 1;

    // Makes an attribute from floats, 32-bit integers, or GLM's vectors or matrices of those.
    template <class Value>
    static VertexAttribute of(std::string name, const std::vector<Value>& values);

    // Only such an attribute can feed an input of integers.
    bool holdsIntegers() const { return type >= Type::Int8 && type <= Type::Uint32; }
    std::size_t columnBytes() const;
    std::size_t elementStride() const { return stride > 0 ? stride : columnBytes() * columns; }
    std::size_t elementCount() const;

    // Returns one component as a shader's input of floats or of integers gets it. The components
    // that the attribute lacks come from (0, 0, 0, 1).
    float floatAt(std::size_t element, int column, int component) const;
    std::int32_t integerAt(std::size_t element, int column, int component) const;

    // Throws Error if the layout is invalid, or if the buffer has fewer elements than are needed.
    void validate(std::size_t elementsNeeded) const;
};

template <class Value>
VertexAttribute VertexAttribute::of(std::string name, const std::vector<Value>& values) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(values));
    VertexAttribute attribute{std::move(name), std::make_shared<const std::vector<std::byte>>(
                                                   bytes.begin(), bytes.end())};
    const auto describe = [&]<class Scalar>(Scalar) {
        static_assert(sizeof(Scalar) == 4, "fill in a VertexAttribute's fields for other types");
        attribute.type = std::is_floating_point_v<Scalar> ? Type::Float
                         : std::is_signed_v<Scalar>       ? Type::Int32
                                                          : Type::Uint32;
    };
    if constexpr (std::is_arithmetic_v<Value>) {
        describe(Value());
    } else {
        describe(typename Value::value_type());
    }
    if constexpr (requires { typename Value::col_type; }) {
        attribute.columns = Value::length();
    }
    attribute.components = static_cast<int>(sizeof(Value)) / 4 / attribute.columns;
    return attribute;
}

}  // namespace raster
