// Matches each stage's inputs with the outputs before them, and explains what is missing.

#include "raster/glsl/link_checks.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/glsl/lower/stages.h"

namespace raster::glsl {
namespace {

int locationCountOf(const Variable& output) {
    return output.type->kind == DataType::Kind::Array ? output.type->count : 1;
}

// Gives each output that has no location the first ones that are free, in the order of declaration.
void placeColorOutputs(const CompiledStage& fragment, std::vector<ColorOutput>& outputs) {
    std::uint64_t taken = 0;
    for (const bool isPlaced : {true, false}) {
        for (ColorOutput& output : outputs) {
            const int count =
                std::min(locationCountOf(*fragment.module->outputNamed(output.name)), 32);
            const std::uint64_t span = (std::uint64_t{1} << count) - 1;
            if ((output.location >= 0) != isPlaced) {
                continue;
            }
            for (int first = 0; output.location < 0; ++first) {
                output.location = (taken & span << first) == 0 ? first : -1;
            }
            if (output.location + count > (output.index == 0 ? maxColorTargets : 1)) {
                throw Error(fragment.source.messageAbout(
                    fragment.source.writtenNameOf(output.name),
                    fmt::format(
                        "this output lies beyond the {} colour targets that a pass can have, or "
                        "beyond the first if its index is 1",
                        maxColorTargets)));
            }
            taken |= output.index == 0 ? span << output.location : 0;
        }
    }
}

void describeColorOutput(const CompiledStage& fragment, const ColorOutput& output, Linked& linked) {
    const Variable& variable = *fragment.module->outputNamed(output.name);
    const std::string name = fragment.source.writtenNameOf(output.name);
    const DataType::Kind scalar = variable.type->scalarAt(0).kind;
    const unsigned written = elementsWritten(*fragment.module, variable);
    if (output.index == 1) {
        linked.hasSecondColor = true;
        return;
    }
    for (int element = 0; element < locationCountOf(variable); ++element) {
        if ((written >> element & 1) != 0 || output.location + element == 0) {
            linked.colors[output.location + element] = {
                name,
                scalar == DataType::Kind::Int    ? FormatInfo::Number::Int
                : scalar == DataType::Kind::Uint ? FormatInfo::Number::Uint
                                                 : FormatInfo::Number::Float,
                element > 0,
                std::min(output.channels, variable.type->size / locationCountOf(variable))};
        }
    }
}

}  // namespace

std::vector<const Variable*> CompiledStage::ownVariablesIn(spv::StorageClass storage) const {
    std::vector<const Variable*> variables = module->variablesIn(storage);
    std::erase_if(variables,
                  [](const Variable* variable) { return variable->linkName().starts_with("gl_"); });
    return variables;
}

void checkVaryings(const CompiledStage& before, const CompiledStage& after, Linked& linked) {
    const std::vector<const Variable*> outputs = before.ownVariablesIn(spv::StorageClassOutput);
    for (const Variable* input : after.ownVariablesIn(spv::StorageClassInput)) {
        const std::string name = asWritten(input->linkName());
        const std::string& otherFile = before.source.file.name;
        const auto message = [&](const std::string& problem) {
            return after.source.messageAbout(name, fmt::format(R"(input "{}" {})", name, problem));
        };
        // A geometry shader's input is an array, with the output of each vertex.
        const DataType& type =
            after.source.stage == Stage::Geometry ? *input->type->element : *input->type;
        const auto found = std::ranges::find(outputs, input->linkName(), &Variable::linkName);
        if (found == outputs.end() && input->isRead && !name.starts_with("gl_")) {
            throw Error(message(fmt::format(R"(is never written; add "out {}" to {})",
                                            type.isBlock ? name + " {…}" : type.name + ' ' + name,
                                            otherFile)));
        }
        if (found != outputs.end() && (*found)->type->spelledOut() != type.spelledOut()) {
            throw Error(
                message(fmt::format("is of type {} here and {} in {}; declare it alike in both",
                                    type.name, (*found)->type->name, otherFile)));
        }
        if (input->isRead && (found == outputs.end() || (*found)->writeCount == 0)) {
            linked.notDrawn.push_back(message(fmt::format(
                "is never written, so it is undefined; assign to it in {}", otherFile)));
        }
    }
}

void checkPosition(const CompiledStage& last, Linked& linked) {
    if (!last.module->outputMembersUsed.contains("gl_Position")) {
        linked.notDrawn.push_back(
            last.source.messageAbout("main", "gl_Position is never written, so nothing is drawn"));
    }
}

void findColorOutputs(const CompiledStage& fragment, Linked& linked) {
    std::vector<ColorOutput>& outputs = linked.colorOutputs = fragment.source.colorOutputs;
    std::erase_if(outputs, [&](const ColorOutput& output) {
        return fragment.module->outputNamed(output.name) == nullptr;
    });
    // The source has listed only the first name of a declaration such as "out vec4 a, b".
    for (const Variable* output : fragment.ownVariablesIn(spv::StorageClassOutput)) {
        if (std::ranges::count(outputs, output->name, &ColorOutput::name) == 0) {
            outputs.push_back({output->name});
        }
    }
    placeColorOutputs(fragment, outputs);
    const Variable* depth = fragment.module->outputNamed("gl_FragDepth");
    const bool writesDepth = depth != nullptr && depth->writeCount > 0 && outputs.empty();
    bool writesAny = false;
    for (const ColorOutput& output : outputs) {
        describeColorOutput(fragment, output, linked);
        writesAny = writesAny || fragment.module->outputNamed(output.name)->writeCount > 0;
    }
    if (linked.hasSecondColor && linked.colors.upper_bound(0) != linked.colors.end()) {
        throw Error(fragment.source.messageAbout(
            "index", "a shader with an output of index 1 can write only to location 0"));
    }
    if (!writesAny && !writesDepth) {
        linked.noColorMessage = fragment.source.messageAbout(
            "main", R"(no colour is written; declare "out vec4 color" and assign to it)");
    }
}

void findAttributes(const CompiledStage& vertex, Linked& linked) {
    for (const Variable* input : vertex.ownVariablesIn(spv::StorageClassInput)) {
        const std::string name = asWritten(input->name);
        const DataType& type = *input->type;
        const std::optional<AttributeName> meaning = attributeMeantBy(name, linked.bind);
        const bool fits = type.typeAt(0) == Type::Float &&
                          (type.size == 1 || type.kind == DataType::Kind::Vector);
        if (input->isRead && meaning && fits && meaning != AttributeName::Bitangent) {
            linked.attributes.emplace(input->name, *meaning);
        } else if (input->isRead) {
            linked.unfedInputs
                [name + (type.kind == DataType::Kind::Array ? "[0]" : "")] = vertex.source.messageAbout(
                name,
                fmt::format(
                    R"(input "{0}" is never written, so it is (0, 0, 0, 1); a vector of floats takes --set object.bind.{0}=NAME, with one of {1})",
                    name, attributeNameList()));
        }
    }
}

}  // namespace raster::glsl
