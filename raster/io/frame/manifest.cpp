// Converts a manifest to JSON and back. Each struct has one list of its fields, which serves both
// directions, so the two cannot disagree.

#include "raster/io/frame/manifest.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "raster/error.h"

namespace raster::manifest {
namespace {

using Names = std::vector<std::string_view>;

// Each list is in the order of its enum.
template <std::size_t Count>
Names listOf(const std::array<std::string_view, Count>& names) {
    return {names.begin(), names.end()};
}
// clang-format off
Names namesOf(TextureKind /*any*/)     { return listOf(textureKindNames); }
Names namesOf(Compare /*any*/)         { return listOf(compareNames); }
Names namesOf(StencilOp /*any*/)       { return listOf(stencilOpNames); }
Names namesOf(BlendFactor /*any*/)     { return listOf(blendFactorNames); }
Names namesOf(BlendEquation /*any*/)   { return listOf(blendEquationNames); }
Names namesOf(PrimitiveTopology /*any*/) { return listOf(topologyNames); }
Names namesOf(Cull /*any*/)            { return listOf(cullNames); }
Names namesOf(Winding /*any*/)         { return {"ccw", "cw"}; }
Names namesOf(PolygonMode /*any*/)     { return {"fill", "line", "point"}; }
Names namesOf(ProvokingVertex /*any*/) { return {"last", "first"}; }
Names namesOf(Filter /*any*/)          { return {"nearest", "linear"}; }
Names namesOf(MipFilter /*any*/)       { return {"none", "nearest", "linear"}; }
Names namesOf(Wrap /*any*/)            { return listOf(wrapNames); }
Names namesOf(Swizzle /*any*/)         { return {"r", "g", "b", "a", "0", "1"}; }
// clang-format on
Names namesOf(VertexAttribute::Type /*any*/) {
    return {"float",  "half",  "double", "int8",       "uint8",      "int16",
            "uint16", "int32", "uint32", "int1010102", "uint1010102"};
}
Names namesOf(TexelFormat /*any*/) {
    Names names;
    std::ranges::transform(texelFormats(), std::back_inserter(names), &FormatInfo::name);
    return names;
}

// One JSON value, which is being either read or written.
class Node {
public:
    Node(nlohmann::json& json, bool isRead) : json_(json), isRead_(isRead) {}

    // A field that the JSON lacks keeps its default.
    template <class Value>
    void operator()(const char* key, Value& value) {
        require(!isRead_ || json_.is_object(), "an object");
        if (!isRead_ || json_.contains(key)) {
            try {
                Node(json_[key], isRead_).convert(value);
            } catch (const Error& error) {
                throw Error(std::string(key) + ": " + error.what());
            }
        }
    }

    template <class Struct>
        requires std::is_class_v<Struct>
    void convert(Struct& value) {
        fieldsOf(value, *this);
    }

    void convert(std::string& text) {
        require(!isRead_ || json_.is_string(), "text");
        isRead_ ? void(text = json_.get<std::string>()) : void(json_ = text);
    }

    void convert(bool& value) {
        require(!isRead_ || json_.is_boolean(), "true or false");
        isRead_ ? void(value = json_.get<bool>()) : void(json_ = value);
    }

    // JSON has no infinity and no NaN, so those are written as text.
    void convert(double& number) {
        if (!isRead_) {
            json_ = std::isfinite(number) ? nlohmann::json(number)
                                          : nlohmann::json(std::to_string(number));
            return;
        }
        require(json_.is_number() || json_.is_string(), "a number");
        number = json_.is_number() ? json_.get<double>()
                                   : std::strtod(json_.get<std::string>().c_str(), nullptr);
        require(json_.is_number() || !std::isfinite(number), "a number");
    }

    void convert(float& number) {
        double wide = number;
        convert(wide);
        number = static_cast<float>(wide);
    }

