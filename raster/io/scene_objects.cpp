#include "raster/io/scene_objects.h"

#include <algorithm>
#include <array>
#include <glm/gtc/matrix_transform.hpp>
#include <map>

#include "raster/error.h"
#include "raster/io/model_file.h"
#include "raster/io/scene_shaders.h"
#include "raster/io/scene_values.h"
#include "raster/scene/shapes.h"
#include "raster/text.h"

namespace raster {
namespace {

struct Shape {
    std::string_view name;
    Mesh (*make)(int rings, int segments);
    Cull cull;  // nobody sees the inside of a closed shape
};

constexpr std::array<Shape, 6> shapes{{
    {"sphere", sphereMesh, Cull::Back},
    {"cylinder", cylinderMesh, Cull::Back},
    {"torus", torusMesh, Cull::Back},
    {"cube", [](int, int) { return cubeMesh(); }, Cull::Back},
    {"plane", [](int, int) { return planeMesh(); }, Cull::None},
    {"triangle", [](int, int) { return triangleMesh(); }, Cull::None},
}};

// Either [0, 1, 2, …] or [[0, 1, 2], …].
std::vector<unsigned> indicesOf(const Value& value, std::size_t vertexCount) {
    std::vector<unsigned> indices;
    for (const Value& item : value.list()) {
        if (item.isList()) {
            item.numbers(3);
        }
        for (const Value& index : item.isList() ? item.list() : std::vector{item}) {
            if (index.integer() < 0 || std::cmp_greater_equal(index.integer(), vertexCount)) {
                index.mustBe(fmt::format("from 0 to {}, to name one of the {} positions",
                                         vertexCount - 1, vertexCount));
            }
            indices.push_back(index.integer());
        }
    }
    return indices;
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
    const std::optional<Value> givenIndices = table.find("indices");
    if (givenIndices) {
        indices = indicesOf(*givenIndices, mesh.positions.size());
    }
    if (indices.empty() || indices.size() % 3 != 0) {
        const Value& culprit = givenIndices ? *givenIndices : positions;
        culprit.fail(fmt::format("\"{}\" has {} entries; give three for each triangle",
                                 culprit.key(), indices.size()));
    }
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        mesh.triangles.emplace_back(indices[i], indices[i + 1], indices[i + 2]);
    }
    if (const std::optional<Value> colors = table.find("colors")) {
        for (const Value& color : colors->list()) {
            mesh.colors.emplace_back(vectorOf(color), 1);
        }
        if (mesh.colors.size() != mesh.positions.size()) {
            colors->fail(fmt::format("there are {} colors for {} positions; give one for each",
                                     mesh.colors.size(), mesh.positions.size()));
        }
    }
    return Model::ofMesh(positions.where(), std::move(mesh), Cull::None);
}

class ModelLibrary {
public:
    explicit ModelLibrary(const Warn& warn) : warn_(warn) {}

    std::shared_ptr<const Model> modelOf(const Table& table, const UserShader* shader) {
        const std::optional<Value> mesh = table.find("mesh");
        if (shader != nullptr && (shader->fillsScreen() || (!mesh && !table.find("positions")))) {
            const Shape& shape = *std::ranges::find(
                shapes, shader->fillsScreen() ? "plane" : "sphere", &Shape::name);
            return shapeModel(shape, *table.find("fragment_shader"), table.find("detail"));
        }
        if (const std::optional<Value> positions = table.find("positions")) {
            if (mesh) {
                positions->fail(R"(an object takes "mesh" or "positions", not both; remove one)");
            }
            return std::make_shared<const Model>(inlineModelOf(table, *positions));
        }
        if (!mesh) {
            table.fail(R"(this object has no geometry; give it a "mesh" or "positions")");
        }
        warnOfReplaced(table, "mesh", {"indices", "colors"}, warn_);
        const auto* shape = std::ranges::find(shapes, lowerCase(mesh->text()), &Shape::name);
        return shape != shapes.end() ? shapeModel(*shape, *mesh, table.find("detail"))
                                     : fileModel(*mesh);
    }

private:
    std::shared_ptr<const Model> shapeModel(const Shape& shape, const Value& mesh,
                                            const std::optional<Value>& detail) {
        int rings = 32, segments = 64;
        if (detail) {
            detail->numbers(2);
            rings = detail->list()[0].integer();
            segments = detail->list()[1].integer();
        }
        return shared(
            fmt::format("{} {} {}", shape.name, rings, segments), detail.value_or(mesh), [&] {
                Model model =
                    Model::ofMesh(std::string(shape.name), shape.make(rings, segments), shape.cull);
                model.isBuiltIn = true;
                return model;
            });
    }

