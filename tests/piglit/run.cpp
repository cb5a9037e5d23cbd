#include "tests/piglit/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <glm/gtc/matrix_transform.hpp>

#include "raster/error.h"
#include "raster/math/rgba8.h"
#include "tests/piglit/meshes.h"
#include "tests/piglit/textures.h"

namespace piglit {
namespace {

using namespace raster;
using Numbers = std::vector<double>;

Numbers numbersIn(std::span<const std::string> words) {
    Numbers numbers;
    for (const std::string& word : words) {
        char* end = nullptr;
        const double number = std::strtod(word.c_str(), &end);
        if (end != word.c_str()) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

bool startsWith(const Words& command, const Words& start) {
    return std::ranges::mismatch(start, command).in1 == start.end();
}

bool has(const Words& command, const char* word) {
    return std::ranges::count(command, word) > 0;
}

class Run {
public:
    Run(const Script& script, std::span<Renderer* const> renderers)
        : script_(script), renderers_(renderers), shader_(script.sources()) {
        Size size{250, 250};
        for (const Words& requirement : script.requirements) {
            size = requirement[0] == "SIZE"
                       ? Size{std::stoi(requirement.at(1)), std::stoi(requirement.at(2))}
                       : size;
        }
        window_.resize(size);
        project(glm::dmat4(1));
    }

    void carryOut(const Words& command) {
        const auto is = [&](const Words& start) { return startsWith(command, start); };
        const Numbers n = numbersIn(command);
        if (is({"uniform"})) {
            setUniform(command);
        } else if (is({"draw"})) {
            draw(command, n);
        } else if (is({"probe"}) || is({"relative", "probe"})) {
            probe(command, n);
        } else if (is({"clear", "color"})) {
            clearColor_ = {n.at(0), n.at(1), n.at(2), n.size() > 3 ? n[3] : 0};
        } else if (command == Words{"clear"}) {
            std::ranges::fill(window_.pixels, toRgba8(clearColor_));
        } else if (is({"color"})) {
            color_ = {n.at(0), n.at(1), n.at(2), n.at(3)};
        } else if (is({"tolerance"})) {
            tolerance_ = {n.at(0), n.at(1), n.at(2), n.size() > 3 ? n[3] : 0};
        } else if (is({"ortho"})) {
            const Numbers box =
                n.empty() ? Numbers{0, 1.0 * window_.size.width, 0, 1.0 * window_.size.height} : n;
            project(glm::ortho(box.at(0), box.at(1), box.at(2), box.at(3), -1.0, 1.0));
        } else if (is({"frustum"})) {
            project(glm::frustum(n.at(0), n.at(1), n.at(2), n.at(3), n.at(4), n.at(5)));
        } else {
            setState(command, n);
        }
    }

private:
    void setState(const Words& command, const Numbers& n) {
        const auto is = [&](const Words& start) { return startsWith(command, start); };
        if (is({"texture"})) {
            const bool namesKind = command.at(2).ends_with('D');  // as in "texture rgbw 3D 0"
            activeUnit_ = static_cast<int>(n.at(namesKind ? 1 : 0));
            units_[activeUnit_] =
                samplerOf(command[1] + (namesKind ? command[2] : ""), std::span(n).subspan(1));
        } else if (is({"texparameter"})) {
            setParameter(units_[activeUnit_], command.at(2), command.at(3));
        } else if (command.size() == 2 && command[1].starts_with("GL_CLIP_PLANE")) {
            const int bit = 1 << (command[1].back() - '0');
            state_.clipDistances =
                is({"enable"}) ? state_.clipDistances | bit : state_.clipDistances & ~bit;
        } else if (is({"clip", "plane"})) {
            if (const std::string plane = fmt::format("piglitClipPlanes[{}]", n.at(0));
                shader_.find(plane)) {
                shader_.set(plane, std::span(n).subspan(1));
            }
        } else if (is({"enable", "GL_PROGRAM_POINT_SIZE"})) {
            state_.shaderSetsPointSize = true;
        } else if (is({"polygon", "mode", "GL_FRONT_AND_BACK"})) {
            state_.polygonMode = static_cast<PolygonMode>(
                indexOf(command.at(3), {"GL_FILL", "GL_LINE", "GL_POINT"}));
        } else if (is({"provoking", "vertex"})) {
            state_.provokingVertex =
                static_cast<ProvokingVertex>(indexOf(command.at(2), {"last", "first"}));
        } else if (!is({"link", "success"}) && !is({"hint"}) && !is({"shade", "model"}) &&
                   !is({"enable", "GL_VERTEX_PROGRAM_TWO_SIDE"})) {  // Script sees to the last two.
            throw Skip{fmt::format("unknown command: {}", fmt::join(command, " "))};
        }
    }

    void project(const glm::dmat4& matrix) {
        const auto set = [&](const char* name, const auto& value) {
            if (shader_.find(name)) {
                shader_.set(name, value);
            }
        };
        set("gl_ModelViewProjectionMatrix", matrix);
        set("gl_ProjectionMatrix", matrix);
        set("gl_ModelViewMatrix", glm::dmat4(1));
        set("gl_NormalMatrix", glm::dmat3(1));
    }

    void setUniform(const Words& command) {
        const std::string& path = command.at(2);
        const std::optional<GlslUniform> uniform = shader_.find(path);
        Numbers numbers = numbersIn(std::span(command).subspan(3));
        if (uniform && uniform->scalar == GlslUniform::Scalar::Texture) {
            unitOf_[path] = static_cast<int>(numbers.at(0));
            return;
        }
        // In hexadecimal, a number is its bits.
        for (std::size_t i = 0; uniform && i < numbers.size(); ++i) {
            const auto bits = static_cast<std::uint32_t>(std::llround(numbers[i]));
            if (uniform->scalar == GlslUniform::Scalar::Float) {
                numbers[i] =
                    command.at(3 + i).starts_with("0x") ? std::bit_cast<float>(bits) : numbers[i];
            } else {
                numbers[i] = uniform->scalar == GlslUniform::Scalar::Int
                                 ? 1.0 * std::bit_cast<std::int32_t>(bits)
                                 : bits;
            }
        }
        numbers.resize(uniform ? uniform->rows * uniform->columns : 0);  // as piglit pads and cuts
        shader_.set(path, numbers);
    }

    Mesh meshOf(const Words& command, Numbers n) const {
        if (has(command, "arrays")) {
            return meshOfArrays(script_.vertexData, command.at(has(command, "instanced") ? 3 : 2),
                                std::lround(n.at(0)), std::lround(n.at(1)));
        }
        n.erase(n.begin(), n.begin() + (has(command, "instanced") ? 1 : 0));
        n.resize(8);
        glm::dvec4 box = glm::make_vec4(n.data());
        if (const Size size = window_.size; has(command, "ortho")) {
            box = 2.0 * box / glm::dvec4(size.width, size.height, size.width, size.height) -
                  glm::dvec4(1, 1, 0, 0);
        }
        return meshOfRectangle(box, glm::make_vec4(&n[4]), color_);
    }

    void draw(const Words& command, const Numbers& n) {
        for (const GlslUniform& uniform : shader_.uniforms()) {
            for (int i = 0; uniform.scalar == GlslUniform::Scalar::Texture && i < uniform.length;
                 ++i) {
                const std::string path = uniform.type.ends_with(']')
                                             ? fmt::format("{}[{}]", uniform.name, i)
                                             : uniform.name;
                if (units_.contains(unitOf_[path])) {
                    shader_.set(path, units_[unitOf_[path]]);
                }
            }
        }
        DrawCall call = state_;
        call.mesh = std::make_shared<const Mesh>(meshOf(command, n));
        call.shader = shader_.shader();
        if (has(command, "instanced")) {
            call.instances.count = static_cast<int>(has(command, "arrays") ? n.back() : n.front());
        }
        // piglit draws over what is in the window.
        const Frame frame{
            .size = window_.size, .draws = {call}, .keptColors = Texture::ofLevels({&window_, 1})};
        window_ = renderers_.front()->render(frame);
        for (Renderer* other : renderers_.subspan(1)) {
            if (other->render(frame) != window_) {
                throw Failure{"the renderers gave different bytes"};
            }
        }
    }

    void probe(const Words& command, const Numbers& n) const {
        const auto has = [&](const char* word) { return piglit::has(command, word); };
        if (!has("rgb") && !has("rgba")) {
            throw Skip{"probes depth"};
        }
        if (has("warn")) {  // piglit does not fail a test for such a probe.
            return;
        }
        const glm::ivec2 size(window_.size.width, window_.size.height);
        const auto pairAt = [&](int i) {
            return glm::ivec2(glm::dvec2(n.at(i), n.at(i + 1)) *
                              (has("relative") ? glm::dvec2(size) : glm::dvec2(1)));
        };
        const glm::ivec2 first =
            has("all") ? glm::ivec2(0) : glm::clamp(pairAt(0), glm::ivec2(0), size - 1);
        const glm::ivec2 end =
            has("all") ? size : glm::min(first + (has("rect") ? pairAt(2) : glm::ivec2(1)), size);
        const int colorAt = has("all") ? 0 : has("rect") ? 4 : 2, channels = has("rgba") ? 4 : 3;
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                const auto seen =
                    std::bit_cast<std::array<std::uint8_t, 4>>(window_.at(x, size.y - 1 - y));
                for (int i = 0; i < channels; ++i) {
                    if (std::abs(seen.at(i) / 255.0 - n.at(colorAt + i)) > tolerance_[i]) {
                        throw Failure{fmt::format(R"("{}" saw {} at {},{})",
                                                  fmt::join(command, " "), fmt::join(seen, " "), x,
                                                  y)};
                    }
                }
            }
        }
    }

    const Script& script_;
    std::span<Renderer* const> renderers_;
    GlslShader shader_;
    Image window_;
    DrawCall state_{.depth = {.test = Compare::Always, .write = false}};
    glm::vec4 clearColor_{0}, color_{1};
    glm::dvec4 tolerance_{3.0 / 256};  // piglit's own, for 8 bits
    std::map<int, Sampler> units_;
    std::map<std::string, int> unitOf_;
    int activeUnit_ = 0;
};

}  // namespace

void run(const Script& script, std::span<Renderer* const> renderers) {
    script.checkRequirements();
    if (script.hasCommand({"link", "error"})) {
        try {
            const GlslShader unwanted(script.sources());
        } catch (const Error&) {
            return;
        }
        throw Failure{"it linked, and should not have"};
    }
    Run run(script, renderers);
    for (const Words& command : script.commands) {
        run.carryOut(command);
    }
}

}  // namespace piglit
