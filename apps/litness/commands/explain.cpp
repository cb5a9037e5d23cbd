// `litness explain` prints one pixel's story, or a diagnosis of the whole image, as text or JSON.
#include <fmt/format.h>
#include "apps/litness/commands/commands.h"
#include "apps/litness/common/captured_findings.h"
#include "apps/litness/common/json.h"
#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/stages/draw_state.h"
#include "raster/trace/frame_summary.h"
#include "raster/trace/origins.h"
#include "raster/trace/story_text.h"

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

Json placeJsonOf(const ShaderRun& run, int line) {
    const raster::glsl::Place place = raster::glsl::placeOf(*run.file, line);
    return {{"file", place.file}, {"line", place.line}};
}

Json problemJsonOf(const ShaderRun& run) {
    if (run.problem() == nullptr) {
        return {};
    }
    Json json = placeJsonOf(run, run.problem()->line);
    json["text"] = run.problem()->text;
    return json;
}

Json findingJsonOf(const Finding& finding) {
    return {{"cause", finding.cause},
            {"text", finding.text},
            {"file", finding.line > 0 ? Json(finding.file) : Json()},
            {"line", finding.line > 0 ? Json(finding.line) : Json()},
            {"harmless", finding.isHarmless}};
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
            json.update(placeJsonOf(run, step.line));
            json["function"] = step.function;
        }
        if (step.texture) {
            const raster::TextureQuery& query = step.texture->query;
            json.update({{"at", jsonOf(glm::vec2(query.u, query.v))},
                         {"level", jsonOf(query.levelOfDetail)}});
            for (const raster::WeightedTexel& texel : step.texture->texels) {
                json["texels"].push_back({{"level", texel.level},
                                          {"x", texel.x},
                                          {"y", texel.y},
                                          {"layer", texel.layer},
                                          {"weight", jsonOf(texel.weight)},
                                          {"value", jsonOf(texel.value)}});
            }
        }
        steps.push_back(std::move(json));
    }
    return steps;
}

Json verticesJsonOf(const FrameInspector& inspector, const FragmentStory& fragment) {
    const raster::DrawCall& draw = inspector.renderPass().draws[fragment.id.draw];
    const std::optional<Origin> origin = inspector.originOf(fragment.id.draw);
    Json vertices = Json::array();
    for (int i = 0; i < static_cast<int>(raster::primitiveOf(draw)); ++i) {
        Json vertex{{"model", {}},
                    {"world", {}},
                    {"clip", jsonOf(fragment.clipPositions[i])},
                    {"steps", Json::array()}};
        // A geometry shader's vertices are not the mesh's.
        if (!draw.shader.program->geometry) {
            const glm::vec3 model =
                (origin ? origin->part->mesh : draw.mesh)
                    ->positions[draw.mesh->cornersOf(fragment.id.indexInMesh(draw))[i]];
            vertex["model"] = jsonOf(model);
            vertex["world"] =
                origin ? jsonOf(glm::vec3(origin->meshToWorld * glm::dvec4(model, 1))) : Json();
            vertex["steps"] =
                fragment.vertexRuns.empty() ? Json::array() : stepsJsonOf(fragment.vertexRuns[i]);
        }
        vertices.push_back(std::move(vertex));
    }
    return vertices;
}

Json stencilJsonOf(const FragmentStory& fragment) {
    for (const SampleStory& sample : fragment.samples) {
        if (sample.stencil) {
            return {{"before", sample.stencil->before}, {"after", sample.stencil->after}};
        }
    }
    return {};
}

// Lists what each of an earlier pass's textures holds at the pixel.
Json storedJsonOf(const raster::RenderPass& pass, const PixelStory& story) {
    Json stored = Json::array();
    pass.forEachBuffer([&](const raster::PassBuffer& buffer, int index) {
        if (buffer.texture) {
            const raster::FormatInfo& format = raster::infoOf(buffer.format);
            const glm::dvec4 value = raster::valueOf(story.stored[index], buffer.format);
            stored.push_back(
                {{"format", format.name},
                 {"value", valueJsonOf({.value = {&value.x, &value.x + format.channelCount()},
                                        .type = format.isInteger() ? raster::glsl::Type::Int
                                                                   : raster::glsl::Type::Float})}});
        }
    });
    return stored;
}

