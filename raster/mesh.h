// The geometry that goes into the pipeline: vertices, and the primitives that join them.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string_view>
#include <vector>

#include "raster/vertex_attribute.h"

namespace raster {

// One vertex's attributes, as a vertex shader receives them. The defaults stand in for an
// attribute that the mesh does not have.
struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec4 color{1};
    glm::vec2 texcoord{0};
    // xyz is the direction in which the texture coordinate u grows. The coordinate v grows along w
    // × cross(normal, tangent).
    glm::vec4 tangent{1, 0, 0, 1};
    int id = 0;              // the vertex's index in the mesh
    glm::vec2 texcoord1{0};  // a second pair of texture coordinates, as for a light map
};

// The value of each kind of primitive is its number of vertices.
enum class Primitive { Point = 1, Line, Triangle };

inline std::string_view nounOf(Primitive kind) {
    return kind == Primitive::Point ? "point" : kind == Primitive::Line ? "line" : "triangle";
}

// How a sequence of indices is cut into primitives. The last four also name the vertices around
// each primitive, which only a geometry shader sees.
enum class PrimitiveTopology {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
    LinesAdjacency,
    LineStripAdjacency,
    TrianglesAdjacency,
    TriangleStripAdjacency
};
inline constexpr std::array<std::string_view, 11> topologyNames{"points",
                                                                "lines",
                                                                "line-loop",
                                                                "line-strip",
                                                                "triangles",
                                                                "triangle-strip",
                                                                "triangle-fan",
                                                                "lines-adjacency",
                                                                "line-strip-adjacency",
                                                                "triangles-adjacency",
                                                                "triangle-strip-adjacency"};

// Indices as an OpenGL program would draw them.
struct IndexSequence {
    PrimitiveTopology topology = PrimitiveTopology::Triangles;
    std::vector<unsigned> indices{};
    std::optional<unsigned> restartIndex{};  // This index ends a strip, and the next starts anew.
};

// Indexed triangles in model space: a GPU's vertex buffers and index buffer. Every attribute but
// the position is either empty or as long as `positions`. Renderers cache what they derive from
// a mesh, so it must not change once it has been drawn.
struct Mesh {
    std::vector<glm::vec3> positions{};
    std::vector<glm::uvec3> triangles{};
    std::vector<glm::vec3> normals{};
    std::vector<glm::vec4> colors{};
    std::vector<glm::vec2> texcoords{};
    std::vector<glm::vec4> tangents{};
    std::vector<glm::vec2> texcoords1{};

    // Either of these may take the place of `triangles`.
    std::vector<glm::uvec2> lines{};
    std::vector<unsigned> points{};

    // Attributes of your own. Each feeds the GLSL input of its name, even if that name would
    // otherwise stand for one of the attributes above.
    std::vector<VertexAttribute> attributes{};

    // assemble() sets these three. The OpenGL renderer hands the driver the sequence itself.
    std::optional<IndexSequence> sequence{};
    // For each line, the vertices before and after it. For each triangle, those across its edges.
    std::vector<glm::uvec3> neighbours{};
    // For each triangle of a strip or a fan, the corner that ProvokingVertex::First means.
    std::vector<std::uint8_t> firstCorners{};

    // This is not part of the public interface. In a mesh that can bend, it says which of the model
    // file's vertices each vertex is a copy of.
    std::vector<unsigned> fileVertices{};

    // Fills in the triangles, the lines or the points from a sequence of indices. If the mesh has
    // no positions, they are taken from its first attribute.
    void assemble(IndexSequence given);

    Primitive primitive() const {
        return !lines.empty()    ? Primitive::Line
               : !points.empty() ? Primitive::Point
                                 : Primitive::Triangle;
    }
    std::size_t primitiveCount() const { return triangles.size() + lines.size() + points.size(); }
    // Returns the indices of a primitive's vertices. A line or a point repeats its last vertex to
    // make three.
    glm::uvec3 cornersOf(std::size_t index) const;

    Vertex vertex(std::size_t index) const;

    // Throws Error if an attribute has the wrong length, an index names no vertex, or there is
    // more than one kind of primitive.
    void validate() const;
};

}  // namespace raster
