#include "raster/io/scene/scene_models.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "raster/base/text.h"
#include "raster/io/model/gltf/model.h"
#include "raster/io/model/model_file.h"
#include "raster/io/scene/scene_shaders.h"
#include "raster/io/scene/scene_values.h"
#include "raster/scene/shapes.h"

namespace raster {
namespace {

struct Shape {
    std::string_view name;
    Mesh (*make)(int rings, int segments);
    // Closed shapes cull their back faces, which cannot be seen from outside.
    Cull cull;
};

constexpr std::array<Shape, 6> shapes{{
    {"sphere", sphereMesh, Cull::Back},
    {"cylinder", cylinderMesh, Cull::Back},
    {"torus", torusMesh, Cull::Back},
    {"cube", [](int, int) { return cubeMesh(); }, Cull::Back},
    {"plane", [](int, int) { return planeMesh(); }, Cull::None},
    {"triangle", [](int, int) { return triangleMesh(); }, Cull::None},
}};

// For each PrimitiveTopology, the number of indices in one primitive of a list, or 0 for a strip, a
// loop or a fan.
constexpr std::array<std::size_t, 11> indicesPerPrimitive{1, 2, 0, 0, 3, 0, 0, 4, 0, 6, 0};

constexpr unsigned restartIndex = 0xffffffff;

// Reads a list of indices, which may be flat, as in [0, 1, 2, …], or grouped, as in [[0, 1, 2], …].
// A group is one primitive or, if `corners` is 0, one strip.
std::vector<unsigned> indicesOf(const Value& value, std::size_t vertexCount, std::size_t corners) {
    std::vector<unsigned> indices;
    for (const Value& item : value.list()) {
        if (item.isList() && corners > 0) {
            item.numbers(corners);
        } else if (item.isList() && !indices.empty()) {
            indices.push_back(restartIndex);
        }
        for (const Value& index : itemsOf(item)) {
            if (index.integer() < 0 || std::cmp_greater_equal(index.integer(), vertexCount)) {
                index.mustBe(fmt::format("from 0 to {}, to name one of the {} positions",
                                         vertexCount - 1, vertexCount));
            }
            indices.push_back(index.integer());
        }
    }
    return indices;
}

// Reads a list such as "colors", which must have one entry for each position.
template <class Attribute, class Convert>
void readAttribute(const Table& table, std::string_view key, std::size_t count,
                   std::vector<Attribute>& list, Convert convert) {
    if (const std::optional<Value> values = table.find(key)) {
        for (const Value& value : values->list()) {
            list.push_back(convert(value));
        }
        if (list.size() != count) {
            values->fail(fmt::format("there are {} {} for {} positions; give one for each",
                                     list.size(), key, count));
        }
    }
}

Model inlineModelOf(const Table& table, const Value& positions) {
    Mesh mesh;
    std::vector<unsigned> indices;
    for (const Value& position : positions.list()) {
        indices.push_back(mesh.positions.size());
        mesh.positions.emplace_back(vectorOf(position));
    }
    if (mesh.positions.empty()) {
        positions.mustBe("a list of [x, y, z]");
    }
    auto topology = PrimitiveTopology::Triangles;
    read(table, "primitive", topology, namedIn<PrimitiveTopology>(topologyNames));
    const std::size_t corners = indicesPerPrimitive[static_cast<int>(topology)];
    const std::optional<Value> givenIndices = table.find("indices");
    if (givenIndices) {
        indices = indicesOf(*givenIndices, mesh.positions.size(), corners);
    }
    mesh.assemble({topology, indices, restartIndex});
    if (mesh.primitiveCount() == 0 || (corners > 0 && indices.size() % corners != 0)) {
        const Value& culprit = givenIndices ? *givenIndices : positions;
        constexpr std::array advice{"enough for one primitive", "one for each point",
                                    "two for each line",        "three for each triangle",
                                    "four for each line",       "",
                                    "six for each triangle"};
        culprit.fail(fmt::format("\"{}\" has {} entries; give {}", culprit.key(), indices.size(),
                                 advice[corners]));
    }
    if (corners > 0 && corners <= 3) {  // A plain list says nothing that the primitives do not.
        mesh.sequence.reset();
    }
    readAttribute(table, "colors", mesh.positions.size(), mesh.colors, rgbaOf);
    readAttribute(table, "texcoords", mesh.positions.size(), mesh.texcoords,
                  [](const Value& value) { return glm::make_vec2(value.numbers(2).data()); });
    return Model::ofMesh(positions.where(), std::move(mesh), Cull::None);
}

double trianglesHeldBy(const Model& model) {
    std::set<const Mesh*> meshes;
    std::size_t count = 0;
    for (const Surface& surface : model.surfaces) {
        count += meshes.insert(surface.mesh.get()).second ? surface.mesh->primitiveCount() : 0;
    }
    return static_cast<double>(count);
}

}  // namespace

bool isShapeName(std::string_view name) {
    return std::ranges::count(shapes, name, &Shape::name) > 0;
}

void readAnimation(const Table& table, Object& object) {
    std::vector<std::string> names;
    for (std::size_t i = 0; object.model->rig && i < object.model->rig->animations.size(); ++i) {
        names.push_back(object.model->rig->animations[i].name);
    }
    const std::optional<Value> choice = table.find("animation");
    object.isAnimationChosen = choice.has_value();
    if (choice ? choice->isBoolean() && !choice->boolean() : names.empty()) {
        return;
    }
    const std::ptrdiff_t index = !choice || choice->isBoolean() ? 0
                                 : choice->isText()
                                     ? std::ranges::find(names, choice->text()) - names.begin()
                                     : choice->integer();
    if (choice && (index < 0 || index >= std::ssize(names))) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            names[i] = fmt::format(R"(number {} "{}")", i, names[i]);
        }
        choice->fail(names.empty() ? object.model->name + " has no animations"
                                   : fmt::format("there is no such animation; {} has {}",
                                                 object.model->name, fmt::join(names, ", ")));
    }
    object.animation = index;
}