Json fragmentJsonOf(const FrameInspector& inspector, const FragmentStory& fragment) {
    const PrimitiveName name = nameOf(inspector, fragment.id);
    const bool hasGeometryShader =
        inspector.renderPass().draws[fragment.id.draw].shader.program->geometry.has_value();
    return {{"object", name.object ? Json(*name.object) : Json()},
            {"instance", name.instance},
            {"triangle", name.triangle},
            {"outcome", outcomeNames[static_cast<int>(fragment.outcome)]},
            {"barycentric", jsonOf(fragment.weights)},
            {"screen_barycentric", jsonOf(fragment.screenWeights)},
            {"depth", jsonOf(fragment.depth)},
            {"front_facing", fragment.setup.isFrontFacing},
            {"color", fragment.shaded ? jsonOf(fragment.shaded->colors[0]) : Json()},
            {"stencil", stencilJsonOf(fragment)},
            {"emitted", hasGeometryShader ? Json(fragment.id.emitted) : Json()},
            {"geometry_steps", hasGeometryShader && !fragment.vertexRuns.empty()
                                   ? stepsJsonOf(fragment.vertexRuns.back())
                                   : Json()},
            {"problem", problemJsonOf(fragment.run)},
            {"vertices", verticesJsonOf(inspector, fragment)},
            {"steps", stepsJsonOf(fragment.run)},
            {"steps_left_out", fragment.run.stepsLeftOut}};
}

void explainPixel(const FrameInspector& inspector, const raster::CapturedFrame* captured,
                  glm::ivec2 fromTop, const Options& options, const ExplainOptions& wanted) {
    const Detail detail = wanted.isVerbose ? Detail::Complete : Detail::Short;
    const PixelStory story = storyOf(inspector, flipped(fromTop, inspector.renderPass().size));
    const std::vector<Finding> findings = findingsOfPixel(inspector, story, captured);

    if (!options.json) {
        fmt::print("{}", wanted.sections.empty()
                             ? textOf(inspector, story, detail, findings)
                             : textOf(inspector, story, detail, findings, wanted.sections));
        for (const PixelOrigin& origin : originsOf(inspector, story)) {
            fmt::print("{} comes from an earlier pass: --pass {}{} --pixel {},{}\n", origin.how,
                       origin.pass,
                       origin.layer > 0 ? fmt::format(" --layer {}", origin.layer) : "",
                       origin.pixel.x, origin.pixel.y);
        }
        return;
    }
    Json report{{"pixel", {fromTop.x, fromTop.y}},
                {"color", colorJsonOf(story.color)},
                {"diagnosis", Json::array()},
                {"fragments", Json::array()},
                {"origins", Json::array()}};
    for (const PixelOrigin& origin : originsOf(inspector, story)) {
        report["origins"].push_back({{"how", origin.how},
                                     {"pass", origin.pass},
                                     {"layer", origin.layer},
                                     {"pixel", {origin.pixel.x, origin.pixel.y}}});
    }
    if (inspector.renderPass().source != nullptr) {
        report["stored"] = storedJsonOf(inspector.renderPass(), story);
    }
    for (const Finding& finding : findings) {
        report["diagnosis"].push_back(findingJsonOf(finding));
    }
    for (const FragmentStory& fragment : story.fragments) {
        if (fragment.outcome != Outcome::TieLost) {
            report["fragments"].push_back(fragmentJsonOf(inspector, fragment));
        }
    }
    printJson(report);
}