    std::shared_ptr<const Model> fileModel(const Value& mesh) {
        std::error_code ignored;
        if (!mesh.path().has_extension() && !std::filesystem::exists(mesh.path(), ignored)) {
            mesh.fail(fmt::format(
                "\"{}\" is neither a file nor a built-in shape; the shapes are sphere, cube, "
                "plane, triangle, cylinder and torus",
                mesh.text()));
        }
        return shared("file " + mesh.path().string(), mesh,
                      [&] { return loadModel(mesh.path(), warn_); });
    }

    template <class Make>
    std::shared_ptr<const Model> shared(const std::string& key, const Value& blamed, Make make) {
        std::shared_ptr<const Model>& model = models_[key];
        model = model ? model : std::make_shared<const Model>(blamed.blamedFor(make));
        return model;
    }

    const Warn& warn_;
    std::map<std::string, std::shared_ptr<const Model>> models_;
};

// Scale, then rotate about x, y and z, then translate.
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

Instance instanceOf(const Table& table, const Warn& warn) {
    table.allowOnly({"scale", "rotate", "translate", "matrix", "color"});
    Instance instance{.instanceToModel = transformOf(table, warn)};
    read(table, "color", instance.color, vectorOf);
    return instance;
}

Object objectOf(const Table& table, ModelLibrary& models, ShaderLibrary& shaders,
                const Warn& warn) {
    table.allowOnly({"mesh",   "positions",     "indices",         "colors",    "instances",
                     "detail", "scale",         "rotate",          "translate", "matrix",
                     "color",  "normals",       "crease_angle",    "winding",   "cull",
                     "shader", "vertex_shader", "fragment_shader", "uniforms",  "bind"});
    Object object{.modelToWorld = transformOf(table, warn), .instances = {}};
    for (const Table& instance : table.tables("instances", /*atLeast=*/1)) {
        object.instances.push_back(instanceOf(instance, warn));
    }
    read(table, "color", object.color, vectorOf);
    read(table, "normals", object.normals, [](const Value& value) {
        using enum Normals;
        return value.oneOf<Normals>(
            {{"auto", Auto}, {"flat", Flat}, {"smooth", Smooth}, {"crease", Crease}});
    });
    read(table, "crease_angle", object.creaseDegrees, [](const Value& value) {
        if (value.number() < 0 || value.number() > 180) {
            value.mustBe("from 0 to 180 degrees");
        }
        return value.number();
    });
    read(table, "winding", object.fixWinding,
         [](const Value& value) { return value.oneOf<bool>({{"keep", false}, {"fix", true}}); });
    read(table, "cull", object.cull, [](const Value& value) {
        using enum Cull;
        return value.oneOf<Cull>({{"none", None}, {"back", Back}, {"front", Front}});
    });
    if (const std::optional<Value> shader = table.find("shader")) {
        shader->indexAmong({"lambert"});
    }
    warnOfReplaced(table, "fragment_shader", {"shader"}, warn);
    object.shader = shaders.shaderOf(table);
    // Last, so that a typo is not reported after a long load.
    object.model = models.modelOf(table, object.shader.get());
    return object;
}

}  // namespace

std::vector<Object> objectsOf(const std::vector<Table>& tables, const Warn& warn,
                              FilesRead& files) {
    ModelLibrary models(warn);
    ShaderLibrary shaders(warn, files);
    std::vector<Object> objects;
    objects.reserve(tables.size());
    for (const Table& table : tables) {
        objects.push_back(objectOf(table, models, shaders, warn));
    }
    shaders.checkUniformsWereTaken();
    return objects;
}

}  // namespace raster
