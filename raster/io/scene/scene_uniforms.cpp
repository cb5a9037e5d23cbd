#include "raster/io/scene/scene_uniforms.h"

#include <fmt/format.h>

#include "raster/base/text.h"
#include "raster/io/scene/scene_values.h"

namespace raster {
namespace {

std::string complaintAbout(const std::string& path, const ShaderSetup* setup) {
    if (setup == nullptr) {
        return fmt::format(R"(the uniform "{}" is for an object with no "fragment_shader")", path);
    }
    std::vector<std::string> names;
    for (const GlslUniform& uniform : setup->shader.uniforms()) {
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

void ShaderSetup::setSizeOf(const std::string& samplerPath,
                            const std::shared_ptr<const Texture>& texture) {
    const std::string path = std::ranges::count(shadertoyChannels, samplerPath) > 0
                                 ? fmt::format("iChannelResolution[{}]", samplerPath.back())
                                 : samplerPath + "Resolution";
    const std::optional<GlslUniform> size = shader.find(path);
    if (size && size->scalar != GlslUniform::Scalar::Texture && size->columns == 1 &&
        (size->rows == 2 || size->rows == 3)) {
        const UserShader::TextureSize feed{path, size->rows, texture};
        set(path, feed.numbersFor(*texture));
        given.textureSizes.push_back(feed);
    }
}

// A GLSL struct is written as a table, and an array of structs as a list of tables.
void UniformReader::read(const Table& table, const std::vector<std::string>& keys,
                         ShaderSetup* setup, const std::string& prefix) {
    for (const std::string& key : keys) {
        const std::string path = prefix + key;
        const std::optional<Value> value = table.plainValueOf(key);
        if (setup != nullptr && setup->shader.find(path)) {
            readOne(table, key, path, *setup);
        } else if (setup != nullptr && std::ranges::count(shadertoyChannels, path) > 0) {
            continue;  // On Shadertoy, a channel may be given an image that the shader never reads.
        } else if (!value) {
            read(table.partsOf(key), table.partsOf(key).keys(), setup, path + '.');
        } else if (value->isList() && !value->list().empty() && value->list().front().isTable()) {
            int index = 0;
            for (const Table& element : table.tables(key)) {
                read(element, element.keys(), setup, fmt::format("{}[{}].", path, index++));
            }
        } else {
            complaints_.try_emplace(value->where() + ' ' + path,
                                    value->where() + ": " + complaintAbout(path, setup));
        }
    }
}

void UniformReader::readOne(const Table& table, const std::string& key, const std::string& path,
                            ShaderSetup& setup) {
    const GlslUniform uniform = *setup.shader.find(path);
    const std::vector<Value> values = table.valuesUnder(key);
    for (const Value& value : values) {
        complaints_[value.where() + ' ' + path].clear();
    }
    const Value& blamed = values.back();
    if (uniform.scalar != GlslUniform::Scalar::Texture) {
        const std::vector<double> numbers = flatNumbersOf(*table.find(key));
        return blamed.blamedFor([&] { setup.set(path, numbers); });
    }
    const Sampler sampler = samplers_.samplerOf(table, key, uniform.type);
    blamed.blamedFor([&] { setup.set(path, sampler); });
    if (!table.find(key + "Resolution")) {
        setup.setSizeOf(path, sampler.texture);
    }
}

void UniformReader::checkAllWereTaken() const {
    for (const auto& [place, complaint] : complaints_) {
        if (!complaint.empty()) {
            throw Error(complaint);
        }
    }
}

}  // namespace raster
