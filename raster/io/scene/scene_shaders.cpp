#include "raster/io/scene/scene_shaders.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/glsl/front/includes.h"
#include "raster/glsl/link.h"
#include "raster/io/common/files.h"
#include "raster/io/scene/scene_instances.h"
#include "raster/io/scene/scene_shadertoy.h"
#include "raster/io/scene/scene_values.h"

namespace raster {
namespace {

constexpr Limit shaderSizeLimit{glsl::maxSourceBytes, "bytes", "shorten the shader"};

GlslFile shaderFileOf(const Value& value, Ledger& ledger) {
    const auto readInclude = [&](const std::filesystem::path& path) -> std::optional<std::string> {
        ledger.note(path);
        if (!std::filesystem::is_regular_file(path)) {
            return std::nullopt;
        }
        return ledger.read(path, shaderSizeLimit);
    };
    return glsl::withIncludes({value.path().string(), value.blamedFor([&] {
                                   return ledger.read(value.path(), shaderSizeLimit);
                               })},
                              readInclude);
}

// Collects the entries of [object.bind]. TOML reads `light.position = …` as a nested table, but to
// a shader it is one name, so nested keys are joined with dots.
void addBinds(const Table& table, const std::string& prefix, glsl::Bind& bind) {
    for (const std::string& key : table.keys()) {
        addBinds(table.partsOf(key), prefix + key + '.', bind);
        if (const std::optional<Value> ours = table.plainValueOf(key)) {
            if (!glsl::attributeMeantBy(ours->text(), {}) &&
                !glsl::uniformMeantBy(ours->text(), {}) &&
                !glsl::materialInputMeantBy(ours->text(), {}, true) &&
                !glsl::materialInputMeantBy(ours->text(), {}, false)) {
                ours->mustBe(fmt::format("one of {}, {}", glsl::attributeNameList(),
                                         glsl::uniformNameList()));
            }
            bind[prefix + key] = ours->text();
        }
    }
}

void checkStages(const Table& table, const Warn& warn) {
    const bool hasFragment = fragmentShaderOf(table).has_value();
    for (const char* key : {"vertex_shader", "geometry_shader"}) {
        if (const std::optional<Value> stage = table.find(key); stage && !hasFragment) {
            stage->fail(fmt::format(R"(a "{}" needs a "fragment_shader" too)", key));
        }
    }
    if (const std::optional<Value> geometry = table.find("geometry_shader");
        geometry && !table.find("vertex_shader")) {
        geometry->fail(R"(a "geometry_shader" needs a "vertex_shader" too)");
    }
    if (const std::optional<Value> fullScreen = table.find("fullscreen");
        fullScreen && fullScreen->boolean()) {
        if (!hasFragment) {
            fullScreen->fail(R"(a "fullscreen" object needs a "fragment_shader")");
        }
        warnOfReplaced(table, "fullscreen", {"mesh", "positions"}, warn);
    }
}

// Throws Error for an attribute of the instances that the vertex shader does not have.
void checkAttributesAreRead(const Table& table, const Object& object) {
    const auto& attributes = object.instances.front().copies.attributes;
    for (const VertexAttribute& attribute :
         attributes ? *attributes : std::vector<VertexAttribute>()) {
        if (!object.shader ||
            std::ranges::count(glsl::tokensOf(object.shader->unfed().linked().vertexFile),
                               attribute.name, &glsl::Token::text) == 0) {
            instanceTablesOf(table)
                .front()
                .table("attributes")
                .find(attribute.name)
                ->fail(fmt::format(R"(the object has no vertex shader with an input "{}")",
                                   attribute.name));
        }
    }
}

// Returns a text that is the same for two objects only if they can share their compiled code.
std::string cacheKeyOf(const Table& table, const Value& fragment, const GlslSources& sources) {
    std::string key =
        fmt::format("{}\n{} {} {} {} {} {} {}", fragment.path().string(), sources.mayFillScreen,
                    sources.fillsScreen == true, sources.fillsScreen == false, sources.cubeMaps,
                    sources.volumes, sources.attributes, sources.colorTargets);
    for (const char* stage : {"vertex_shader", "geometry_shader"}) {
        key += '\n' + (table.find(stage) ? table.find(stage)->path().string() : "");
    }
    for (const auto& [theirs, ours] : sources.bind) {
        key += fmt::format("\n{}={}", theirs, ours);
    }
    return key;
}

}  // namespace

std::optional<Value> fragmentShaderOf(const Table& object) {
    const std::optional<Value> fragment = object.find("fragment_shader"),
                               shader = object.find("shader");
    return !fragment && shader && shader->isText() && shader->path().has_extension() ? shader
                                                                                     : fragment;
}

void ShaderLibrary::readShader(const Table& table, Object& object) {
    checkStages(table, warn_);
    const std::optional<Value> fragment = fragmentShaderOf(table);
    const Table given = table.table("uniforms");
    std::optional<ShaderSetup> setup;
    std::optional<MaterialShader> material;
    if (fragment && extensionOf(fragment->path()) == ".json") {
        GlslSources sources = settingsOf(table, object);
        readOtherStages(table, sources);
        setup = readShadertoy(table, *fragment, sources, samplers_, uniforms_, warn_, ledger_);
    } else {
        if (fragment) {
            const Compiled& own = compiled(table, *fragment, settingsOf(table, object));
            setup = {own.shader};
            material = own.material;
        }
        uniforms_.read(given, given.keys(), setup ? &*setup : nullptr);
    }
    readInstanceUniforms(table, object, setup ? &*setup : nullptr);
    if (material) {
        setup->given.names.merge(MaterialShader::uniformsSetByScene());
        warnOfUnset(UserShader(setup->shader, setup->given));
        object.materialShader =
            std::make_shared<const MaterialShader>(material->with(setup->presets));
    } else if (setup) {
        object.shader = std::make_shared<const UserShader>(setup->shader, setup->given);
    }
    checkAttributesAreRead(table, object);
}

void ShaderLibrary::readInstanceUniforms(const Table& table, Object& object, ShaderSetup* setup) {
    const std::vector<Table> instances = instanceTablesOf(table);
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const Table given = instances[i].table("uniforms");
        if (given.keys().empty()) {
            continue;
        }
        if (setup == nullptr) {
            return uniforms_.read(given, given.keys(), nullptr);
        }
        ShaderSetup own{setup->shader};
        uniforms_.read(given, given.keys(), &own);
        setup->given.byInstances.merge(own.given.names);
        object.instances[i].uniforms = std::make_shared<const Presets>(std::move(own.presets));
    }
}

