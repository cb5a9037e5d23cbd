#include "raster/io/scene/scene_shadertoy.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/base/text.h"
#include "raster/glsl/front/includes.h"
#include "raster/io/shadertoy/stock_images.h"
#include "raster/scene/cube_faces.h"
#include "raster/scene/shapes.h"

namespace raster {
namespace {

using shadertoy::Channel;
using shadertoy::Tab;

constexpr int cubePassSide = 1024;

// Returns the key of a tab's own table in [object.uniforms], such as "buffer_a".
std::string keyOfTab(const Tab& tab) {
    return replaced(lowerCase(tab.name), " ", "_");
}

// Returns the matrix that takes (x, y, 1) in a face's texels to the direction of that texel.
glm::dmat3 texelToRayOf(int face) {
    const glm::dmat3 axes = axesOfCubeFace(face);
    return {axes[0] * (2.0 / cubePassSide), axes[1] * (2.0 / cubePassSide),
            axes[2] - axes[0] - axes[1]};
}

class ToyReader {
public:
    ToyReader(const Table& object, const Value& file, SamplerLibrary& samplers,
              UniformReader& uniforms, const Warn& warn, Ledger& ledger)
        : path_(file.path()),
          given_(object.table("uniforms")),
          samplers_(samplers),
          uniforms_(uniforms),
          warn_(warn),
          ledger_(ledger),
          toy_(file.blamedFor([&] {
              return shadertoy::toyOf(path_.string(), ledger.read(path_, sceneFileSizeLimit));
          })),
          mediaFolder_(object.find("media") ? object.find("media")->path() : path_.parent_path()) {
        if (const std::optional<Value> media = object.find("media");
            media && !std::filesystem::is_directory(mediaFolder_)) {
            media->fail(fmt::format("there is no folder {}", mediaFolder_.string()));
        }
    }

    ShaderSetup read(const GlslSources& imageSources) {
        for (const std::string key : {"buffer_a", "buffer_b", "buffer_c", "buffer_d", "cube_a"}) {
            if (!given_.valuesUnder(key).empty() &&
                std::ranges::count(toy_.tabs, key, keyOfTab) == 0) {
                given_.partsOf(key).fail(fmt::format("{} has no tab {}", path_.string(), key));
            }
        }
        const std::span<const Tab> drawnFirst = std::span(toy_.tabs).first(toy_.tabs.size() - 1);
        for (const Tab& tab : drawnFirst) {
            insetOfTab_[tab.name] = samplers_.insets().reserve(headOf(tab), nameOf(tab),
                                                               tab.pass == ShadertoyPass::Cube);
        }
        for (const Tab& tab : drawnFirst) {
            samplers_.insets().define(insetOfTab_[tab.name], [&] { return facesOf(tab); });
        }
        return setupOf(toy_.tabs.back(), imageSources);
    }

private:
    std::string nameOf(const Tab& tab) const { return (path_ / tab.name).string(); }

    // A buffer holds 32-bit floats and has the image's size. The cube map holds 16-bit floats.
    Scene headOf(const Tab& tab) const {
        Scene scene{.size = {cubePassSide, cubePassSide}, .background = glm::vec4(0)};
        const bool isCube = tab.pass == ShadertoyPass::Cube;
        scene.storage = {.formats = {isCube ? TexelFormat::Rgba16f : TexelFormat::Rgba32f},
                         .scale = isCube ? std::nullopt : std::optional(1.0)};
        for (const Tab& reader : toy_.tabs) {
            for (const std::optional<Channel>& channel : reader.channels) {
                scene.storage.hasMipmaps |=
                    channel && channel->tab == tab.name && channel->sampler.mip != MipFilter::None;
            }
        }
        return scene;
    }

    std::vector<Scene> facesOf(const Tab& tab) {
        ShaderSetup setup = setupOf(tab, {.mayFillScreen = true});
        const auto plane =
            std::make_shared<const Model>(Model::ofMesh(nameOf(tab), planeMesh(), Cull::None));
        std::vector<Scene> faces(tab.pass == ShadertoyPass::Cube ? 6 : 1, headOf(tab));
        for (int face = 0; face < std::ssize(faces); ++face) {
            if (tab.pass == ShadertoyPass::Cube) {
                setup.set("texelToRay", texelToRayOf(face));
            }
            faces[face].objects.push_back(
                {.model = plane,
                 .shader = std::make_shared<const UserShader>(setup.shader, setup.given)});
        }
        return faces;
    }

    // The Common tab is included like a file, so that an error in it names it and its own line.
    GlslFile fileOf(const Tab& tab) const {
        if (toy_.common.empty()) {
            return {nameOf(tab), tab.code};
        }
        return glsl::withIncludes({(path_ / "tabs").string(),
                                   fmt::format("#include \"Common\"\n#include \"{}\"\n", tab.name)},
                                  [&](const std::filesystem::path& path) {
                                      return path.filename() == "Common"
                                                 ? std::optional(toy_.common)
                                             : path.filename() == tab.name ? std::optional(tab.code)
                                                                           : std::nullopt;
                                  });
    }

    // Returns the table in which the user has replaced a channel, if any. What is set for all tabs
    // at once leaves the buffers connected.
    std::optional<Table> replacementOf(const Tab& tab, int number) const {
        const std::string name(shadertoyChannels[number]);
        const Table own = given_.partsOf(keyOfTab(tab));
        const bool isDrawn =
            tab.channels[number] && tab.channels[number]->source == Channel::Source::Drawn;
        return SamplerLibrary::apparentKindOf(own, name)                  ? std::optional(own)
               : SamplerLibrary::apparentKindOf(given_, name) && !isDrawn ? std::optional(given_)
                                                                          : std::nullopt;
    }