std::shared_ptr<const Model> ModelLibrary::modelOf(const Table& table, const Object& object) {
    const std::optional<Value> mesh = table.find("mesh"), positions = table.find("positions");
    const bool fillsScreen = object.shader && object.shader->fillsScreen();
    if (const std::optional<Value> shader = fragmentShaderOf(table);
        shader && (fillsScreen || (!mesh && !positions))) {
        return shapeModel(fillsScreen ? "plane" : "sphere", *shader, table.find("detail"));
    }
    if (positions) {
        if (mesh) {
            positions->fail(R"(an object takes "mesh" or "positions", not both; remove one)");
        }
        return std::make_shared<const Model>(inlineModelOf(table, *positions));
    }
    if (!mesh) {
        table.fail(R"(this object has no geometry; give it a "mesh" or "positions")");
    }
    warnOfReplaced(table, "mesh", {"indices", "colors", "texcoords", "primitive"}, warn_);
    const std::string name = lowerCase(mesh->text());
    return isShapeName(name) ? shapeModel(name, *mesh, table.find("detail"))
                             : fileModel(*mesh, table.find("variant"));
}

std::shared_ptr<const Model> ModelLibrary::shapeModel(std::string_view name, const Value& blamed,
                                                      const std::optional<Value>& detail) {
    int rings = 32, segments = 64;
    if (detail) {
        detail->numbers(2);
        rings = detail->list()[0].integer();
        segments = detail->list()[1].integer();
    }
    return shared(fmt::format("{} {} {}", name, rings, segments), detail.value_or(blamed), [&] {
        const Shape& shape = *std::ranges::find(shapes, name, &Shape::name);
        Model model = Model::ofMesh(std::string(name), shape.make(rings, segments), shape.cull);
        model.isBuiltIn = true;
        model.isConvex = name != "torus";
        return model;
    });
}

std::shared_ptr<const Model> ModelLibrary::fileModel(const Value& mesh,
                                                     const std::optional<Value>& variant) {
    std::error_code ignored;
    if (!mesh.path().has_extension() && !std::filesystem::exists(mesh.path(), ignored)) {
        mesh.fail(fmt::format(
            "\"{}\" is neither a file nor a built-in shape; the shapes are sphere, cube, "
            "plane, triangle, cylinder and torus",
            mesh.text()));
    }
    const std::filesystem::path path = mesh.path();
    if (variant && gltf::isGltf(path)) {
        const std::string name =
            variant->isText() ? variant->text() : std::to_string(variant->integer());
        return shared(fmt::format("variant {:?} {}", name, path.string()), *variant, [&] {
            return withinMemory(path.string(),
                                [&] { return gltf::loadModel(path, name, ledger_); });
        });
    }
    return shared("file " + path.string(), mesh, [&] {
        return withinMemory(path.string(),
                            [&] { return loadModel(path, colorEncoding_, ledger_, warn_); });
    });
}

std::shared_ptr<const Model> ModelLibrary::shared(const std::string& key, const Value& blamed,
                                                  const std::function<Model()>& make) {
    std::shared_ptr<const Model>& model = models_[key];
    if (!model) {
        model = std::make_shared<const Model>(blamed.blamedFor(make));
        blamed.blamedFor([&] { ledger_.add(triangleLimit, trianglesHeldBy(*model), model->name); });
    }
    return model;
}

}  // namespace raster