void ShaderLibrary::connectMaterials(Object& object) {
    if (object.shader) {
        object.shader =
            std::make_shared<const UserShader>(object.shader->withInputsFrom(object.materials));
        warnOfUnset(*object.shader);
    }
}

void ShaderLibrary::warnOfUnset(const UserShader& shader) {
    shader.warnOfUnset(warn_);
    for (const std::string& name : shader.unset()) {
        if (shader.unfed().find(name)->scalar == GlslUniform::Scalar::Texture) {
            ledger_.missingTextures.insert(
                fmt::format(R"(nobody gives the sampler "{}" an image)", name));
        }
    }
}

// Returns what the compiler needs to know apart from the shader's text.
GlslSources ShaderLibrary::settingsOf(const Table& table, const Object& object) const {
    // A shader that draws only depths or stencil values needs no colour.
    const std::optional<Value> mask = table.find("color_mask");
    const bool drawsColors = !mask || !mask->isText() || lowerCase(mask->text()) != "none";
    GlslSources sources{.mayFillScreen = !table.find("mesh") && !table.find("positions"),
                        .colorTargets = drawsColors ? colorTargets_ : 0};
    read(table, "fullscreen", sources.fillsScreen, &Value::boolean);
    addBinds(table.table("bind"), "", sources.bind);
    if (const auto& attributes = object.instances.front().copies.attributes) {
        std::ranges::transform(*attributes, std::back_inserter(sources.attributes),
                               &VertexAttribute::name);
    }
    return sources;
}

void ShaderLibrary::readOtherStages(const Table& table, GlslSources& sources) {
    const auto fileOf = [&](const Value& value) { return shaderFileOf(value, ledger_); };
    read(table, "vertex_shader", sources.vertex, fileOf);
    read(table, "geometry_shader", sources.geometry, fileOf);
}

const ShaderLibrary::Compiled& ShaderLibrary::compiled(const Table& table, const Value& fragment,
                                                       GlslSources sources) {
    for (const std::string_view channel : shadertoyChannels) {
        declareChannel(channel,
                       SamplerLibrary::apparentKindOf(table.table("uniforms"), std::string(channel))
                           .value_or(TextureKind::Texture2D),
                       sources);
    }
    const std::optional<Value> vertex = table.find("vertex_shader");
    const std::string key = cacheKeyOf(table, fragment, sources);
    if (!shaders_.contains(key)) {
        sources.fragment = shaderFileOf(fragment, ledger_);
        readOtherStages(table, sources);
        if (!MaterialShader::isMaterial(sources.fragment)) {
            shaders_.emplace(key, Compiled{GlslShader(sources, warn_)});
        } else if (vertex) {
            vertex->fail(fmt::format(
                "{} is a material, which has its own vertex shader, so it cannot take {}",
                sources.fragment.name, vertex->path().string()));
        } else if (sources.fillsScreen == true) {
            fragment.fail(
                fmt::format("{} is a material, which needs a mesh, so it cannot be fullscreen",
                            sources.fragment.name));
        } else {
            const MaterialShader material(sources.fragment, sources.bind);
            shaders_.emplace(key, Compiled{material.prototype().unfed(), material});
            std::ranges::for_each(
                material.prototype().unfed().linked().notDrawnWith(
                    sources.colorTargets, [](const std::string& /*attribute*/) { return false; }),
                warn_);
        }
    }
    return shaders_.at(key);
}

}  // namespace raster
