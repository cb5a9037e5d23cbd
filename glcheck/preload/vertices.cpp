#include "glcheck/preload/vertices.h"

#include <climits>
#include <cstring>

namespace glcheck::preload {
namespace {

using raster::PrimitiveTopology;
using raster::VertexAttribute;
using raster::manifest::restartIndex;

// Reads from a buffer object or, if there is none, from the program's own memory.
std::string bytesAt(GLuint buffer, Word start, std::size_t count) {
    refuseIf(buffer == 0 && start == 0,
             "reads vertices or indices from a null pointer; bind a buffer first");
    return buffer != 0 ? bytesOfBuffer(buffer, start, count)
                       : std::string(std::bit_cast<const char*>(start), count);
}

std::vector<unsigned> indicesOf(const DrawRange& range) {
    std::vector<unsigned> indices(range.count);
    if (range.indexType == GL_NONE) {
        for (int i = 0; i < range.count; ++i) {
            indices[i] = static_cast<unsigned>(range.first) + i;
        }
        return indices;
    }
    const std::size_t size = std::size_t{1}
                             << enumOf<int>(static_cast<GLint>(range.indexType),
                                            {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT},
                                            "a type of index");
    const std::string bytes =
        bytesAt(integerOf(GL_ELEMENT_ARRAY_BUFFER_BINDING), range.indices, size * range.count);
    const std::int64_t restart =
        isOn(GL_PRIMITIVE_RESTART_FIXED_INDEX) ? (std::int64_t{1} << 8 * size) - 1
        : isOn(GL_PRIMITIVE_RESTART)
            ? ask<GLint64>(glGetInteger64v, GL_PRIMITIVE_RESTART_INDEX) & 0xffffffff
            : -1;
    for (int i = 0; i < range.count; ++i) {
        std::memcpy(&indices[i], &bytes[i * size], size);
        indices[i] = std::cmp_equal(indices[i], restart) ? restartIndex : indices[i] + range.first;
    }
    return indices;
}

// Cuts the primitives that only a compatibility context has into triangles, as Mesa does.
std::vector<unsigned> trianglesOf(GLenum mode, const std::vector<unsigned>& indices) {
    refuseIf(std::ranges::count(indices, restartIndex) > 0, "restarts quads or polygons");
    std::vector<unsigned> triangles;
    for (std::size_t i = 0; mode == GL_POLYGON && i + 2 < indices.size(); ++i) {
        triangles.insert(triangles.end(), {indices[i + 1], indices[i + 2], indices[0]});
    }
    for (std::size_t i = 0; mode != GL_POLYGON && i + 3 < indices.size();
         i += mode == GL_QUADS ? 4 : 2) {
        for (const int corner :
             mode == GL_QUADS ? std::array{0, 1, 3, 1, 2, 3} : std::array{2, 0, 3, 0, 1, 3}) {
            triangles.push_back(indices[i + corner]);
        }
    }
    return triangles;
}

// Where one column of an attribute comes from.
struct ArraySource {
    bool isEnabled = false, isNormalized = false;
    GLint size = 4, type = GL_FLOAT, stride = 0, divisor = 0;
    GLuint buffer = 0;
    Word start = 0;
    std::array<std::uint32_t, 4> constant{};  // its value while it is not enabled
};

ArraySource genericArrayOf(GLuint location, GLenum scalar) {
    using Words = std::array<std::uint32_t, 4>;
    const auto get = [&](GLenum name) { return ask(glGetVertexAttribiv, location, name); };
    ArraySource source{
        get(GL_VERTEX_ATTRIB_ARRAY_ENABLED) != 0,
        get(GL_VERTEX_ATTRIB_ARRAY_NORMALIZED) != 0,
        get(GL_VERTEX_ATTRIB_ARRAY_SIZE),
        get(GL_VERTEX_ATTRIB_ARRAY_TYPE),
        get(GL_VERTEX_ATTRIB_ARRAY_STRIDE),
        get(GL_VERTEX_ATTRIB_ARRAY_DIVISOR),
        static_cast<GLuint>(get(GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)),
        std::bit_cast<Word>(
            ask<void*>(glGetVertexAttribPointerv, location, GL_VERTEX_ATTRIB_ARRAY_POINTER)),
        scalar == GL_FLOAT
            ? std::bit_cast<Words>(
                  ask<float, 4>(glGetVertexAttribfv, location, GL_CURRENT_VERTEX_ATTRIB))
            : ask<GLuint, 4>(glGetVertexAttribIuiv, location, GL_CURRENT_VERTEX_ATTRIB)};
    // With glBindVertexBuffer(), the offset and the stride belong to a binding that attributes
    // share.
    if (source.buffer != 0 && epoxy_gl_version() >= 43) {
        const GLuint binding = get(GL_VERTEX_ATTRIB_BINDING);
        source.start = ask<GLint64>(glGetInteger64i_v, GL_VERTEX_BINDING_OFFSET, binding) +
                       get(GL_VERTEX_ATTRIB_RELATIVE_OFFSET);
        source.stride = ask(glGetIntegeri_v, GL_VERTEX_BINDING_STRIDE, binding);
    }
    return source;
}

ArraySource oldArrayOf(const std::string& name) {
    struct Names {
        const char* input;
        GLenum array, size, type, stride, buffer, pointer, current;
    };
    static constexpr Names all[] = {
        {"gl_Vertex", GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE,
         GL_VERTEX_ARRAY_STRIDE, GL_VERTEX_ARRAY_BUFFER_BINDING, GL_VERTEX_ARRAY_POINTER, GL_NONE},
        {"gl_Normal", GL_NORMAL_ARRAY, GL_NONE, GL_NORMAL_ARRAY_TYPE, GL_NORMAL_ARRAY_STRIDE,
         GL_NORMAL_ARRAY_BUFFER_BINDING, GL_NORMAL_ARRAY_POINTER, GL_CURRENT_NORMAL},
        {"gl_Color", GL_COLOR_ARRAY, GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE,
         GL_COLOR_ARRAY_STRIDE, GL_COLOR_ARRAY_BUFFER_BINDING, GL_COLOR_ARRAY_POINTER,
         GL_CURRENT_COLOR},
        {"gl_MultiTexCoord0", GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE,
         GL_TEXTURE_COORD_ARRAY_TYPE, GL_TEXTURE_COORD_ARRAY_STRIDE,
         GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING, GL_TEXTURE_COORD_ARRAY_POINTER,
         GL_CURRENT_TEXTURE_COORDS}};
    const Names* names = std::ranges::find(
        all, name, [](const Names& each) { return std::string_view(each.input); });
    refuseIf(names == std::end(all), "reads the fixed-function attribute " + name);
    const TemporaryBinding unit([](GLenum /*none*/, GLuint each) { glClientActiveTexture(each); },
                                GL_NONE, GL_CLIENT_ACTIVE_TEXTURE, GL_TEXTURE0);
    return {
        isOn(names->array),
        names->array == GL_NORMAL_ARRAY || names->array == GL_COLOR_ARRAY,
        names->size == GL_NONE ? 3 : integerOf(names->size),
        integerOf(names->type),
        integerOf(names->stride),
        0,
        static_cast<GLuint>(integerOf(names->buffer)),
        std::bit_cast<Word>(ask<void*>(glGetPointerv, names->pointer)),
        std::bit_cast<std::array<std::uint32_t, 4>>(ask<float, 4>(glGetFloatv, names->current))};
}

VertexAttribute::Type attributeTypeOf(GLint type) {
    return enumOf<VertexAttribute::Type>(
        type,
        {GL_FLOAT, GL_HALF_FLOAT, GL_DOUBLE, GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT,
         GL_INT, GL_UNSIGNED_INT, GL_INT_2_10_10_10_REV, GL_UNSIGNED_INT_2_10_10_10_REV},
        "a type of attribute");
}

struct ActiveAttribute {
    GLint location;
    std::string name;
    ValueType type;
};

// They are sorted by location, since the first is usually the position.
std::vector<ActiveAttribute> activeAttributes() {
    const GLuint program = integerOf(GL_CURRENT_PROGRAM);
    std::vector<ActiveAttribute> attributes;
    for (GLint index = 0, count = ask(glGetProgramiv, program, GL_ACTIVE_ATTRIBUTES); index < count;
         ++index) {
        std::array<char, 1024> text{};
        GLint length = 0;
        GLenum type = 0;
        glGetActiveAttrib(program, index, text.size(), nullptr, &length, &type, text.data());
        const std::string name = text.data();
        if (name != "gl_VertexID" && name != "gl_InstanceID") {
            refuseIf(length > 1 || !valueTypeOf(type),
                     "has an attribute that is an array, or of a type that GLSL 3.30 lacks");
            attributes.push_back(
                {name == "gl_Vertex" ? -2 : glGetAttribLocation(program, text.data()), name,
                 *valueTypeOf(type)});
        }
    }
    std::ranges::stable_sort(attributes, {}, &ActiveAttribute::location);
    return attributes;
}

// Returns `count` elements from `first` on, with each one's columns side by side.
std::string gathered(const std::vector<ArraySource>& columns, std::size_t columnBytes,
                     std::size_t first, std::size_t count) {
    std::string bytes;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const ArraySource& source = columns[column];
        const std::size_t stride = source.stride > 0 ? source.stride : columnBytes;
        refuseIf(source.buffer == 0 && source.start == 0,
                 "reads vertices from a null pointer; bind a buffer first");
        const std::string spread = bytesAt(source.buffer, source.start + first * stride,
                                           (count - 1) * stride + columnBytes);
        bytes.resize(count * columns.size() * columnBytes);
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(&bytes[(i * columns.size() + column) * columnBytes], &spread[i * stride],
                        columnBytes);
        }
    }
    for (std::size_t at = 0; columns[0].size == GL_BGRA && at < bytes.size(); at += 4) {
        std::swap(bytes[at], bytes[at + 2]);
    }
    return bytes;
}

