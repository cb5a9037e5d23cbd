#include "raster/io/shadertoy/toy_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "raster/error.h"
#include "raster/io/common/text_lines.h"

namespace raster::shadertoy {
namespace {

using Json = nlohmann::json;

// The site's export writes every value as text, and its API writes some as numbers or booleans.
std::string wordAt(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_structured() ? ""
           : found->is_string()                            ? found->get<std::string>()
                                                           : found->dump();
}

// Returns the tab that draws an input or an output, or "". The export and the API differ in their
// ids.
std::string tabOfId(const std::string& id) {
    const std::map<std::string, std::string> tabs{
        {"4dXGR8", "Buffer A"}, {"257", "Buffer A"}, {"XsXGR8", "Buffer B"}, {"258", "Buffer B"},
        {"4sXGR8", "Buffer C"}, {"259", "Buffer C"}, {"XdfGR8", "Buffer D"}, {"260", "Buffer D"},
        {"4dX3Rr", "Cube A"},   {"41", "Cube A"}};
    return tabs.contains(id) ? tabs.at(id) : "";
}

Channel::Source sourceOfType(const std::string& type) {
    using enum Channel::Source;
    return type == "cubemap"                            ? Cube
           : type == "volume"                           ? Volume
           : type == "keyboard"                         ? Keyboard
           : type == "mic" || type.starts_with("music") ? Sound
                                                        : Image;
}

Channel channelOf(const Json& input) {
    const std::string type = wordAt(input, input.contains("ctype") ? "ctype" : "type");
    Channel channel{
        .file = wordAt(input, input.contains("src") ? "src" : "filepath"),
        .tab = type == "buffer" || type == "cubemap" ? tabOfId(wordAt(input, "id")) : ""};
    if (type == "buffer" && channel.tab.empty()) {
        throw Error(fmt::format(R"(a channel reads the buffer "{}", which is none of A to D)",
                                wordAt(input, "id")));
    }
    channel.source = channel.tab.empty() ? sourceOfType(type) : Channel::Source::Drawn;
    const Json none;
    const Json& settings = input.contains("sampler") ? input["sampler"] : none;
    const std::string filter = wordAt(settings, "filter");
    Sampler& sampler = channel.sampler;
    sampler.magnify = sampler.minify =
        filter == "nearest" || filter == "none" ? Filter::Nearest : Filter::Linear;
    sampler.mip = filter == "mipmap" ? MipFilter::Linear : MipFilter::None;
    sampler.wrapU = sampler.wrapV = sampler.wrapW =
        wordAt(settings, "wrap") == "repeat" ? Wrap::Repeat : Wrap::Clamp;
    sampler.isSeamless = true;  // as it always is in WebGL 2
    channel.isFlipped = wordAt(settings, "vflip") == "true";
    channel.isSrgb = wordAt(settings, "srgb") == "true";
    return channel;
}

Tab tabOf(const Json& pass, const std::string& type) {
    Tab tab{"Image", ShadertoyPass::Image, pass.at("code")};
    if (type == "cubemap") {
        tab = {"Cube A", ShadertoyPass::Cube, tab.code};
    } else if (type == "buffer") {
        tab = {tabOfId(wordAt(pass.at("outputs").at(0), "id")), ShadertoyPass::Buffer, tab.code};
        if (!tab.name.starts_with("Buffer")) {
            throw Error("one of its buffers is none of A to D");
        }
    }
    for (std::size_t i = 0; pass.contains("inputs") && i < pass["inputs"].size(); ++i) {
        const Json& input = pass["inputs"].at(i);
        const double number = input.at("channel");
        if (number < 0 || number > 3) {
            throw Error(
                fmt::format("{} has a channel {}, and they run from 0 to 3", tab.name, number));
        }
        tab.channels[static_cast<int>(number)] = channelOf(input);
    }
    return tab;
}

// The API wraps a shader in an object, and an export of all a user's shaders holds a list of them.
const Json& shaderIn(const Json& root) {
    const Json& inner = root.contains("Shader")    ? root["Shader"]
                        : root.contains("shaders") ? root["shaders"]
                                                   : root;
    if (inner.is_array() && inner.size() != 1) {
        throw Error(fmt::format(
            "it holds a list of {} things; save one shader in a file of its own", inner.size()));
    }
    const Json& shader = inner.is_array() ? inner[0] : inner;
    if (!shader.contains("renderpass")) {
        throw Error(root.contains("Error") ? "it holds the site's error message, and no shader: " +
                                                 wordAt(root, "Error")
                                           : R"(it has no "renderpass", so it is not a Shadertoy)");
    }
    return shader;
}

Toy toyIn(const Json& shader) {
    Toy toy;
    for (const Json& pass : shader["renderpass"]) {
        const std::string type = wordAt(pass, "type");
        if (type == "common") {
            toy.common = pass.at("code");
        } else if (type != "sound") {
            toy.tabs.push_back(tabOf(pass, type));
        }
    }
    std::ranges::sort(toy.tabs, {}, &Tab::name);
    if (const auto twice = std::ranges::adjacent_find(toy.tabs, {}, &Tab::name);
        twice != toy.tabs.end()) {
        throw Error(fmt::format("it has two tabs called {}", twice->name));
    }
    if (toy.tabs.empty() || toy.tabs.back().pass != ShadertoyPass::Image) {
        throw Error("it has no Image tab");
    }
    return toy;
}

}  // namespace

TextureKind Channel::kind() const {
    return source == Source::Cube || tab == "Cube A" ? TextureKind::Cube
           : source == Source::Volume                ? TextureKind::Texture3D
                                                     : TextureKind::Texture2D;
}

Toy toyOf(const std::string& name, std::string_view bytes) {
    const std::string_view text = textIn(bytes, name);
    try {
        return toyIn(shaderIn(Json::parse(text)));
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw Error(fmt::format("{}: this is not a Shadertoy's JSON: {}", name,
                                message.substr(message.find("] ") + 2)));
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", name, error.what()));
    }
}

}  // namespace raster::shadertoy
