#include "raster/io/scene/scene_instances.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "raster/io/scene/scene_values.h"

namespace raster {
namespace {

std::optional<Value> instanceCountOf(const Table& object) {
    const std::optional<Value> value = object.plainValueOf("instances");
    return value && !value->isList() ? value : std::nullopt;
}

// Returns the attribute that has one element for each of the tables. It holds integers if every
// number is one, since those can feed an input of either type.
VertexAttribute instanceAttributeOf(const std::string& name, const std::vector<Table>& instances) {
    std::vector<double> numbers;
    std::size_t length = 0, columns = 1;
    for (const Table& instance : instances) {
        const std::optional<Value> value = instance.table("attributes").find(name);
        if (!value) {
            instance.fail(
                fmt::format(R"(this instance lacks the attribute "{}", which another has)", name));
        }
        const std::vector<double> own = flatNumbersOf(*value);
        if (numbers.empty()) {
            length = own.size();
            const bool isNested = value->isList() && !own.empty() && value->list().front().isList();
            columns = isNested ? value->list().size() : length == 16 ? 4 : length == 9 ? 3 : 1;
        }
        if (length == 0 || columns > 4 || length % columns != 0 || length / columns > 4 ||
            own.size() != length) {
            value->mustBe("a number, a vector or a matrix, of the same size in every instance");
        }
        numbers.insert(numbers.end(), own.begin(), own.end());
    }
    const bool isWhole = std::ranges::all_of(numbers, [](double number) {
        return number == std::floor(number) && std::abs(number) < 0x1p31;
    });
    VertexAttribute attribute =
        isWhole
            ? VertexAttribute::of(name, std::vector<std::int32_t>(numbers.begin(), numbers.end()))
            : VertexAttribute::of(name, std::vector<float>(numbers.begin(), numbers.end()));
    attribute.columns = static_cast<int>(columns);
    attribute.components = static_cast<int>(length / columns);
    return attribute;
}

std::vector<VertexAttribute> instanceAttributesOf(const std::vector<Table>& instances) {
    std::vector<VertexAttribute> attributes;
    for (const Table& instance : instances) {
        for (const std::string& name : instance.table("attributes").keys()) {
            if (std::ranges::count(attributes, name, &VertexAttribute::name) == 0) {
                attributes.push_back(instanceAttributeOf(name, instances));
            }
        }
    }
    return attributes;
}

// Returns attributes that start at a later element.
auto attributesFrom(std::size_t element, std::vector<VertexAttribute> attributes) {
    for (VertexAttribute& attribute : attributes) {
        attribute.offset = element * attribute.elementStride();
    }
    return std::make_shared<const std::vector<VertexAttribute>>(std::move(attributes));
}

}  // namespace

glm::dmat4 transformOf(const Table& table, const Warn& warn) {
    glm::dvec3 scale(1), degrees(0), translation(0);
    read(table, "scale", scale, [](const Value& value) {
        return value.isList() ? vectorOf(value) : glm::dvec3(value.number());
    });
    read(table, "rotate", degrees, vectorOf);
    read(table, "translate", translation, vectorOf);

    glm::dmat4 matrix = glm::translate(glm::dmat4(1), translation);
    for (const int axis : {2, 1, 0}) {
        matrix = glm::rotate(matrix, glm::radians(degrees[axis]), glm::dmat3(1)[axis]);
    }
    matrix = glm::scale(matrix, scale);
    read(table, "matrix", matrix, affineMatrixOf);
    warnOfReplaced(table, "matrix", {"scale", "rotate", "translate"}, warn);
    return matrix;
}

std::vector<Table> instanceTablesOf(const Table& object) {
    return instanceCountOf(object) ? std::vector<Table>()
                                   : object.tables("instances", /*atLeast=*/1);
}

std::vector<Instance> instancesOf(const Table& object, const Warn& warn) {
    if (const std::optional<Value> count = instanceCountOf(object)) {
        return {{.copies = {integerWithin(1, maxInstances)(*count)}}};
    }
    const std::vector<Table> tables = instanceTablesOf(object);
    const std::vector<VertexAttribute> attributes = instanceAttributesOf(tables);
    if (!attributes.empty() &&
        std::ranges::all_of(tables, [](const Table& table) { return table.keys().size() == 1; })) {
        return {{.copies = {static_cast<int>(tables.size()), attributesFrom(0, attributes)}}};
    }
    std::vector<Instance> instances;
    for (const Table& table : tables) {
        table.allowOnly(
            {"scale", "rotate", "translate", "matrix", "color", "uniforms", "attributes"});
        Instance instance{.instanceToModel = transformOf(table, warn)};
        read(table, "color", instance.color, rgbaOf);
        instance.copies.attributes =
            attributes.empty() ? nullptr : attributesFrom(instances.size(), attributes);
        instances.push_back(std::move(instance));
    }
    return instances;
}

}  // namespace raster