void readAttribute(const ActiveAttribute& input, const DrawRange& range, unsigned firstVertex,
                   unsigned lastVertex, Parts& parts, raster::manifest::DrawEntry& draw) {
    std::vector<ArraySource> columns;
    std::string constant;
    for (int column = 0; column < input.type.columns; ++column) {
        const ArraySource& source = columns.emplace_back(
            input.location < 0 ? oldArrayOf(input.name)
                               : genericArrayOf(input.location + column, input.type.scalar));
        const auto layoutOf = [](const ArraySource& each) {
            return std::tuple(each.isEnabled, each.size, each.type, each.divisor);
        };
        refuseIf(layoutOf(source) != layoutOf(columns[0]),
                 "gives the columns of the matrix " + input.name + " different layouts");
        constant.append(reinterpret_cast<const char*>(source.constant.data()),
                        sizeof source.constant);
    }
    const ArraySource& source = columns[0];
    // A constant is stored as an attribute whose one element all the instances share.
    if (!source.isEnabled) {
        draw.attributes.push_back({{.name = input.name,
                                    .type = attributeTypeOf(static_cast<GLint>(input.type.scalar)),
                                    .columns = input.type.columns,
                                    .divisor = INT_MAX},
                                   true,
                                   parts.addData(constant)});
        if (input.location >= 0 &&
            source.constant ==
                std::array<std::uint32_t, 4>{0, 0, 0, std::bit_cast<std::uint32_t>(1.0f)}) {
            draw.notes.push_back(
                {"attribute not enabled", "the attribute " + input.name +
                                              " is (0, 0, 0, 1) in every vertex, because its array "
                                              "is not enabled. Call glEnableVertexAttribArray(" +
                                              std::to_string(input.location) +
                                              ") while its vertex array is bound."});
        }
        return;
    }
    const bool isBgra = source.size == GL_BGRA;
    refuseIf(isBgra && source.type != GL_UNSIGNED_BYTE,
             "has a packed attribute in the order GL_BGRA");
    const VertexAttribute layout{.name = input.name,
                                 .type = attributeTypeOf(source.type),
                                 .components = isBgra ? 4 : source.size,
                                 .columns = input.type.columns,
                                 .isNormalized = source.isNormalized,
                                 .divisor = std::max(source.divisor, 1)};
    const bool isOfInstances = source.divisor > 0;
    if (source.buffer != 0 && !isOfInstances) {
        const std::size_t stride = source.stride > 0 ? source.stride : layout.columnBytes(),
                          needed = source.start + lastVertex * stride + layout.columnBytes(),
                          size = sizeOfBuffer(source.buffer);
        if (needed > size) {
            draw.notes.push_back(
                {"buffer too small", "the attribute " + input.name + " reads up to byte " +
                                         std::to_string(needed) + " of a buffer that has " +
                                         std::to_string(size) +
                                         ". Check the draw's count, the stride, and that "
                                         "glBufferData was given a size in bytes."});
        }
    }
    draw.attributes.push_back(
        {layout, isOfInstances,
         parts.addData(isOfInstances ? gathered(columns, layout.columnBytes(), range.firstInstance,
                                                (range.instances - 1) / layout.divisor + 1)
                                     : gathered(columns, layout.columnBytes(), firstVertex,
                                                std::size_t{lastVertex} - firstVertex + 1))});
}

