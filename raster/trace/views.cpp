#include "raster/trace/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <glm/geometric.hpp>

#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/trace/surface.h"
#include "raster/trace/survey.h"
#include "raster/trace/watch.h"

namespace raster::trace {
namespace {

// The views that need no fragment shader.
class GeometryViews {
public:
    explicit GeometryViews(const FrameInspector& inspector)
        : inspector_(inspector),
          size_(inspector.renderPass().size),
          pixels_(surveyOf(inspector, Scissor::allOf(size_))) {
        for (std::size_t draw = 0; draw < inspector.renderPass().draws.size(); ++draw) {
            origins_.push_back(inspector.originOf(draw));
        }
    }

    View normals() const {
        return vectorsView(size_, fieldOf([&](const SurveyedPixel& pixel) {
                               return glm::vec4(normalAt(pixel), 0);
                           }),
                           3, "Normals, in world space", glm::vec2(-1, 1));
    }

    View normalLength() const {
        const Field<float> lengths =
            fieldOf([&](const SurveyedPixel& pixel) { return glm::length(pointAt(pixel).normal); });
        // The range has a least width, or flat normals would show their rounding errors as colours.
        float least = 0.999f;
        for (const std::optional<float>& length : lengths) {
            least = std::min(least, length.value_or(1));
        }
        return numbersView(size_, lengths, "Normal's length, before renormalizing",
                           glm::vec2(least, 1));
    }

    View cosines() const {
        std::vector<Lighting> lightings;
        lightings.reserve(origins_.size());
        for (const std::optional<Origin>& origin : origins_) {
            lightings.push_back(origin ? inspector_.lightingOf(*origin) : Lighting());
        }
        const std::vector<std::size_t> numbers =
            lightings.empty() ? std::vector<std::size_t>() : lightings.back().numbers;
        const std::size_t first = std::ranges::min_element(numbers) - numbers.begin();
        return signedView(size_, fieldOf([&](const SurveyedPixel& pixel) {
                              return numbers.empty()
                                         ? 0
                                         : glm::dot(normalAt(pixel),
                                                    glm::vec3(directionTo(
                                                        lightings[pixel.last->draw].lights[first],
                                                        pointAt(pixel).position)));
                          }),
                          numbers.empty() ? "N·L: no light has a direction"
                                          : fmt::format("N·L, for light {}", numbers[first]));
    }

    View depth() const {
        return numbersView(size_, fieldOf(&SurveyedPixel::depth),
                           "Depth: 0 at the near plane, 1 at the far");
    }

    View barycentric() const {
        View view = vectorsView(
            size_, fieldOf([](const SurveyedPixel& pixel) { return glm::vec4(pixel.weights, 0); }),
            3, "Barycentric weights", glm::vec2(0, 1));
        for (int i = 0; i < 3; ++i) {
            view.legend.entries[i].label = fmt::format("vertex {}", i);
        }
        return view;
    }

    View triangles() const {
        return {paint(size_, fieldOf([](const SurveyedPixel& pixel) { return *pixel.last; }),
                      [](PrimitiveId id) {
                          return distinctColor(id.index + 7919 * std::uint64_t{id.draw});
                      }),
                {.title = "Triangles, a colour each",
                 .entries = {{distinctColor(0), "the first"},
                             {distinctColor(1), "the second"},
                             {distinctColor(2), "the third, and so on"}}}};
    }

    View facing() const {
        return categoriesView(
            size_, fieldOf([](const SurveyedPixel& pixel) { return pixel.isFrontFacing ? 0 : 1; }),
            "Facing", {{{70, 130, 240, 255}, "front"}, {{240, 110, 50, 255}, "back"}});
    }

    View overdraw() const {
        Field<int> counts;
        for (const SurveyedPixel& pixel : pixels_) {
            counts.push_back(pixel.fragments > 0 ? std::optional(static_cast<int>(
                                                       std::bit_width(pixel.fragments - 1U)))
                                                 : std::nullopt);
        }
        std::vector<std::string> labels{"1", "2", "3 or 4", "5 to 8", "9 to 16", "more"};
        labels.resize(
            std::clamp<std::size_t>(std::ranges::max(counts).value_or(0) + 1, 2, labels.size()));
        return categoriesView(size_, counts, "Fragments, before the depth test",
                              stepsNamed(labels));
    }

