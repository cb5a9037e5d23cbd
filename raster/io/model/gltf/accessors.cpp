#include "raster/io/model/gltf/accessors.h"

#include <fmt/format.h>

#include <cstring>
#include <functional>
#include <limits>

namespace raster::gltf {
namespace {

// An accessor that has no buffer stands for a list of zeros. The file's size puts no bound on the
// length of that list, so this limit does.
constexpr std::size_t mostZeros = std::size_t{1} << 24;

// Calls `use` with a zero of the C++ type that the owner's componentType names. glTF numbers its
// types as OpenGL does.
template <class Use>
auto withComponentType(const Json& owner, Use use) {
    switch (countOf(owner.at("componentType"))) {
            // clang-format off
        case 5120: return use(std::int8_t{});
        case 5121: return use(std::uint8_t{});
        case 5122: return use(std::int16_t{});
        case 5123: return use(std::uint16_t{});
        case 5125: return use(std::uint32_t{});
        case 5126: return use(float{});
        default:   throw Malformed("an accessor has an unknown componentType");
            // clang-format on
    }
}

int widthOf(const Json& accessor) {
    const std::string type = accessor.at("type");
    if (type != "SCALAR" && type != "VEC2" && type != "VEC3" && type != "VEC4") {
        throw Malformed(
            fmt::format("an accessor holds {} where numbers or vectors are needed", type));
    }
    return type == "SCALAR" ? 1 : type.back() - '0';
}

// Reads a list of elements out of a buffer. `place` is the JSON object that has the bufferView and
// the byteOffset, and `format` is the one that has the componentType.
template <class Element, class Convert>
std::vector<Element> readElements(File& file, const Json& place, const Json& format, int width,
                                  std::size_t count, Convert convert) {
    const std::string_view bytes = file.bytesOfView(place.at("bufferView"));
    const std::size_t offset = countAt(place, "byteOffset");
    return withComponentType(format, [&](auto component) {
        const std::size_t size = width * sizeof component;
        const std::size_t stride =
            std::max(size, countAt(file.item("bufferViews", place["bufferView"]), "byteStride"));
        if (count > 0 &&
            (offset + size > bytes.size() || count - 1 > (bytes.size() - offset - size) / stride)) {
            throw Malformed(
                fmt::format("an accessor of {} elements runs past the end of its data", count));
        }
        std::vector<Element> elements(count);
        for (std::size_t i = 0; i < count; ++i) {
            glm::vec<4, decltype(component)> stored(0);
            std::memcpy(&stored.x, &bytes[offset + i * stride], size);
            elements[i] = convert(glm::dvec4(stored));
        }
        return elements;
    });
}

unsigned asIndex(const glm::dvec4& stored) {
    if (const bool fits = stored.x >= 0 && stored.x < 0x1p32; !fits) {
        throw Malformed(fmt::format("{} cannot be an index", stored.x));
    }
    return static_cast<unsigned>(stored.x);
}

template <class Element, class Convert>
std::vector<Element> readAccessor(File& file, const Json& accessor, Convert convert) {
    const std::size_t count = countOf(accessor.at("count"));
    const int width = widthOf(accessor);
    if (!accessor.contains("bufferView") && count > mostZeros) {
        throw Malformed(fmt::format("an accessor of {} elements has no data", count));
    }
    std::vector<Element> elements =
        accessor.contains("bufferView")
            ? readElements<Element>(file, accessor, accessor, width, count, convert)
            : std::vector<Element>(count, convert(glm::dvec4(0)));

    // A sparse accessor lists some of the elements again, with values that replace those just read.
    if (const Json& sparse = memberOf(accessor, "sparse"); !sparse.empty()) {
        const std::size_t changes = countOf(sparse.at("count"));
        const auto places = readElements<unsigned>(file, sparse.at("indices"), sparse["indices"], 1,
                                                   changes, asIndex);
        const auto values =
            readElements<Element>(file, sparse.at("values"), accessor, width, changes, convert);
        for (std::size_t i = 0; i < changes; ++i) {
            if (places[i] >= count) {
                throw Malformed("a sparse accessor replaces an element that it does not have");
            }
            elements[places[i]] = values[i];
        }
    }
    return elements;
}

// Returns the stored value that stands for 1. For normalized unsigned bytes, that is 255.
double unitOf(const Json& accessor) {
    return withComponentType(accessor, [&](auto component) {
        using Limits = std::numeric_limits<decltype(component)>;
        return Limits::is_integer && accessor.value("normalized", false)
                   ? static_cast<double>(Limits::max())
                   : 1.0;
    });
}

}  // namespace

std::vector<glm::vec4> vectorsOf(File& file, const Json& accessorIndex) {
    const Json& accessor = file.item("accessors", accessorIndex);
    const double unit = unitOf(accessor);
    const glm::dvec4 lacking(0, 0, 0, widthOf(accessor) < 4 ? 1 : 0);
    return readAccessor<glm::vec4>(file, accessor, [&](const glm::dvec4& stored) {
        return (unit == 1 ? stored : glm::max(stored / unit, -1.0)) + lacking;
    });
}

std::vector<float> numbersOf(File& file, const Json& accessorIndex) {
    const int width = widthOf(file.item("accessors", accessorIndex));
    std::vector<float> numbers;
    for (const glm::vec4& vector : vectorsOf(file, accessorIndex)) {
        numbers.insert(numbers.end(), &vector.x, &vector.x + width);
    }
    if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
        throw Malformed(
            fmt::format("accessor {} holds a number that is not finite", countOf(accessorIndex)));
    }
    return numbers;
}

// A matrix is read as four vectors, which are its columns.
std::vector<glm::dmat4> matricesOf(File& file, const Json& accessorIndex) {
    Json accessor = file.item("accessors", accessorIndex);
    if (accessor.at("type") != "MAT4" || accessor.contains("sparse")) {
        throw Malformed(
            fmt::format("accessor {} must be a plain list of MAT4", countOf(accessorIndex)));
    }
    accessor["type"] = "VEC4";
    accessor["count"] = 4 * countOf(accessor.at("count"));
    const auto columns = readAccessor<glm::dvec4>(file, accessor, std::identity());
    std::vector<glm::dmat4> matrices;
    for (std::size_t i = 0; i < columns.size(); i += 4) {
        matrices.emplace_back(columns[i], columns[i + 1], columns[i + 2], columns[i + 3]);
    }
    return matrices;
}

std::vector<unsigned> indicesOf(File& file, const Json& accessorIndex) {
    return readAccessor<unsigned>(file, file.item("accessors", accessorIndex), asIndex);
}

}  // namespace raster::gltf