    ShaderSetup setupOf(const Tab& tab, GlslSources sources) {
        sources.fragment = fileOf(tab);
        sources.shadertoyPass = tab.pass;
        for (int number = 0; number < std::ssize(tab.channels); ++number) {
            const std::string name(shadertoyChannels[number]);
            const std::optional<Table> replacement = replacementOf(tab, number);
            declareChannel(name,
                           replacement ? *SamplerLibrary::apparentKindOf(*replacement, name)
                                       : tab.channels[number].value_or(Channel()).kind(),
                           sources);
        }
        ShaderSetup setup{GlslShader(sources, warn_)};
        for (int number = 0; number < std::ssize(tab.channels); ++number) {
            connect(tab, number, setup);
        }
        for (const Table& table : {given_, given_.partsOf(keyOfTab(tab))}) {
            std::vector<std::string> keys = table.keys();
            std::erase_if(keys, [&](const std::string& key) {
                return std::ranges::count(shadertoyChannels, key) +
                           std::ranges::count(toy_.tabs, key, keyOfTab) >
                       0;
            });
            uniforms_.read(table, keys, &setup);
        }
        return setup;
    }

    void connect(const Tab& tab, int number, ShaderSetup& setup) {
        const std::string name(shadertoyChannels[number]);
        const std::optional<GlslUniform> uniform = setup.shader.find(name);
        const bool isSampled = uniform && uniform->scalar == GlslUniform::Scalar::Texture;
        if (!isSampled && !setup.shader.find("iChannelResolution")) {
            return;
        }
        Sampler sampler = tab.channels[number].value_or(Channel()).sampler;
        if (const std::optional<Table> replacement = replacementOf(tab, number)) {
            sampler = samplers_.samplerOf(*replacement, name,
                                          isSampled ? uniform->type : "sampler2D", sampler);
        } else if (tab.channels[number]) {
            sampler.texture = textureOf(tab, number);
        } else {  // The site gives an empty channel no texture, so it reads opaque black.
            setup.given.names.insert({name, "iChannelResolution"});
            return;
        }
        if (isSampled) {
            setup.set(name, sampler);
        }
        setup.setSizeOf(name, sampler.texture);
    }

    std::shared_ptr<const Texture> textureOf(const Tab& tab, int number) {
        const Channel& channel = *tab.channels[number];
        if (channel.source == Channel::Source::Keyboard) {
            return samplers_.insets().keyboard();
        }
        if (channel.source != Channel::Source::Drawn) {
            return stockTextureOf(tab, number);
        }
        if (!insetOfTab_.contains(channel.tab)) {  // The tab has been closed, so nothing draws it.
            const int faces = channel.kind() == TextureKind::Cube ? 6 : 1;
            return Texture::blank({{1, 1}, TexelFormat::Rgba8, channel.kind(), faces});
        }
        // The tabs are drawn in the order of their names. One that is not drawn yet has its last
        // frame.
        return samplers_.insets().textureOf(insetOfTab_[channel.tab],
                                            {.isPrevious = channel.tab >= tab.name});
    }

    std::shared_ptr<const Texture> stockTextureOf(const Tab& tab, int number) {
        const Channel& channel = *tab.channels[number];
        std::shared_ptr<const Texture>& texture =
            stock_[{channel.file, channel.source, channel.isFlipped, channel.isSrgb}];
        if (texture) {
            return texture;
        }
        const std::optional<std::filesystem::path> file =
            shadertoy::findStockFile(channel, mediaFolder_, ledger_);
        if (!file) {
            warn_(
                fmt::format("{}: iChannel{} gets a generated stand-in for {}; put the site's file "
                            "in a folder and add --set "
                            "object.media=FOLDER, or give any image with --set "
                            "object.uniforms.{}.iChannel{}=IMAGE",
                            nameOf(tab), number, channel.file, keyOfTab(tab), number));
            return texture = shadertoy::standInFor(channel);
        }
        if (channel.source == Channel::Source::Volume) {
            return texture = shadertoy::readVolume(*file, ledger_);
        }
        const bool isCube = channel.source == Channel::Source::Cube;
        return texture = textureOfFiles(isCube ? shadertoy::facesOf(*file) : std::vector{*file},
                                        {.kind = channel.kind(),
                                         .isSrgb = channel.isSrgb,
                                         .isUpsideDown = channel.isFlipped == isCube},
                                        ledger_);
    }

    std::filesystem::path path_;
    Table given_;
    SamplerLibrary& samplers_;
    UniformReader& uniforms_;
    const Warn& warn_;
    Ledger& ledger_;
    shadertoy::Toy toy_;
    std::filesystem::path mediaFolder_;
    std::map<std::string, int> insetOfTab_;
    std::map<std::tuple<std::string, Channel::Source, bool, bool>, std::shared_ptr<const Texture>>
        stock_;
};

}  // namespace

ShaderSetup readShadertoy(const Table& object, const Value& file, const GlslSources& sources,
                          SamplerLibrary& samplers, UniformReader& uniforms, const Warn& warn,
                          Ledger& ledger) {
    return ToyReader(object, file, samplers, uniforms, warn, ledger).read(sources);
}

void declareChannel(std::string_view channel, TextureKind kind, GlslSources& sources) {
    if (kind != TextureKind::Texture2D) {
        (kind == TextureKind::Cube ? sources.cubeMaps : sources.volumes).emplace_back(channel);
    }
}

}  // namespace raster