std::vector<DrawRange> rangesOfMultiDraw(const Call& call) {
    const bool hasIndices = call.nameHas("Elements");
    std::vector<DrawRange> ranges(std::max(call.intAt(hasIndices ? 4 : 3), 0),
                                  {call.unsignedAt(0)});
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        ranges[i].count = call.pointerAt<const GLsizei>(hasIndices ? 1 : 2)[i];
        if (hasIndices) {
            ranges[i].indexType = call.unsignedAt(2);
            ranges[i].indices = call.pointerAt<const Word>(3)[i];
        }
        if (!hasIndices || call.nameHas("BaseVertex")) {
            ranges[i].first = call.pointerAt<const GLint>(hasIndices ? 5 : 1)[i];
        }
    }
    return ranges;
}

}  // namespace

// The functions' names spell out which arguments they have, and those always come in one order.
std::vector<DrawRange> rangesOf(const Call& call) {
    if (call.nameHas("Multi")) {
        return rangesOfMultiDraw(call);
    }
    DrawRange range{call.unsignedAt(0)};
    int next = call.nameHas("Range") ? 3 : 1;
    if (call.nameHas("Arrays")) {
        range.first = call.intAt(next++);
    }
    range.count = call.intAt(next++);
    if (call.nameHas("Elements")) {
        range.indexType = call.unsignedAt(next++);
        range.indices = call.words[next++];
    }
    range.instances = call.nameHas("Instanced") ? call.intAt(next++) : 1;
    range.first = call.nameHas("BaseVertex") ? call.intAt(next++) : range.first;
    range.firstInstance = call.nameHas("BaseInstance") ? call.intAt(next) : 0;
    return {range};
}

