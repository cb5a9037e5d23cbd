#include "raster/io/scene/scene_state.h"

#include "raster/base/text.h"
#include "raster/io/scene/scene_values.h"

namespace raster {
namespace {

PixelRect rectOf(const Value& value) {
    value.numbers(4);
    const std::vector<Value> items = value.list();
    const auto corner = integerWithin(-maxImageSide, maxImageSide),
               side = integerWithin(0, maxImageSide);
    return {corner(items[0]), corner(items[1]), side(items[2]), side(items[3])};
}

void readStencilFace(const Table& table, StencilFace& face) {
    const auto byte = [](const Value& value) {
        return static_cast<std::uint8_t>(integerWithin(0, 255)(value));
    };
    read(table, "test", face.test, compareOf);
    read(table, "reference", face.reference, byte);
    read(table, "fail", face.onFail, namedIn<StencilOp>(stencilOpNames));
    read(table, "depth_fail", face.onDepthFail, namedIn<StencilOp>(stencilOpNames));
    read(table, "pass", face.onPass, namedIn<StencilOp>(stencilOpNames));
    read(table, "read_mask", face.readMask, byte);
    read(table, "write_mask", face.writeMask, byte);
}

StencilState stencilOf(const Table& table) {
    std::vector<std::string_view> keys{"test", "reference", "fail",      "depth_fail",
                                       "pass", "read_mask", "write_mask"};
    table.table("back").allowOnly(keys);
    keys.emplace_back("back");
    table.allowOnly(keys);
    StencilState stencil;
    readStencilFace(table, stencil.front);
    stencil.back = stencil.front;
    readStencilFace(table.table("back"), stencil.back);
    return stencil;
}

void readBlendFunction(const Table& table, const std::string& prefix, BlendFunction& function) {
    read(table, prefix + "source", function.source, namedIn<BlendFactor>(blendFactorNames));
    read(table, prefix + "destination", function.destination,
         namedIn<BlendFactor>(blendFactorNames));
    read(table, prefix + "equation", function.equation, namedIn<BlendEquation>(blendEquationNames));
}

void readBlend(const Table& object, Material& material) {
    const Table table = object.partsOf("blend");
    if (table.keys().empty()) {
        if (const std::optional<Value> blend = object.find("blend")) {
            material.setBlend(namedIn<Blend>(blendNames)(*blend));
        }
        return;
    }
    table.allowOnly({"source", "destination", "equation", "alpha_source", "alpha_destination",
                     "alpha_equation", "constant"});
    BlendState state;
    readBlendFunction(table, "", state.color);
    state.alpha = state.color;
    readBlendFunction(table, "alpha_", state.alpha);
    read(table, "constant", state.constant, rgbaOf);
    material.setBlend(Blend::Alpha);
    material.otherState.blendState = state;
}

ColorMask colorMaskOf(const Value& value) {
    const std::string letters = lowerCase(value.text()) == "none" ? "" : lowerCase(value.text());
    if (letters.find_first_not_of("rgba") != std::string::npos) {
        value.mustBe(
            R"(the letters of the channels that may be written, such as "rgb", or "none")");
    }
    const auto has = [&](char letter) { return letters.find(letter) != std::string::npos; };
    return {has('r'), has('g'), has('b'), has('a')};
}

void readColorMasks(const Value& value, DrawCall& state) {
    if (!value.isList()) {
        return state.colorMasks.fill(colorMaskOf(value));
    }
    if (std::ssize(value.list()) > maxColorTargets) {
        value.mustBe(fmt::format("one mask, or a list of at most {}", maxColorTargets));
    }
    std::ranges::transform(value.list(), state.colorMasks.begin(), colorMaskOf);
}

void readDepthState(const Table& table, DepthState& depth) {
    read(table, "depth_test", depth.test, compareOf);
    read(table, "depth_write", depth.write, &Value::boolean);
    read(table, "depth_clamp", depth.clamps, &Value::boolean);
    if (const std::optional<Value> offset = table.find("polygon_offset")) {
        depth.slopeOffset = static_cast<float>(offset->numbers(2)[0]);
        depth.stepOffset = static_cast<float>(offset->numbers(2)[1]);
    }
    if (const std::optional<Value> range = table.find("depth_range")) {
        range->numbers(2);
        depth.atNear = static_cast<float>(numberWithin(0, 1)(range->list()[0]));
        depth.atFar = static_cast<float>(numberWithin(0, 1)(range->list()[1]));
    }
}

void readOtherState(const Table& table, DrawCall& state) {
    read(table, "viewport", state.viewport, rectOf);
    read(table, "scissor", state.scissor, rectOf);
    if (!table.valuesUnder("stencil").empty()) {
        state.stencil = stencilOf(table.table("stencil"));
    }
    if (const std::optional<Value> masks = table.find("color_mask")) {
        readColorMasks(*masks, state);
    }
    read(table, "alpha_to_coverage", state.alphaToCoverage, &Value::boolean);
    read(table, "polygon_mode", state.polygonMode, [](const Value& value) {
        using enum PolygonMode;
        return value.oneOf<PolygonMode>({{"fill", Fill}, {"line", Line}, {"point", Point}});
    });
    read(table, "provoking_vertex", state.provokingVertex, [](const Value& value) {
        using enum ProvokingVertex;
        return value.oneOf<ProvokingVertex>({{"last", Last}, {"first", First}});
    });
    // OpenGL has switches for these two. In a scene, a shader that writes them means them.
    state.shaderSetsPointSize = !table.find("point_size");
    state.clipDistances = 255;
    if (const std::optional<Value> distances = table.find("clip_distances")) {
        state.clipDistances = 0;
        for (const Value& index : itemsOf(*distances)) {
            state.clipDistances |= 1U << integerWithin(0, maxClipDistances - 1)(index);
        }
    }
}

}  // namespace

void readPipelineState(const Table& object, Material& material) {
    if (const std::optional<Value> twoSided = object.find("two_sided")) {
        material.cull = twoSided->boolean()   ? Cull::None
                        : material.isTwoSided ? Cull::Back
                                              : material.cull;
        material.isTwoSided = twoSided->boolean();
    }
    read(object, "cull", material.cull, [](const Value& value) {
        using enum Cull;
        return value.oneOf<Cull>({{"none", None}, {"back", Back}, {"front", Front}});
    });
    readBlend(object, material);
    readDepthState(object, material.depth);
    read(object, "line_width", material.lineWidth, numberWithin(1, maxWidth));
    read(object, "point_size", material.pointSize, numberWithin(1, maxWidth));
    readOtherState(object, material.otherState);
}

}  // namespace raster
