// What `litness inspect` prints of a captured frame: its passes, with their targets and draws.
#include <fmt/format.h>

#include "apps/litness/commands/commands.h"
#include "apps/litness/common/json.h"
#include "raster/base/text.h"
#include "raster/render_pass.h"

namespace litness {
namespace {

Json drawJsonOf(const raster::DrawCall& draw, const raster::manifest::DrawEntry* entry,
                const raster::manifest::Manifest& manifest) {
    const bool hasProgram = entry != nullptr && !entry->clear;
    Json json{{"call", entry != nullptr ? Json(entry->call) : Json()},
              {"label", entry != nullptr ? entry->label : ""},
              {"primitive", nounOf(draw.mesh->primitive())},
              {"primitives", draw.mesh->primitiveCount()},
              {"instances", draw.instances.count},
              {"program", hasProgram ? Json(manifest.programs[entry->program].label) : Json()},
              {"shaders", Json::array()},
              {"textures", Json::object()}};
    if (hasProgram) {
        const auto& [label, vertex, geometry, fragment] = manifest.programs[entry->program];
        json["shaders"] = geometry.empty() ? Json::array({vertex, fragment})
                                           : Json::array({vertex, geometry, fragment});
        for (const auto& [name, sampler] : entry->samplers) {
            json["textures"][name] = manifest.textures[sampler.texture].label;
        }
    }
    return json;
}

Json passJsonOf(const raster::RenderPass& pass, const raster::CapturedFrame& captured) {
    Json json{{"label", pass.source != nullptr ? pass.source->label : "the image"},
              {"kind", pass.source == nullptr       ? "draws"
                       : pass.source->fillsMipLevel ? "mip level"
                       : pass.source->blit          ? "blit"
                                                    : "draws"},
              {"size", {pass.size.width, pass.size.height}},
              {"samples", pass.samples},
              {"targets", Json::array()},
              {"draws", Json::array()}};
    pass.forEachBuffer([&](const raster::PassBuffer& buffer, int index) {
        if (buffer.texture || index < pass.colorCount) {
            json["targets"].push_back(raster::infoOf(buffer.format).name);
        }
    });
    const auto& entries = captured.drawEntries[pass.number];
    for (std::size_t i = 0; i < pass.draws.size(); ++i) {
        json["draws"].push_back(drawJsonOf(pass.draws[i], i < entries.size() ? entries[i] : nullptr,
                                           captured.manifest));
    }
    return json;
}

void printDraw(std::size_t number, const Json& draw, const std::string& kindOfPass) {
    const auto text = [&](const char* key) {
        return draw[key].is_null() ? "" : draw[key].get<std::string>();
    };
    std::string line = fmt::format("  draw {}: {}", number,
                                   !draw["call"].is_null() ? text("call")
                                   : kindOfPass == "draws" ? "a copy"
                                                           : "a " + kindOfPass);
    if (!draw["program"].is_null()) {
        const int instances = draw["instances"];
        line += fmt::format(
            ", {}{} with {} ({})", instances != 1 ? fmt::format("{} instances of ", instances) : "",
            raster::counted(draw["primitives"].get<std::size_t>(), text("primitive")),
            text("program"), fmt::join(draw["shaders"].get<std::vector<std::string>>(), ", "));
    }
    for (const auto& [sampler, texture] : draw["textures"].items()) {
        line += fmt::format(", {} = {}", sampler, texture.get<std::string>());
    }
    fmt::print("{}{}\n", line, text("label").empty() ? "" : ", in " + text("label"));
}

}  // namespace

void inspectCaptured(const FrameSource& source, const Options& options) {
    const raster::CapturedFrame& captured = *source.captured();
    Json passes = Json::array();
    std::size_t draws = 0;
    for (const raster::RenderPass& pass : raster::renderPassesOf(captured.frame)) {
        if (pass.layer.value_or(0) == 0) {
            passes.push_back(passJsonOf(pass, captured));
            draws += pass.draws.size();
        }
    }
    if (options.json) {
        return printJson({{"gl_renderer", captured.manifest.renderer},
                          {"gl_version", captured.manifest.glVersion},
                          {"triangles", source.triangleCount()},
                          {"draws", draws},
                          {"passes", passes},
                          {"unsupported", captured.unsupported}});
    }
    fmt::print("driver:     {}, {}\ntriangles:  {}\ndraws:      {}\n", captured.manifest.renderer,
               captured.manifest.glVersion, source.triangleCount(), draws);
    for (std::size_t number = 0; number < passes.size(); ++number) {
        const Json& pass = passes[number];
        fmt::print("pass {}: {}, {}x{} {}{}\n", number, pass["label"].get<std::string>(),
                   pass["size"][0].get<int>(), pass["size"][1].get<int>(),
                   fmt::join(pass["targets"].get<std::vector<std::string>>(), " + "),
                   pass["samples"] == 1 ? "" : ", 4 samples");
        for (std::size_t i = 0; i < pass["draws"].size(); ++i) {
            printDraw(i, pass["draws"][i], pass["kind"]);
        }
    }
}

}  // namespace litness
