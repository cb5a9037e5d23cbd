#include "tests/support/shaders.h"

#include <array>
#include <stdexcept>

#include "raster/cpp_shader.h"

namespace raster::test {
namespace {

struct PassThrough {
    struct Varyings {
        glm::vec4 color;
    };

    static glm::vec4 vertex(const Vertex& in, Varyings& out) {
        out.color = in.color;
        return {in.position, in.texcoord.x};
    }
    static glm::vec4 fragment(const Varyings& in) { return in.color; }

    static Glsl glsl() {
        return {.vertex = R"(#version 330 core
                    in vec3 position;
                    in vec4 color;
                    in vec2 texcoord;
                    out vec4 vertexColor;
                    void main() {
                        vertexColor = color;
                        gl_Position = vec4(position, texcoord.x);
                    })",
                .fragment = R"(#version 330 core
                    in vec4 vertexColor;
                    out vec4 fragmentColor;
                    void main() { fragmentColor = vertexColor; })"};
    }
};

struct NoVaryings {
    glm::mat4 modelToClip;
    glm::vec4 tint;
    struct Varyings {};

    glm::vec4 vertex(const Vertex& in, Varyings& /*out*/) const {
        return modelToClip * glm::vec4(in.position, 1);
    }
    glm::vec4 fragment(const Varyings& /*in*/) const { return tint; }
};

template <int Count>
struct SomeVaryings {
    glm::mat4 modelToClip;
    glm::vec4 tint;
    using Varyings = std::array<float, Count>;

    glm::vec4 vertex(const Vertex& in, Varyings& out) const {
        const std::array sources{in.color.r, in.normal.y, in.texcoord.y, in.color.a, in.color.b};
        for (int i = 0; i < Count; ++i) {
            out[i] = sources[i % sources.size()] * (1 - i / 100.0f);
        }
        return modelToClip * glm::vec4(in.position, 1);
    }

    // Signs alternate, so that a sum of many still lands between 0 and 1.
    glm::vec4 fragment(const Varyings& in) const {
        glm::vec4 color = tint / 4.0f;
        for (int i = 0; i < Count; ++i) {
            color[i % 4] += i / 4 % 2 == 0 ? in[i] / 2 : -in[i] / 2;
        }
        return color;
    }
};

}  // namespace

Shader passThroughShader() {
    return makeShader(PassThrough{});
}

Shader varyingsShader(int varyingCount, const glm::mat4& modelToClip, glm::vec4 tint) {
    switch (varyingCount) {
        case 0:
            return makeShader(NoVaryings{modelToClip, tint});
        case 1:
            return makeShader(SomeVaryings<1>{modelToClip, tint});
        case 5:
            return makeShader(SomeVaryings<5>{modelToClip, tint});
        case maxVaryings:
            return makeShader(SomeVaryings<maxVaryings>{modelToClip, tint});
        default:
            throw std::invalid_argument("no test shader has that many varyings");
    }
}

}  // namespace raster::test
