// Compiles each stage, lays out their uniforms together, and then lowers them.

#include "raster/glsl/link.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "raster/glsl/front/spirv.h"
#include "raster/glsl/ir/builder.h"
#include "raster/glsl/link_checks.h"
#include "raster/glsl/lower/stages.h"
#include "raster/glsl/stock_vertex_shader.h"

namespace raster::glsl {
namespace {

// This listener does nothing. It is used when the caller gives none.
class NullListener : public Listener {
public:
    bool takesNotes() const override { return false; }
};

// The floats of a Vertex that each attribute has, indexed by AttributeName.
constexpr std::array<Attribute, 6> attributeRows{{{detail::positionInput, 3},
                                                  {detail::normalInput, 3},
                                                  {detail::colorInput, 4},
                                                  {detail::texcoordInput, 2},
                                                  {detail::tangentInput, 4},
                                                  {detail::texcoord1Input, 2}}};

// Runs `action`, and turns lowering's exceptions into an Error that names the file. Lowering itself
// knows only line numbers.
template <class Action>
auto withErrorsIn(const GlslFile& file, Action action) {
    try {
        return action();
    } catch (const Unsupported& unsupported) {
        throw Error(messageAt(file, unsupported.line, unsupported.problem));
    } catch (const TooLarge&) {
        throw Error(messageAt(
            file, firstLineOf(tokensOf(file), "main"),
            fmt::format("the shader is too large; with every call inlined it may have {} "
                        "operations, {} numbers in its arrays, {} in its uniforms, and {} samplers",
                        Builder::maxInstructions, Builder::maxArrayWords, maxUniformWords,
                        maxSamplers)));
    }
}

CompiledStage compiled(CoreSource source) {
    auto module =
        withErrorsIn(source.file, [&] { return std::make_shared<const Module>(spirvOf(source)); });
    return {std::move(source), std::move(module)};
}

void addUniforms(const CompiledStage& stage, UniformLayout& layout) {
    for (const auto& [id, variable] : stage.module->variables) {
        const std::vector<Word> initializer = variable.isUniform() && variable.initializer != 0
                                                  ? stage.module->constants.at(variable.initializer)
                                                  : std::vector<Word>();
        if (variable.isUniform() &&
            !withErrorsIn(stage.source.file, [&] { return layout.add(variable, initializer); })) {
            throw Error(stage.source.messageAbout(
                variable.linkName(),
                fmt::format(
                    R"(uniform "{}" has another type in an earlier shader; declare it alike in both)",
                    asWritten(variable.linkName()))));
        }
    }
}

// Returns the stages in order. If there is no vertex shader, the stock one feeds the next stage.
std::vector<CompiledStage> compiledStages(const GlslSources& sources, bool& fillsScreen) {
    std::vector<CoreSource> texts;
    if (sources.vertex) {
        texts.emplace_back(*sources.vertex, Stage::Vertex);
    }
    if (sources.geometry) {
        texts.emplace_back(*sources.geometry, Stage::Geometry);
    }
    texts.emplace_back(sources.fragment, Stage::Fragment, sources);
    for (std::size_t i = 1; i < texts.size(); ++i) {
        CoreSource::match(texts[i - 1], texts[i]);
    }
    if (sources.vertex) {
        texts.front().computeBitangent([&](const std::string& name) {
            return attributeMeantBy(name, sources.bind) == AttributeName::Bitangent &&
                   std::ranges::count(sources.attributes, name) == 0;
        });
    }
    std::vector<CompiledStage> stages;
    stages.reserve(texts.size());
    for (CoreSource& text : texts) {
        stages.push_back(compiled(std::move(text)));
    }
    const CompiledStage& first = stages.front();
    fillsScreen = sources.fillsScreen.value_or(
        stages.size() == 1 &&
        (first.source.isShadertoy ||
         (sources.mayFillScreen && first.ownVariablesIn(spv::StorageClassInput).empty())));
    if (!sources.vertex) {
        const GlslFile stock =
            stockVertexShader(first.source, *first.module, sources.bind, fillsScreen);
        stages.insert(stages.begin(), compiled({stock, Stage::Vertex}));
    }
    return stages;
}

}  // namespace

Linked lowered(Linked linked, Listener* vertex, Listener* fragment, Listener* geometry) {
    NullListener nullListener;
    const auto orNull = [&](Listener* listener) -> Listener& {
        return listener != nullptr ? *listener : nullListener;
    };
    std::map<std::string, Attribute> rows;
    for (const auto& [name, attribute] : linked.attributes) {
        rows[name] = attributeRows.at(static_cast<int>(attribute));
    }
    linked.fragment = withErrorsIn(linked.fragmentFile, [&] {
        return lowerFragmentStage(*linked.fragmentModule, linked.uniforms, linked.colorOutputs,
                                  orNull(fragment));
    });
    if (linked.geometryModule) {
        linked.geometry = withErrorsIn(linked.geometryFile, [&] {
            return lowerGeometryStage(*linked.geometryModule, linked.uniforms,
                                      linked.fragment.varyings, orNull(geometry));
        });
    }
    linked.vertex = withErrorsIn(linked.vertexFile, [&] {
        return lowerVertexStage(
            *linked.vertexModule, linked.uniforms, rows,
            linked.geometry ? linked.geometry->varyings : linked.fragment.varyings,
            !linked.geometry, orNull(vertex));
    });
    return linked;
}

Linked link(const GlslSources& sources, const Warn& warn) {
    Linked linked{.bind = sources.bind};
    const std::vector<CompiledStage> stages = compiledStages(sources, linked.fillsScreen);
    const CompiledStage &vertex = stages.front(), &fragment = stages.back();
    for (std::size_t i = 1; i < stages.size(); ++i) {
        checkVaryings(stages[i - 1], stages[i], linked);
    }
    checkPosition(stages[stages.size() - 2], linked);
    findColorOutputs(fragment, linked);
    for (const CompiledStage& stage : stages) {
        addUniforms(stage, linked.uniforms);
    }
    findAttributes(vertex, linked);
    linked.vertexFile = vertex.source.file;
    linked.fragmentFile = fragment.source.file;
    linked.forDriver = {vertex.source.textForDriver(), fragment.source.textForDriver()};
    linked.vertexModule = vertex.module;
    linked.fragmentModule = fragment.module;
    if (sources.geometry) {
        linked.geometryFile = stages[1].source.file;
        linked.forDriver.geometry = stages[1].source.textForDriver();
        linked.geometryModule = stages[1].module;
    }
    for (const std::string& message :
         linked.notDrawnWith(sources.colorTargets, [&](const std::string& name) {
             return std::ranges::count(sources.attributes, name) > 0;
         })) {
        warn(message);
    }
    return lowered(std::move(linked), nullptr, nullptr);
}

std::vector<std::string> Linked::notDrawnWith(
    int colorTargets, const std::function<bool(const std::string& name)>& hasAttribute) const {
    std::vector<std::string> messages = notDrawn;
    if (colorTargets > 0 && !noColorMessage.empty()) {
        messages.push_back(noColorMessage);
    }
    for (auto each = colors.lower_bound(colorTargets); colorTargets > 0 && each != colors.end();
         ++each) {
        const Color& color = each->second;
        const std::string message = messageAboutColor(
            each->first,
            fmt::format(
                "{} is ignored, because {} drawn; write there what you want to see",
                !color.isLaterElement
                    ? fmt::format(R"(output "{}")", color.writtenName)
                    : fmt::format(R"(every element of output "{}" after the {})", color.writtenName,
                                  colorTargets == 1 ? "first" : "last target's"),
                colorTargets == 1
                    ? "only the output at location 0 is"
                    : fmt::format("only the outputs at locations 0 to {} are", colorTargets - 1)));
        if (color.writtenName != "gl_FragColor" && std::ranges::count(messages, message) == 0) {
            messages.push_back(message);
        }
    }
    for (const auto& [name, message] : unfedInputs) {
        if (!hasAttribute(name)) {
            messages.push_back(message);
        }
    }
    return messages;
}

const GlslFile& Linked::fileOf(Stage stage) const {
    return stage == Stage::Vertex     ? vertexFile
           : stage == Stage::Geometry ? geometryFile
                                      : fragmentFile;
}

const Code& Linked::codeOf(Stage stage) const {
    return stage == Stage::Vertex     ? vertex.code
           : stage == Stage::Geometry ? geometry->code
                                      : fragment.code;
}

// This searches the inputs that the compiled code reads and not the declarations, because the stock
// vertex shader declares every attribute.
bool Linked::reads(AttributeName attribute) const {
    const Attribute rows = attributeRows.at(static_cast<int>(attribute));
    return std::ranges::any_of(vertex.inputs, [&](const detail::VertexInput& input) {
        return input.standardRow >= rows.firstRow &&
               input.standardRow < rows.firstRow + rows.floats;
    });
}

Error Linked::endlessLoopError(Stage stage, int line) const {
    return Error{messageAt(
        fileOf(stage), line,
        fmt::format("this loop does not end within the budget of {} iterations for one "
                    "{}; check its condition",
                    maxLoopIterations, stage == Stage::Geometry ? "primitive" : nameOf(stage)))};
}

std::string Linked::messageAboutColor(int target, std::string_view problem) const {
    const std::string name = colors.contains(target) ? colors.at(target).writtenName : "main";
    return messageAt(fragmentFile, firstLineOf(tokensOf(fragmentFile), name), problem);
}

}  // namespace raster::glsl
