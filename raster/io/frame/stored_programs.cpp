#include "raster/io/frame/stored_programs.h"

#include <fmt/core.h>

#include "raster/error.h"

namespace raster {

void StoredPrograms::setText(const std::string& part, std::string text) {
    inputs_.texts[part] = std::move(text);
    std::erase_if(compiled_, [&](const auto& pair) {
        const manifest::ProgramEntry& program = manifest_->programs[pair.first.first];
        return part == program.vertex || part == program.geometry || part == program.fragment;
    });
}

StoredPrograms::Compiled StoredPrograms::compile(const manifest::DrawEntry& entry,
                                                 int colorTargets) const {
    const manifest::ProgramEntry& program = manifest_->programs[entry.program];
    const auto fileOf = [&](const std::string& part) {
        // A program that draws only depths needs no fragment shader.
        return part.empty() ? GlslFile{"no shader", "void main() {}"}
                            : GlslFile{part, inputs_.texts.at(part)};
    };
    GlslSources sources{.vertex = fileOf(program.vertex),
                        .fragment = fileOf(program.fragment),
                        .colorTargets = std::clamp(colorTargets, 1, maxColorTargets)};
    if (!program.geometry.empty()) {
        sources.geometry = fileOf(program.geometry);
    }
    // Naming the attributes keeps the compiler from guessing what they mean.
    for (const manifest::AttributeEntry& attribute : entry.attributes) {
        sources.attributes.push_back(attribute.layout.name);
    }
    try {
        return GlslShader(sources);
    } catch (const Error& error) {
        return fmt::format("has a shader that Litness cannot compile: {}", error.what());
    }
}

std::variant<GlslShader, std::string> StoredPrograms::shaderOf(const manifest::DrawEntry& entry,
                                                               int colorTargets) {
    if (entry.program < 0 || entry.program >= std::ssize(manifest_->programs)) {
        throw Error(fmt::format("it has no program {}", entry.program));
    }
    std::map<std::string, Sampler> samplers;
    for (const auto& [name, sampler] : entry.samplers) {
        if (sampler.texture < 0 || sampler.texture >= std::ssize(inputs_.textures)) {
            throw Error(fmt::format("it has no texture {}", sampler.texture));
        }
        (samplers[name] = sampler.settings).texture = inputs_.textures[sampler.texture];
    }
    const std::pair key(entry.program, colorTargets);
    if (!compiled_.contains(key)) {
        compiled_.emplace(key, compile(entry, colorTargets));
    }
    Compiled made = compiled_.at(key);
    // The driver may list a uniform that our compiler has found to be unused.
    const auto setAll = [shader = std::get_if<GlslShader>(&made)](const auto& values) {
        for (const auto& [name, value] : values) {
            if (shader != nullptr && shader->find(name)) {
                shader->set(name, value);
            }
        }
    };
    try {
        setAll(entry.uniforms);
        setAll(samplers);
    } catch (const Error& error) {
        return fmt::format("has a uniform that Litness cannot take: {}", error.what());
    }
    return made;
}

}  // namespace raster
