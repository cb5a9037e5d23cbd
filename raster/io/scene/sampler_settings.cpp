#include "raster/io/scene/sampler_settings.h"

#include "raster/base/text.h"
#include "raster/io/scene/scene_values.h"
#include "raster/math/rgba8.h"

namespace raster {
namespace {

void readWraps(const Value& value, Sampler& sampler) {
    std::vector<Wrap> wraps;
    for (const Value& item : value.isList() ? value.list() : std::vector(3, value)) {
        using enum Wrap;
        wraps.push_back(item.oneOf<Wrap>(
            {{"repeat", Repeat}, {"mirror", Mirror}, {"clamp", Clamp}, {"border", Border}}));
    }
    if (wraps.size() != 2 && wraps.size() != 3) {
        value.mustBe("one word, or a list of two for u and v, or of three for a 3D texture");
    }
    sampler.wrapU = wraps[0];
    sampler.wrapV = wraps[1];
    sampler.wrapW = wraps.back();
}

std::array<Swizzle, 4> swizzleOf(const Value& value) {
    constexpr std::string_view sources = "rgba01";
    const std::string letters = lowerCase(value.text());
    if (letters.size() != 4 || letters.find_first_not_of(sources) != std::string::npos) {
        value.mustBe(R"(four of the characters r, g, b, a, 0 and 1, such as "rrr1")");
    }
    std::array<Swizzle, 4> swizzle{};
    std::ranges::transform(letters, swizzle.begin(),
                           [&](char letter) { return static_cast<Swizzle>(sources.find(letter)); });
    return swizzle;
}

}  // namespace

Sampler samplerSettingsOf(const Table& table, std::vector<std::string_view> otherKeys,
                          Sampler defaults) {
    otherKeys.insert(otherKeys.end(), {"filter", "wrap", "border", "swizzle", "lod_bias",
                                       "lod_range", "seamless", "anisotropy"});
    table.allowOnly(otherKeys);
    Sampler sampler = std::move(defaults);
    if (const std::optional<Value> filter = table.find("filter")) {
        const std::size_t kind = filter->indexAmong({"nearest", "bilinear", "trilinear"});
        sampler.magnify = sampler.minify = kind == 0 ? Filter::Nearest : Filter::Linear;
        sampler.mip = kind == 2 ? MipFilter::Linear : MipFilter::None;
    }
    if (const std::optional<Value> wrap = table.find("wrap")) {
        readWraps(*wrap, sampler);
    }
    if (const std::optional<Value> range = table.find("lod_range")) {
        sampler.minLod = static_cast<float>(range->numbers(2)[0]);
        sampler.maxLod =
            static_cast<float>(numberWithin(sampler.minLod, HUGE_VAL)(range->list()[1]));
    }
    read(table, "border", sampler.border,
         [](const Value& value) { return toRgba8(rgbaOf(value)); });
    read(table, "compare", sampler.compare, compareOf);
    read(table, "swizzle", sampler.swizzle, swizzleOf);
    read(table, "lod_bias", sampler.lodBias, numberWithin(-16, 16));
    read(table, "seamless", sampler.isSeamless, &Value::boolean);
    read(table, "anisotropy", sampler.maxAnisotropy, integerWithin(1, greatestAnisotropy));
    return sampler;
}

}  // namespace raster