    View helperLanes() const {
        // A quad with n helper lanes has 4 - n covered pixels, which share the waste between them.
        double used = 0, wasted = 0;
        for (const SurveyedPixel& pixel : pixels_) {
            used += pixel.last ? 1 : 0;
            wasted += pixel.helperLanes / (4.0 - pixel.helperLanes);
        }
        return categoriesView(
            size_, fieldOf([](const SurveyedPixel& pixel) { return int{pixel.helperLanes}; }),
            fmt::format("Helper lanes: {:.0f}% wasted",
                        100 * wasted / std::max(used + wasted, 1.0)),
            stepsNamed({"none in the 2×2 quad", "1 of 4", "2 of 4", "3 of 4"}));
    }

private:
    static std::vector<Legend::Entry> stepsNamed(const std::vector<std::string>& labels) {
        std::vector<Legend::Entry> entries;
        entries.reserve(labels.size());
        for (const std::string& label : labels) {
            entries.push_back({rampColor(static_cast<float>(entries.size()) /
                                         static_cast<float>(labels.size() - 1)),
                               label});
        }
        return entries;
    }

    template <class ValueOf,
              class Value = std::decay_t<std::invoke_result_t<ValueOf, const SurveyedPixel&>>>
    Field<Value> fieldOf(ValueOf valueOf) const {
        Field<Value> field(pixels_.size());
#pragma omp parallel for schedule(static, 4096) num_threads(inspector_.renderer().threads())
        for (std::size_t i = 0; i < pixels_.size(); ++i) {
            field[i] =
                pixels_[i].last ? std::optional(std::invoke(valueOf, pixels_[i])) : std::nullopt;
        }
        return field;
    }

    SurfacePoint pointAt(const SurveyedPixel& pixel) const {
        return surfaceAt(*origins_[pixel.last->draw], pixel.last->index, pixel.weights);
    }

    glm::vec3 normalAt(const SurveyedPixel& pixel) const {
        const glm::vec3 normal = pointAt(pixel).normal;
        return inspector_.scene()->mistakes.noRenormalization
                   ? normal
                   : math::toGlm(math::normalize(math::fromGlm(normal)));
    }

