#include "raster/io/scene/scene_shaders.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/glsl/front/includes.h"
#include "raster/glsl/link.h"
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

// Collects the numbers of a value. Nested lists, such as the columns of a matrix, are flattened.
void addNumbers(const Value& value, std::vector<double>& numbers) {
    if (!value.isList()) {
        return numbers.push_back(value.isBoolean() ? static_cast<double>(value.boolean())
                                                   : value.number());
    }
    for (const Value& item : value.list()) {
        addNumbers(item, numbers);
    }
}

std::string complaintAbout(const std::string& path, const GlslShader* shader) {
    if (shader == nullptr) {
        return fmt::format(R"(the uniform "{}" is for an object with no "fragment_shader")", path);
    }
    std::vector<std::string> names;
    for (const GlslUniform& uniform : shader->uniforms()) {
        names.push_back(uniform.length > 1
                            ? fmt::format("{}[0 to {}]", uniform.name, uniform.length - 1)
                            : uniform.name);
    }
    return fmt::format(R"(the shader has no uniform "{}"; {})", path,
                       names.empty()
                           ? "it declares none"
                           : fmt::format(R"(did you mean "{}"?)",
                                         nearestWord(path, {names.begin(), names.end()})));
}

}  // namespace

std::optional<Value> fragmentShaderOf(const Table& object) {
    const std::optional<Value> fragment = object.find("fragment_shader"),
                               shader = object.find("shader");
    return !fragment && shader && shader->isText() && shader->path().has_extension() ? shader
                                                                                     : fragment;
}

void ShaderLibrary::readShader(const Table& table, Object& object) {
    const std::optional<Value> fragment = fragmentShaderOf(table);
    if (const std::optional<Value> vertex = table.find("vertex_shader"); vertex && !fragment) {
        vertex->fail(R"(a "vertex_shader" needs a "fragment_shader" too)");
    }
    if (const std::optional<Value> fullScreen = table.find("fullscreen");
        fullScreen && fullScreen->boolean()) {
        if (!fragment) {
            fullScreen->fail(R"(a "fullscreen" object needs a "fragment_shader")");
        }
        warnOfReplaced(table, "fullscreen", {"mesh", "positions"}, warn_);
    }
    std::optional<Compiled> own =
        fragment ? std::optional(compiled(table, *fragment)) : std::nullopt;
    Target target{own ? &own->shader : nullptr};
    setUniforms(table.table("uniforms"), "", target);
    if (!own) {
        return;
    }
    if (own->material) {
        target.given.merge(MaterialShader::uniformsSetByScene());
    }
    const UserShader shader(own->shader, target.given);
    if (own->material) {
        warnOfUnset(shader);
        object.materialShader =
            std::make_shared<const MaterialShader>(own->material->with(target.presets));
    } else {
        object.shader = std::make_shared<const UserShader>(shader);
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

const ShaderLibrary::Compiled& ShaderLibrary::compiled(const Table& object, const Value& fragment) {
    GlslSources sources{.mayFillScreen = !object.find("mesh") && !object.find("positions")};
    if (const std::optional<Value> fullScreen = object.find("fullscreen")) {
        sources.fillsScreen = fullScreen->boolean();
    }
    addBinds(object.table("bind"), "", sources.bind);
    for (const std::string_view channel : shadertoyChannels) {
        if (SamplerLibrary::isCube(object.table("uniforms"), std::string(channel))) {
            sources.cubeMaps.emplace_back(channel);
        }
    }
    const std::optional<Value> vertex = object.find("vertex_shader");
    std::string key = fmt::format("{}\n{}\n{} {} {} {}", fragment.path().string(),
                                  vertex ? vertex->path().string() : "", sources.mayFillScreen,
                                  sources.fillsScreen == true, sources.fillsScreen == false,
                                  fmt::join(sources.cubeMaps, " "));
    for (const auto& [theirs, ours] : sources.bind) {
        key += fmt::format("\n{}={}", theirs, ours);
    }
    if (!shaders_.contains(key)) {
        sources.fragment = shaderFileOf(fragment, ledger_);
        sources.vertex = vertex ? std::optional(shaderFileOf(*vertex, ledger_)) : std::nullopt;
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

// Sets uniforms from a table. A GLSL struct is written as a table, and an array of structs as a
// list of tables.
void ShaderLibrary::setUniforms(const Table& table, const std::string& prefix, Target& target) {
    for (const std::string& key : table.keys()) {
        const std::string path = prefix + key;
        const std::optional<Value> value = table.plainValueOf(key);
        const bool isUniform = target.shader != nullptr && target.shader->find(path);
        if (!isUniform && target.shader != nullptr &&
            std::ranges::count(shadertoyChannels, path) > 0) {
            continue;  // On Shadertoy, a channel may be given an image that the shader never reads.
        }
        if (!isUniform && value && value->isList() && !value->list().empty() &&
            value->list().front().isTable()) {
            int index = 0;
            for (const Table& element : table.tables(key)) {
                setUniforms(element, fmt::format("{}[{}].", path, index++), target);
            }
        } else if (!isUniform && value) {
            complaints_.try_emplace(value->where() + ' ' + path,
                                    value->where() + ": " + complaintAbout(path, target.shader));
        } else if (!isUniform) {
            setUniforms(table.partsOf(key), path + '.', target);
        } else {
            setUniform(table, key, path, target);
        }
    }
}

void ShaderLibrary::setUniform(const Table& table, const std::string& key, const std::string& path,
                               Target& target) {
    GlslShader& shader = *target.shader;
    const GlslUniform uniform = *shader.find(path);
    target.given.insert(uniform.name);
    const std::vector<Value> values = table.valuesUnder(key);
    for (const Value& value : values) {
        complaints_[value.where() + ' ' + path].clear();
    }
    const Value& blamed = values.back();
    if (uniform.scalar != GlslUniform::Scalar::Texture) {
        std::vector<double> numbers;
        addNumbers(*table.find(key), numbers);
        return blamed.blamedFor([&] { target.set(path, numbers); });
    }
    const Sampler sampler =
        samplers_.samplerOf(table, key, uniform.type.find("Shadow") != std::string::npos);
    blamed.blamedFor([&] { target.set(path, sampler); });

    // Shadertoy gives a texture's size in iChannelResolution, and glslViewer gives the size of
    // u_tex0 in u_tex0Resolution.
    const std::string sizePath = std::ranges::count(shadertoyChannels, path) > 0
                                     ? fmt::format("iChannelResolution[{}]", path.back())
                                     : path + "Resolution";
    const std::optional<GlslUniform> size = shader.find(sizePath);
    if (size && size->scalar != GlslUniform::Scalar::Texture && size->columns == 1 &&
        (size->rows == 2 || size->rows == 3) && !table.find(key + "Resolution")) {
        const Size texels = sampler.texture->size();
        std::vector<double> numbers{1.0 * texels.width, 1.0 * texels.height, 1};
        numbers.resize(size->rows);
        target.set(sizePath, numbers);
        target.given.insert(size->name);
    }
}

void ShaderLibrary::checkUniformsWereTaken() const {
    for (const auto& [place, complaint] : complaints_) {
        if (!complaint.empty()) {
            throw Error(complaint);
        }
    }
}

}  // namespace raster