void readVertices(const DrawRange& range, const LinkedProgram& program, Parts& parts,
                  raster::manifest::DrawEntry& draw) {
    std::vector<unsigned> indices = indicesOf(range);
    if (range.mode == GL_QUADS || range.mode == GL_QUAD_STRIP || range.mode == GL_POLYGON) {
        refuseIf(draw.state.polygonMode == raster::PolygonMode::Line,
                 "draws the outlines of quads or polygons");
        indices = trianglesOf(range.mode, indices);
    } else {
        draw.topology = enumOf<PrimitiveTopology>(
            static_cast<GLint>(range.mode),
            {GL_POINTS, GL_LINES, GL_LINE_LOOP, GL_LINE_STRIP, GL_TRIANGLES, GL_TRIANGLE_STRIP,
             GL_TRIANGLE_FAN, GL_LINES_ADJACENCY, GL_LINE_STRIP_ADJACENCY, GL_TRIANGLES_ADJACENCY,
             GL_TRIANGLE_STRIP_ADJACENCY},
            "a kind of primitive");
    }
    unsigned first = restartIndex, last = 0;
    for (const unsigned index : indices) {
        first = std::min(first, index);
        last = index != restartIndex ? std::max(last, index) : last;
    }
    // The vertices are renumbered from 0, unless a shader could tell.
    first = program.mentions("gl_VertexID") ? 0 : std::min(first, last);
    constexpr unsigned mostVertices = 100'000'000;
    refuseIf(last - first > mostVertices, "has an index far beyond its vertices");
    for (unsigned& index : indices) {
        index -= index != restartIndex ? first : 0;
    }
    draw.indices = parts.addData(
        {reinterpret_cast<const char*>(indices.data()), std::span(indices).size_bytes()});
    draw.state.instances.count = range.instances;
    for (const ActiveAttribute& attribute : activeAttributes()) {
        readAttribute(attribute, range, first, last, parts, draw);
    }
}

}  // namespace glcheck::preload
