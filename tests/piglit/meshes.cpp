#include "tests/piglit/meshes.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace piglit {
namespace {

using namespace raster;

IndexSequence sequenceOf(const std::string& mode, unsigned first, unsigned count) {
    IndexSequence sequence;
    if (mode == "GL_QUADS" || mode == "GL_QUAD_STRIP") {
        // Both of a quad's triangles end in its last vertex, which is the provoking one.
        const bool isStrip = mode == "GL_QUAD_STRIP";
        for (unsigned i = first; i + 4 <= first + count; i += isStrip ? 2 : 4) {
            for (const unsigned corner :
                 isStrip ? std::array{0, 1, 3, 2, 0, 3} : std::array{0, 1, 3, 1, 2, 3}) {
                sequence.indices.push_back(i + corner);
            }
        }
        return sequence;
    }
    sequence.topology = static_cast<PrimitiveTopology>(indexOf(
        mode,
        {"GL_POINTS", "GL_LINES", "GL_LINE_LOOP", "GL_LINE_STRIP", "GL_TRIANGLES",
         "GL_TRIANGLE_STRIP", "GL_TRIANGLE_FAN", "GL_LINES_ADJACENCY", "GL_LINE_STRIP_ADJACENCY",
         "GL_TRIANGLES_ADJACENCY", "GL_TRIANGLE_STRIP_ADJACENCY"}));
    sequence.indices.resize(count);
    std::iota(sequence.indices.begin(), sequence.indices.end(), first);
    return sequence;
}

// Returns the attribute that has a heading such as "vertex/float/3", and whose numbers start at
// word `start` of each row.
VertexAttribute attributeOf(const std::vector<Words>& rows, const std::string& heading,
                            std::size_t start) {
    using enum VertexAttribute::Type;
    const auto type = heading.find("/float/") != std::string::npos ? Float
                      : heading.find("/int/") != std::string::npos ? Int32
                                                                   : Uint32;
    const int components = heading.back() - '0';
    std::vector<std::uint32_t> words;
    for (const Words& row : std::span(rows).subspan(1)) {
        for (int i = 0; i < components; ++i) {
            const std::string& word = row.at(start + i);
            words.push_back(type == Float && !word.starts_with("0x")
                                ? std::bit_cast<std::uint32_t>(std::stof(word))
                                : static_cast<std::uint32_t>(std::stoll(word, nullptr, 0)));
        }
    }
    VertexAttribute attribute = VertexAttribute::of(heading.substr(0, heading.find('/')), words);
    attribute.type = type;
    attribute.components = components;
    return attribute;
}

}  // namespace

Mesh meshOfArrays(const std::vector<Words>& vertexData, const std::string& mode, unsigned first,
                  unsigned count) {
    Mesh mesh;
    if (vertexData.empty()) {
        mesh.positions.resize(first + count, glm::vec3(0));
    }
    std::size_t start = 0;
    for (const std::string& heading : vertexData.empty() ? Words() : vertexData.front()) {
        mesh.attributes.push_back(attributeOf(vertexData, heading, start));
        start += mesh.attributes.back().components;
    }
    mesh.assemble(sequenceOf(mode, first, count));
    return mesh;
}

Mesh meshOfRectangle(glm::dvec4 positions, glm::dvec4 texcoords, glm::vec4 color) {
    Mesh mesh;
    for (const glm::dvec2 corner : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const auto within = [&](glm::dvec4 box) {
            return glm::dvec2(box) + corner * glm::dvec2(box.z, box.w);
        };
        mesh.positions.emplace_back(within(positions), 0);
        mesh.texcoords.emplace_back(within(texcoords));
        mesh.normals.emplace_back(0, 0, 1);
        mesh.colors.push_back(color);
    }
    mesh.assemble(sequenceOf("GL_TRIANGLE_STRIP", 0, 4));
    return mesh;
}

}  // namespace piglit