    const FrameInspector& inspector_;
    Size size_;
    std::vector<SurveyedPixel> pixels_;
    std::vector<std::optional<Origin>> origins_;
};

// The rendered picture shows through the tiles' colours, so that one can see what each tile holds.
View tilesView(const FrameInspector& inspector, bool showsCost) {
    FastRenderer renderer({.threads = inspector.renderer().threads(), .timesTiles = true});
    Frame frame = inspector.frame();
    frame.mistakes = {};
    renderer.render(frame);  // The first frame is not used, since it pays for cold caches.
    const Image picture = renderer.render(frame);
    const FrameStats& stats = renderer.lastFrameStats();
    const auto [width, height] = frame.size;
    const auto tileAt = [&, columns = (width - 1) / stats.tileSide + 1](int x, int y) {
        return stats.tiles[y / stats.tileSide * columns + x / stats.tileSide];
    };
    Field<float> microseconds;
    Field<int> threads;
    for (int y = height - 1; y >= 0; --y) {
        for (int x = 0; x < width; ++x) {
            microseconds.emplace_back(1e6 * tileAt(x, y).seconds);
            threads.emplace_back(tileAt(x, y).thread);
        }
    }
    View view = showsCost ? numbersView(frame.size, microseconds, "Microseconds for each tile")
                          : View{paint(frame.size, threads, distinctColor),
                                 {"Tiles, by the thread that drew them"}};
    for (int thread = 0; !showsCost && thread < std::min(renderer.threads(), 16); ++thread) {
        view.legend.entries.push_back({distinctColor(thread), fmt::format("thread {}", thread)});
    }
    for (int row = 0; row < height; ++row) {
        for (int x = 0; x < width; ++x) {
            const Rgba8 under = picture.at(x, row);
            const bool isBorder =
                x % stats.tileSide == 0 || (height - 1 - row) % stats.tileSide == 0;
            const int share = isBorder ? 80 : 165 + (under.r + under.g + under.b) * 30 / 255;
            Rgba8& color = view.image.at(x, row);
            for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) {
                *channel = *channel * share / 255;
            }
        }
    }
    return view;
}

View watchedView(const WatchedValues& found, Size size, std::string title) {
    if (found.components > 1) {
        return vectorsView(size, found.values, found.components, std::move(title));
    }
    const auto firstAs = [&]<class Value>(Value /*type*/) {
        Field<Value> field;
        for (const std::optional<glm::vec4>& value : found.values) {
            field.push_back(value ? std::optional(static_cast<Value>(value->x)) : std::nullopt);
        }
        return field;
    };
    return found.isBool ? categoriesView(size, firstAs(0), std::move(title),
                                         {{rampColor(0), "false"}, {rampColor(1), "true"}})
                        : numbersView(size, firstAs(0.0f), std::move(title));
}

View variableView(const FrameInspector& inspector, std::string_view given) {
    std::string_view rest = given.substr(given.starts_with("var:") ? 4 : 0);
    const Watched watched{std::string(takeUntil(rest, ':')),
                          rest.empty() ? 0 : numberIn<int>(rest).value_or(-1)};
    WatchedValues found = watch(inspector, watched.name.empty() ? Watched{":"} : watched);
    if (found.components > 0) {
        View view = watchedView(found, inspector.renderPass().size,
                                watched.line == 0
                                    ? watched.name
                                    : fmt::format("{}, at line {}", watched.name, watched.line));
        view.legend.entries.push_back({noValueColor, "not computed"});
        return view;
    }
    if (found.otherNames.contains(watched.name)) {
        throw Error(fmt::format(R"("{}" is given no value at line {}; name another line, or none)",
                                watched.name, rest));
    }
    for (const std::string& name : found.otherNames) {
        if (name.starts_with(watched.name + '.') || name.starts_with(watched.name + '[')) {
            throw Error(
                fmt::format(R"("{}" has parts; name one, such as "{}")", watched.name, name));
        }
    }
    std::vector<std::string_view> names(viewNames.begin(), viewNames.end());
    names.insert(names.end(), found.otherNames.begin(), found.otherNames.end());
    throw Error(fmt::format(
        R"("{}" is neither a view nor a variable of a fragment shader; did you mean "{}"? The views are {})",
        given, nearestWord(given, names), fmt::join(viewNames, ", ")));
}

}  // namespace

View viewOf(const FrameInspector& inspector, std::string_view name) {
    // The image of a tone-mapped scene is one triangle, so its views show the pass before.
    if (inspector.scene() != nullptr && inspector.scene()->isToneMapped) {
        Scene scene = inspector.restingScene();
        scene.isToneMapped = false;
        Frame frame = inspector.frame();
        frame.draws = std::move(frame.passes.back().draws);
        frame.passes.pop_back();
        return viewOf({std::move(frame), inspector.renderer(), scene, *inspector.geometry(),
                       inspector.pose()},
                      name);
    }
    static const std::map<std::string_view, View (GeometryViews::*)() const> geometryViews{
        {"normals", &GeometryViews::normals},
        {"normal-length", &GeometryViews::normalLength},
        {"n-dot-l", &GeometryViews::cosines},
        {"depth", &GeometryViews::depth},
        {"barycentric", &GeometryViews::barycentric},
        {"triangle-id", &GeometryViews::triangles},
        {"facing", &GeometryViews::facing},
        {"overdraw", &GeometryViews::overdraw},
        {"helper-lanes", &GeometryViews::helperLanes}};
    if (const auto found = geometryViews.find(name); found != geometryViews.end()) {
        return (GeometryViews(inspector).*found->second)();
    }
    if (name == "tiles" || name == "tile-cost") {
        return tilesView(inspector, name == "tile-cost");
    }
    if (name == "shading-cost") {
        return watchedView(watch(inspector, {.isCost = true}), inspector.renderPass().size,
                           "Instructions of the fragment shader");
    }
    if (name == "mip-level") {
        View view = watchedView(watch(inspector, {}), inspector.renderPass().size,
                                "Mip level of the first texture read");
        view.legend.entries.push_back({noValueColor, "none is read"});
        return view;
    }
    return variableView(inspector, name);
}

}  // namespace raster::trace