void printSummary(const FrameSummary& summary, raster::Size size) {
    std::vector<std::string> fates;
    for (std::size_t fate = 0; fate < fateNames.size(); ++fate) {
        if (summary.primitives[fate] > 0) {
            fates.push_back(fmt::format("{} {}", summary.primitives[fate], fateNames[fate]));
        }
    }
    fmt::print("triangles:  {}\n", fates.empty() ? "none" : fmt::to_string(fmt::join(fates, ", ")));
    fmt::print("pixels:     {} of {} are drawn on, and {} of those are black\n\n",
               summary.pixelsDrawn, size.pixelCount(), summary.pixelsBlack);
    if (summary.cases.empty() || summary.cases[0].finding.isHarmless) {
        fmt::print(
            "Nothing is amiss in the pixels that were asked. Add --pixel X,Y for one's story.\n");
    }
    for (const FrameSummary::Case& each : summary.cases) {
        if (each.example) {
            fmt::print("{}{}: {} of the {} pixels that were asked, such as --pixel {},{}\n  ",
                       each.finding.cause, each.finding.isHarmless ? ", but harmless" : "",
                       each.count, each.among, each.example->x, each.example->y);
        }
        fmt::print("{}\n", each.finding.text);
    }
}

// Lists the passes that come before the image, so that the reader can choose one with --pass.
void printPasses(const raster::Frame& frame) {
    constexpr std::size_t mostListed = 24;
    for (const raster::RenderPass& pass : raster::renderPassesOf(frame)) {
        if (pass.source == nullptr || pass.layer.value_or(0) > 0 || pass.number >= mostListed) {
            continue;
        }
        std::vector<std::string_view> formats;
        pass.forEachBuffer([&](const raster::PassBuffer& buffer, int /*index*/) {
            formats.insert(formats.end(), buffer.texture ? 1 : 0,
                           raster::infoOf(buffer.format).name);
        });
        fmt::print("{:<11} {}x{} {}, {}{}\n", fmt::format("pass {}:", pass.number), pass.size.width,
                   pass.size.height, fmt::join(formats, " + "),
                   pass.source->fillsMipLevel ? "a mip level"
                   : pass.source->blit        ? "a blit"
                                              : raster::counted(pass.draws.size(), "draw"),
                   pass.source->label.empty() ? "" : ": " + pass.source->label);
    }
    if (!frame.passes.empty()) {
        fmt::print("{:<11} the image; --pass N explains an earlier one\n",
                   fmt::format("pass {}:", frame.passes.size()));
    }
}

void explainImage(const FrameInspector& inspector, const raster::CapturedFrame* captured,
                  const Options& options) {
    FrameSummary summary = summaryOf(inspector);
    auto next = summary.cases.begin();
    for (const Finding& finding : findingsOfCapture(captured)) {
        next = summary.cases.insert(next, {finding}) + 1;
    }
    if (!options.json) {
        if (inspector.renderPass().source == nullptr) {
            printPasses(inspector.frame());
        }
        return printSummary(summary, inspector.renderPass().size);
    }
    Json report{{"pixels", inspector.renderPass().size.pixelCount()},
                {"pixels_drawn", summary.pixelsDrawn},
                {"pixels_black", summary.pixelsBlack},
                {"diagnosis", Json::array()}};
    for (std::size_t fate = 0; fate < fateNames.size(); ++fate) {
        report["triangles"][std::string(fateNames[fate])] = summary.primitives[fate];
    }
    for (const FrameSummary::Case& each : summary.cases) {
        report["diagnosis"].push_back(findingJsonOf(each.finding));
        report["diagnosis"].back()["pixel"] =
            each.example ? Json{each.example->x, each.example->y} : Json();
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
                   const ExplainOptions& explainOptions) {
    const FrameSource source = load(input, options);
    raster::FastRenderer renderer({.threads = options.threads});
    const auto inspector = source.inspect(source.frameAt(), renderer);
    if (explainOptions.pass) {
        inspector->focusOn(*explainOptions.pass, explainOptions.layer);
    }
    if (explainOptions.pixel) {
        explainPixel(*inspector, source.captured(),
                     pixelIn(*explainOptions.pixel, inspector->renderPass().size), options,
                     explainOptions);
    } else {
        explainImage(*inspector, source.captured(), options);
    }
    return Success;
}

}  // namespace litness
