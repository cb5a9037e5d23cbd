// Checks each draw's state, its instances, and how its shaders fit its mesh, textures and targets.

#include "raster/draw_checks.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/draw_inputs.h"
#include "raster/error.h"
#include "raster/shader_samplers.h"

namespace raster {
namespace {

class DrawChecker {
public:
    DrawChecker(const RenderPass& pass, std::size_t index)
        : pass_(pass), draw_(pass.draws[index]), index_(index) {}

    void check(std::span<const RenderPass> earlier) const {
        if (!draw_.mesh) {
            throw refusal("has no mesh");
        }
        if (!draw_.shader.program) {
            throw refusal("has no shader; use makeShader() or lambertShader()");
        }
        checkState();
        checkInstances();
        checkInputs();
        checkColors();
        for (const Sampler& sampler : samplersOf(draw_.shader)) {
            checkSampler(sampler, earlier);
        }
    }

private:
    Error refusal(const std::string& problem) const {
        const Pass* source = pass_.source;
        return Error{fmt::format(
            "draw {}{}{} {}", index_,
            source != nullptr ? fmt::format(" of pass {}", pass_.number) : "",
            source != nullptr && !source->label.empty() ? " (" + source->label + ")" : "",
            problem)};
    }

    static bool isWithin(double value, double least, double greatest) {
        return value >= least && value <= greatest;
    }

    void checkState() const {
        for (const float width : {draw_.lineWidth, draw_.pointSize}) {
            if (!isWithin(width, 1, maxWidth)) {
                throw refusal(fmt::format("has lines or points {} pixels wide; use 1 to {}", width,
                                          maxWidth));
            }
        }
        if (!isWithin(draw_.depth.atNear, 0, 1) || !isWithin(draw_.depth.atFar, 0, 1)) {
            throw refusal("has a depth range outside 0 to 1");
        }
        if (draw_.viewport) {
            checkRectangle(*draw_.viewport, "viewport", 1);
        }
        if (draw_.scissor) {
            checkRectangle(*draw_.scissor, "scissor", 0);
        }
    }

    void checkRectangle(const PixelRect& rect, std::string_view name, int leastSide) const {
        if (!isWithin(rect.x, -maxImageSide, maxImageSide) ||
            !isWithin(rect.y, -maxImageSide, maxImageSide) ||
            !isWithin(rect.width, leastSide, maxImageSide) ||
            !isWithin(rect.height, leastSide, maxImageSide)) {
            throw refusal(fmt::format(
                "has a {0} of {1}x{2} at ({3}, {4}); its sides must be from {5} to {6}, and its "
                "corner within ±{6}",
                name, rect.width, rect.height, rect.x, rect.y, leastSide, maxImageSide));
        }
    }

    void checkInstances() const {
        const int count = draw_.instances.count;
        if (count < 0 || count > maxInstances ||
            (count > 1 && draw_.mesh->primitiveCount() * count > INT32_MAX)) {
            throw refusal(
                fmt::format("has {} instances of {} primitives; the limits are {} instances and {} "
                            "primitives in all",
                            count, draw_.mesh->primitiveCount(), maxInstances, INT32_MAX));
        }
        if (draw_.instances.attributes) {
            for (const VertexAttribute& attribute : *draw_.instances.attributes) {
                attribute.validate(count == 0 ? 0
                                              : (count - 1) / std::max(attribute.divisor, 1) + 1);
            }
        }
    }

    void checkInputs() const {
        const detail::Program& program = *draw_.shader.program;
        for (const detail::VertexInput& input : program.inputs) {
            const VertexAttribute* attribute =
                input.isInteger || input.column > 0 ? attributeNamed(input.name, draw_) : nullptr;
            if (attribute != nullptr && input.column >= attribute->columns) {
                throw refusal(
                    fmt::format(R"(gives the matrix input "{}" an attribute with too few columns)",
                                input.name));
            }
            if (attribute != nullptr && input.isInteger && !attribute->holdsIntegers()) {
                throw refusal(fmt::format(
                    R"(gives the integer input "{}" an attribute that does not hold plain integers)",
                    input.name));
            }
        }
        const Mesh& mesh = *draw_.mesh;
        if (const auto& geometry = program.geometry; geometry && mesh.primitiveCount() > 0) {
            const bool takesNeighbours = geometry->inputVertices > 3;
            if (geometry->input != mesh.primitive() || takesNeighbours == mesh.neighbours.empty()) {
                throw refusal(fmt::format(
                    "has a mesh of {}s{}, but its geometry shader takes {}s{}",
                    nounOf(mesh.primitive()), mesh.neighbours.empty() ? "" : " with adjacency",
                    nounOf(geometry->input), takesNeighbours ? " with adjacency" : ""));
            }
        }
    }

    void checkColors() const {
        using Number = FormatInfo::Number;
        const detail::Program& program = *draw_.shader.program;
        for (int target = 0; target < pass_.colorCount; ++target) {
            const FormatInfo& info = infoOf(pass_.colorBuffers[target].format);
            const Number wanted = std::max(info.number, Number::Float);
            if ((program.colorsWritten >> target & 1) == 0 ||
                program.colorTypes[target] == wanted || draw_.colorMasks[target].bits() == 0) {
                continue;
            }
            const std::string problem = fmt::format(
                "{} takes {}; make this output a{}vec4",
                pass_.source != nullptr ? fmt::format("its target is {}, which", info.name)
                                        : "the image",
                info.isInteger() ? "integers" : "floats",
                wanted == Number::Int    ? "n i"
                : wanted == Number::Uint ? " u"
                                         : " ");
            throw program.colorError
                ? program.colorError(target, problem)
                : refusal(fmt::format("has a built-in material or a C++ shader, which cannot write "
                                      "the integers of {}; give it a fragment shader in GLSL",
                                      info.name));
        }
        if (draw_.blendState && draw_.blendState->readsSecondColor() && pass_.colorCount > 0 &&
            (!program.hasSecondColor || pass_.colorCount > 1)) {
            throw refusal(
                "blends with a second colour, which needs one colour target and an output with "
                "layout(location = 0, index = 1)");
        }
    }

    static bool drawsInto(const RenderPass& pass, const Texture* texture, int firstLevel,
                          int lastLevel) {
        bool draws = false;
        pass.forEachBuffer([&](const PassBuffer& buffer, int /*index*/) {
            draws = draws || (buffer.texture.get() == texture &&
                              isWithin(buffer.level, firstLevel, lastLevel));
        });
        return draws;
    }

    void checkSampler(const Sampler& sampler, std::span<const RenderPass> earlier) const {
        const Texture* texture = sampler.texture.get();
        if (texture->isOfPass() && std::ranges::none_of(earlier, [&](const RenderPass& pass) {
                return drawsInto(pass, texture, 0, INT32_MAX);
            })) {
            throw refusal("reads a texture that no earlier pass draws; add that pass first");
        }
        if (drawsInto(pass_, texture, sampler.baseLevel, sampler.lastLevel())) {
            throw refusal(
                "reads the texture that it draws into, which OpenGL leaves undefined; read a copy, "
                "or limit the sampler to other mip levels");
        }
    }

    const RenderPass& pass_;
    const DrawCall& draw_;
    std::size_t index_;
};

}  // namespace

void checkDraws(const RenderPass& pass, std::span<const RenderPass> earlier) {
    for (std::size_t i = 0; i < pass.draws.size(); ++i) {
        DrawChecker(pass, i).check(earlier);
    }
}

}  // namespace raster
