// Writes the stock vertex shader's GLSL, with one output for each input of the next stage.

#include "raster/glsl/stock_vertex_shader.h"

#include <fmt/core.h>

#include <array>

#include "raster/base/text.h"
#include "raster/error.h"

namespace raster::glsl {
namespace {

// Each @ is replaced by reservedPrefix, so that these names cannot clash with the fragment
// shader's.
constexpr std::string_view declarations = R"(
in vec3 @position, @normal;
in vec4 @color, @tangent;
in vec2 @texcoord, @texcoord1;
uniform mat4 @modelToClip, @modelToWorld;
uniform mat3 @normalToWorld;
vec3 @unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }
)";

// A full-screen shader is drawn just inside the far plane, so that the rest of a scene appears in
// front of it.
constexpr std::string_view fullScreenPosition = "vec4(@position.xy, 0.999999, 1)";

// The GLSL expression for each attribute, indexed by AttributeName.
constexpr std::array<std::string_view, 7> worldValues{
    "@modelToWorld * vec4(@position, 1)",
    "vec4(@unit(@normalToWorld * @normal), 0)",
    "@color",
    "vec4(@texcoord, 0, 1)",
    "vec4(@unit(mat3(@modelToWorld) * @tangent.xyz), @tangent.w * "
    "sign(determinant(@normalToWorld)))",
    "vec4(@texcoord1, 0, 1)",
    "vec4(@unit(mat3(@modelToWorld) * cross(@normal, @tangent.xyz)) * @tangent.w, 0)"};

// The GLSL qualifiers, indexed by Interpolation.
constexpr std::array<std::string_view, 3> qualifiers{"", "noperspective ", "flat "};

}  // namespace

GlslFile stockVertexShader(const CoreSource& next, const Module& module, const Bind& bind,
                           bool fillsScreen) {
    std::string text(declarations);
    std::string body =
        fmt::format("gl_Position = {};\n",
                    fillsScreen ? fullScreenPosition : "@modelToClip * vec4(@position, 1)");
    // An array, such as gl_TexCoord, gets the value in its first element.
    const auto declare = [&](const Qualifiers& input, const DataType& type,
                             const std::string& path) {
        text += fmt::format("{}out {} {};\n", qualifiers.at(static_cast<int>(input.interpolation)),
                            type.name, input.name);
        const bool isArray = type.kind == DataType::Kind::Array;
        const DataType& single = isArray ? *type.element : type;
        const std::optional<AttributeName> meaning = attributeMeantBy(asWritten(input.name), bind);
        if (!meaning || (single.kind != DataType::Kind::Vector && single.size > 1)) {
            throw Error(next.messageAbout(
                input.name,
                fmt::format(
                    R"(input "{0}" is never written; add a vertex shader that has "out {1} {0}", or use --set object.bind.{0}=NAME with one of {2})",
                    asWritten(input.name), type.name, attributeNameList())));
        }
        const std::string_view value = fillsScreen && meaning == AttributeName::Position
                                           ? "vec4(@position, 1)"
                                           : worldValues.at(static_cast<int>(*meaning));
        body += fmt::format("{}{}{} = {}({});\n", path, input.name, isArray ? "[0]" : "",
                            single.name, value);
    };
    for (const Variable* input : module.variablesIn(spv::StorageClassInput)) {
        if (input->linkName().starts_with("gl_") || !input->isRead) {
            continue;
        }
        // A geometry shader's input is an array, with the output of each vertex.
        const DataType& type = next.stage == Stage::Geometry ? *input->type->element : *input->type;
        if (!type.isBlock) {
            declare(*input, type, "");
            continue;
        }
        text += fmt::format("out {} {{\n", type.name);
        for (const DataType::Member& member : type.members) {
            declare(member, *member.type, "@" + input->name + "Block.");
        }
        text += fmt::format("}} @{}Block;\n", input->name);
    }
    return {stockVertexShaderName,
            replaced(fmt::format("{}void main() {{\n{}}}\n", text, body), "@", reservedPrefix)};
}

}  // namespace raster::glsl
