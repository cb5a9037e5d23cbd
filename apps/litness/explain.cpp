#include <fmt/format.h>
#include "apps/litness/commands.h"
#include "apps/litness/json.h"
#include "raster/error.h"
#include "raster/text.h"
#include "raster/trace/census.h"
#include "raster/trace/telling.h"

namespace litness {
namespace {

using namespace raster::trace;

Json colorJsonOf(raster::Rgba8 color) {
    return {color.r, color.g, color.b, color.a};
}

Json valueJsonOf(const Step& step) {
    Json numbers = Json::array();
    for (const double number : step.value) {
        numbers.push_back(step.type == raster::glsl::Type::Bool ? Json(number != 0)
                          : step.type == raster::glsl::Type::Int
                              ? Json(static_cast<std::int64_t>(number))
                              : jsonOf(static_cast<float>(number)));
    }
    return numbers.size() == 1 ? numbers[0] : numbers;
}

Json stepsJsonOf(const ShaderRun& run) {
    constexpr std::array kinds{"input",  "uniform",   "assignment", "argument",
                               "result", "condition", "discard",    "texture"};
    Json steps = Json::array();
    for (const Step& step : run.steps) {
        Json json{{"name", step.name},
                  {"value", valueJsonOf(step)},
                  {"kind", kinds[static_cast<int>(step.kind)]}};
        if (run.isGlsl) {
            json.update({{"line", step.line}, {"function", step.function}});
        }
        if (step.texture) {
            const raster::TextureQuestion& question = step.texture->question;
            json.update({{"at", jsonOf(glm::vec2(question.u, question.v))},
                         {"level", jsonOf(question.levelOfDetail)}});
            for (const raster::TexelShare& texel : step.texture->texels) {
                json["texels"].push_back({{"level", texel.level},
                                          {"x", texel.x},
                                          {"y", texel.y},
                                          {"weight", jsonOf(texel.weight)},
                                          {"value", jsonOf(texel.value)}});
            }
        }
        steps.push_back(std::move(json));
    }
    return steps;
}

Json verticesJsonOf(const Subject& subject, const FragmentStory& fragment) {
    const raster::Mesh& mesh = *subject.drawing().draws[fragment.id.draw].mesh;
    const std::optional<Origin> origin = subject.originOf(fragment.id.draw);
    Json vertices = Json::array();
    for (int i = 0; i < static_cast<int>(mesh.primitive()); ++i) {
        const glm::vec3 model = mesh.positions[mesh.cornersOf(fragment.id.index)[i]];
        vertices.push_back(
            {{"model", jsonOf(model)},
             {"world",
              origin ? jsonOf(glm::vec3(origin->meshToWorld * glm::dvec4(model, 1))) : Json()},
             {"clip", jsonOf(fragment.clipPositions[i])},
             {"steps",
              fragment.vertexRuns.empty() ? Json::array() : stepsJsonOf(fragment.vertexRuns[i])}});
    }
    return vertices;
}

Json fragmentJsonOf(const Subject& subject, const FragmentStory& fragment) {
    const PrimitiveName name = nameOf(subject, fragment.id);
    const std::optional<Problem>& problem = fragment.run.problem;
    return {{"object", name.object ? Json(*name.object) : Json()},
            {"instance", name.instance},
            {"triangle", name.triangle},
            {"outcome", outcomeNames[static_cast<int>(fragment.outcome)]},
            {"barycentric", jsonOf(fragment.weights)},
            {"screen_barycentric", jsonOf(fragment.screenWeights)},
            {"depth", jsonOf(fragment.depth)},
            {"front_facing", fragment.setup.isFrontFacing},
            {"color", fragment.shaded ? jsonOf(fragment.shaded->color) : Json()},
            {"problem", problem ? Json{{"line", problem->line}, {"text", problem->text}} : Json()},
            {"vertices", verticesJsonOf(subject, fragment)},
            {"steps", stepsJsonOf(fragment.run)},
            {"steps_left_out", fragment.run.stepsLeftOut}};
}

void explainPixel(const Subject& subject, glm::ivec2 fromTop, const Options& options,
                  Detail detail) {
    const PixelStory story = storyOf(subject, flipped(fromTop, subject.drawing().size));
    if (!options.json) {
        fmt::print("{}", textOf(subject, story, detail));
        return;
    }
    Json report{{"pixel", {fromTop.x, fromTop.y}},
                {"color", colorJsonOf(story.color)},
                {"diagnosis", Json::array()},
                {"fragments", Json::array()}};
    for (const Finding& finding : Diagnostician(subject).findingsOf(story)) {
        report["diagnosis"].push_back({{"cause", finding.cause}, {"text", finding.text}});
    }
    for (const FragmentStory& fragment : story.fragments) {
        if (fragment.outcome != Outcome::TieLost) {
            report["fragments"].push_back(fragmentJsonOf(subject, fragment));
        }
    }
    printJson(report);
}

void printCensus(const Census& census, raster::Size size) {
    std::vector<std::string> fates;
    for (std::size_t fate = 0; fate < fateNames.size(); ++fate) {
        if (census.primitives[fate] > 0) {
            fates.push_back(fmt::format("{} {}", census.primitives[fate], fateNames[fate]));
        }
    }
    fmt::print("triangles:  {}\n", fates.empty() ? "none" : fmt::to_string(fmt::join(fates, ", ")));
    fmt::print("pixels:     {} of {} are drawn on, and {} of those are black\n\n",
               census.pixelsDrawn, size.pixelCount(), census.pixelsBlack);
    for (const Census::Case& each : census.cases) {
        if (each.example) {
            fmt::print("{}: {} of the {} pixels that were asked, such as --pixel {},{}\n  ",
                       each.finding.cause, each.count, each.among, each.example->x,
                       each.example->y);
        }
        fmt::print("{}\n", each.finding.text);
    }
    fmt::print(
        "{}",
        census.cases.empty()
            ? "Nothing is amiss in the pixels that were asked. Add --pixel X,Y for one's story.\n"
            : "");
}

void explainImage(const Subject& subject, const Options& options) {
    const Census census = censusOf(subject);
    if (!options.json) {
        return printCensus(census, subject.drawing().size);
    }
    Json report{{"pixels", subject.drawing().size.pixelCount()},
                {"pixels_drawn", census.pixelsDrawn},
                {"pixels_black", census.pixelsBlack},
                {"diagnosis", Json::array()}};
    for (std::size_t fate = 0; fate < fateNames.size(); ++fate) {
        report["triangles"][std::string(fateNames[fate])] = census.primitives[fate];
    }
    for (const Census::Case& each : census.cases) {
        report["diagnosis"].push_back(
            {{"cause", each.finding.cause},
             {"text", each.finding.text},
             {"pixel", each.example ? Json{each.example->x, each.example->y} : Json()}});
    }
    printJson(report);
}

glm::ivec2 pixelIn(std::string_view text, raster::Size size) {
    std::string_view rest = text;
    const int x = raster::numberIn<int>(raster::trimmed(raster::takeUntil(rest, ','))).value_or(-1);
    const int y = raster::numberIn<int>(raster::trimmed(rest)).value_or(-1);
    if (x < 0 || y < 0 || x >= size.width || y >= size.height) {
        throw raster::Error(fmt::format("--pixel {}: give X,Y from 0,0 at the top left to {},{}",
                                        text, size.width - 1, size.height - 1));
    }
    return {x, y};
}

}  // namespace

ExitStatus explain(const std::string& input, const Options& options,
                   const std::optional<std::string>& pixel, bool isVerbose) {
    const LoadedScene loaded = load(input, options);
    raster::FastRenderer renderer({.threads = options.threads});
    const Subject subject(raster::buildFrame(loaded.scene, loaded.geometry), renderer, loaded.scene,
                          loaded.geometry);
    if (pixel) {
        explainPixel(subject, pixelIn(*pixel, loaded.scene.size), options,
                     isVerbose ? Detail::Complete : Detail::Short);
    } else {
        explainImage(subject, options);
    }
    return Success;
}

}  // namespace litness