    template <std::integral Integer>
    void convert(Integer& number) {
        require(!isRead_ || (json_.is_number_integer() &&
                             std::in_range<Integer>(json_.get<std::int64_t>())),
                "a whole number in its range");
        isRead_ ? void(number = json_.get<Integer>()) : void(json_ = number);
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    void convert(Enum& value) {
        static const Names names = namesOf(value);
        std::string name(names[static_cast<std::size_t>(value)]);
        convert(name);
        const auto found = std::ranges::find(names, name);
        require(found != names.end(), "one of its known words");
        value = static_cast<Enum>(found - names.begin());
    }

    void convert(ColorMask& mask) {
        std::array<bool, 4> flags{mask.red, mask.green, mask.blue, mask.alpha};
        std::string letters;
        for (int i = 0; i < 4; ++i) {
            letters.append(flags[i] ? 1 : 0, "rgba"[i]);
        }
        convert(letters);
        const auto has = [&](char letter) { return letters.find(letter) != std::string::npos; };
        mask = {has('r'), has('g'), has('b'), has('a')};
    }

    template <class Value>
    void convert(std::optional<Value>& value) {
        if (isRead_ && !json_.is_null()) {
            value.emplace();
        }
        if (value) {
            convert(*value);
        }
    }

    template <class Value>
    void convert(std::vector<Value>& values) {
        values.resize(isRead_ && json_.is_array() ? json_.size() : values.size());
        convertEach(std::span(values));
    }
    template <class Value, std::size_t Count>
    void convert(std::array<Value, Count>& values) {
        convertEach(std::span<Value>(values));
    }
    template <glm::length_t Count, class Value>
    void convert(glm::vec<Count, Value>& values) {
        convertEach(std::span<Value>(&values.x, Count));
    }

    template <class Value>
    void convert(std::map<std::string, Value>& values) {
        if (!isRead_) {
            json_ = nlohmann::json::object();
        }
        require(json_.is_object(), "an object");
        for (auto item = json_.begin(); item != json_.end(); ++item) {
            values[item.key()];
        }
        for (auto& [key, value] : values) {
            (*this)(key.c_str(), value);
        }
    }

private:
    template <class Value>
    void convertEach(std::span<Value> values) {
        if (!isRead_) {
            json_ = nlohmann::json::array_t(values.size());
        }
        require(json_.is_array() && json_.size() == values.size(), "a list of the right length");
        for (std::size_t i = 0; i < values.size(); ++i) {
            Node(json_[i], isRead_).convert(values[i]);
        }
    }

    static void require(bool holds, const char* what) {
        if (!holds) {
            throw Error(std::string("it must be ") + what);
        }
    }

    nlohmann::json& json_;
    bool isRead_;
};

void fieldsOf(PixelRect& rect, Node& field) {
    field("x", rect.x);
    field("y", rect.y);
    field("width", rect.width);
    field("height", rect.height);
}

void fieldsOf(DepthState& depth, Node& field) {
    field("test", depth.test);
    field("write", depth.write);
    field("slope_offset", depth.slopeOffset);
    field("step_offset", depth.stepOffset);
    field("at_near", depth.atNear);
    field("at_far", depth.atFar);
    field("clamps", depth.clamps);
}

void fieldsOf(StencilFace& face, Node& field) {
    field("test", face.test);
    field("reference", face.reference);
    field("fail", face.onFail);
    field("depth_fail", face.onDepthFail);
    field("pass", face.onPass);
    field("read_mask", face.readMask);
    field("write_mask", face.writeMask);
}

void fieldsOf(StencilState& stencil, Node& field) {
    field("front", stencil.front);
    field("back", stencil.back);
}

void fieldsOf(BlendFunction& function, Node& field) {
    field("source", function.source);
    field("destination", function.destination);
    field("equation", function.equation);
}

void fieldsOf(BlendState& blend, Node& field) {
    field("color", blend.color);
    field("alpha", blend.alpha);
    field("constant", blend.constant);
    field("targets", blend.targets);
}

void fieldsOf(DrawCall& draw, Node& field) {
    field("instances", draw.instances.count);
    field("cull", draw.cull);
    field("front_face", draw.frontFace);
    field("depth", draw.depth);
    field("line_width", draw.lineWidth);
    field("point_size", draw.pointSize);
    field("viewport", draw.viewport);
    field("scissor", draw.scissor);
    field("stencil", draw.stencil);
    field("blend", draw.blendState);
    field("color_masks", draw.colorMasks);
    field("polygon_mode", draw.polygonMode);
    field("provoking_vertex", draw.provokingVertex);
    field("clip_distances", draw.clipDistances);
    field("shader_sets_point_size", draw.shaderSetsPointSize);
    field("alpha_to_coverage", draw.alphaToCoverage);
    field("sample_mask", draw.sampleMask);
}

void fieldsOf(ClearValues& clear, Node& field) {
    field("color", clear.color);
    field("depth", clear.depth);
    field("stencil", clear.stencil);
}

void fieldsOf(TextureEntry& texture, Node& field) {
    field("label", texture.label);
    field("kind", texture.layout.kind);
    field("format", texture.layout.format);
    field("width", texture.layout.size.width);
    field("height", texture.layout.size.height);
    field("layers", texture.layout.layers);
    field("levels", texture.layout.levels);
    field("opaque", texture.isOpaque);
    field("texels", texture.texels);
}

void fieldsOf(ProgramEntry& program, Node& field) {
    field("label", program.label);
    field("vertex", program.vertex);
    field("geometry", program.geometry);
    field("fragment", program.fragment);
}

void fieldsOf(ImageEntry& image, Node& field) {
    field("texture", image.texture);
    field("level", image.level);
    field("layer", image.layer);
}

void fieldsOf(TargetEntry& target, Node& field) {
    fieldsOf(target.image, field);
    field("clear", target.clear);
    field("clear_stencil", target.clearStencil);
    field("results", target.results);
}

void fieldsOf(AttributeEntry& attribute, Node& field) {
    field("name", attribute.layout.name);
    field("type", attribute.layout.type);
    field("components", attribute.layout.components);
    field("columns", attribute.layout.columns);
    field("normalized", attribute.layout.isNormalized);
    field("of_instances", attribute.isOfInstances);
    field("divisor", attribute.layout.divisor);
    field("data", attribute.data);
}

void fieldsOf(SamplerEntry& entry, Node& field) {
    Sampler& sampler = entry.settings;
    field("texture", entry.texture);
    field("magnify", sampler.magnify);
    field("minify", sampler.minify);
    field("mip", sampler.mip);
    field("wrap_u", sampler.wrapU);
    field("wrap_v", sampler.wrapV);
    field("wrap_w", sampler.wrapW);
    field("border", sampler.borderColor);
    field("compare", sampler.compare);
    field("lod_bias", sampler.lodBias);
    field("min_lod", sampler.minLod);
    field("max_lod", sampler.maxLod);
    field("base_level", sampler.baseLevel);
    field("max_level", sampler.maxLevel);
    field("swizzle", sampler.swizzle);
    field("seamless", sampler.isSeamless);
    field("anisotropy", sampler.maxAnisotropy);
}

void fieldsOf(Note& note, Node& field) {
    field("cause", note.cause);
    field("text", note.text);
}

void fieldsOf(DrawEntry& draw, Node& field) {
    field("call", draw.call);
    field("label", draw.label);
    field("unsupported", draw.unsupported);
    field("notes", draw.notes);
    field("state", draw.state);
    field("clear", draw.clear);
    field("program", draw.program);
    field("primitive", draw.topology);
    field("indices", draw.indices);
    field("attributes", draw.attributes);
    field("uniforms", draw.uniforms);
    field("samplers", draw.samplers);
}

void fieldsOf(BlitEntry& blit, Node& field) {
    field("from", blit.from);
    field("source", blit.source);
    field("destination", blit.destination);
    field("filter", blit.filter);
    field("depth", blit.copiesDepth);
    field("stencil", blit.copiesStencil);
}

void fieldsOf(PassEntry& pass, Node& field) {
    field("label", pass.label);
    field("unsupported", pass.unsupported);
    field("colors", pass.colors);
    field("depth", pass.depth);
    field("draws", pass.draws);
    field("blit", pass.blit);
    field("fills_mip_levels", pass.fillsMipLevels);
}

// The version comes first, because a later one may have values that are unknown here.
void fieldsOf(Manifest& manifest, Node& field) {
    field("version", manifest.version);
    if (manifest.version != formatVersion) {
        throw Error("it is of version " + std::to_string(manifest.version) +
                    ", and this Litness reads version 1; a later one needs a newer Litness");
    }
    field("gl_renderer", manifest.renderer);
    field("gl_version", manifest.glVersion);
    field("sample_positions", manifest.samplePositions);
    field("textures", manifest.textures);
    field("programs", manifest.programs);
    field("passes", manifest.passes);
    field("image", manifest.image);
    field("pixels", manifest.pixels);
    field("notes", manifest.notes);
    field("unsupported", manifest.unsupported);
}

}  // namespace

std::string jsonOf(Manifest manifest) {
    nlohmann::json json;
    Node(json, /*isRead=*/false).convert(manifest);
    return json.dump(1, '\t', false, nlohmann::json::error_handler_t::replace);
}

Manifest manifestOf(std::string_view json) {
    nlohmann::json parsed = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
    if (parsed.is_discarded()) {
        throw Error("it is not valid JSON");
    }
    Manifest manifest{.version = 0};
    Node(parsed, /*isRead=*/true).convert(manifest);
    return manifest;
}

}  // namespace raster::manifest
