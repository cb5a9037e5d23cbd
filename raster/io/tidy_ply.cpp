// PLY files. The header lists elements, such as vertices and faces, with their properties; the
// data follows as text or binary. All of it is walked here, to see that it keeps those promises.
#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <vector>

#include "raster/error.h"
#include "raster/io/tidy.h"
#include "raster/text.h"

namespace raster {
namespace {

struct Property {
    int lengthBytes = 0;  // of a list's length; 0 if it is not a list
    int valueBytes = 0;
    bool holdsVertexIndices = false;
};

struct Element {
    std::string name;
    std::uint64_t count = 0;
    std::vector<Property> properties;
};

struct Header {
    std::string text;
    std::string format;
    std::vector<Element> elements;
    std::uint64_t vertexCount = 0;
};

int bytesOf(std::string_view type, const Lines& lines) {
    constexpr std::array<std::pair<std::string_view, int>, 10> sizes{{{"char", 1},
                                                                      {"int8", 1},
                                                                      {"short", 2},
                                                                      {"int16", 2},
                                                                      {"int", 4},
                                                                      {"int32", 4},
                                                                      {"float", 4},
                                                                      {"float32", 4},
                                                                      {"double", 8},
                                                                      {"float64", 8}}};
    for (const auto& [name, bytes] : sizes) {
        if (type.substr(type.starts_with('u') ? 1 : 0) == name) {
            return bytes;
        }
    }
    lines.fail(fmt::format("\"{:.40}\" is not a PLY type; use one such as float or uchar", type));
}

Property propertyOf(std::string_view words, const Lines& lines) {
    const std::string_view type = takeWord(words);
    if (type != "list") {
        return {.valueBytes = bytesOf(type, lines)};
    }
    return {.lengthBytes = bytesOf(takeWord(words), lines),
            .valueBytes = bytesOf(takeWord(words), lines),
            .holdsVertexIndices = takeWord(words).starts_with("vertex_ind")};
}

Element elementOf(std::string_view words, const Lines& lines) {
    const std::string_view name = takeWord(words);
    const auto count = numberIn<std::uint64_t>(takeWord(words));
    if (!count) {
        lines.fail("an element needs a name and a count, as in \"element vertex 8\"");
    }
    if (name == "tristrips") {
        lines.fail("triangle strips are not read; export the model with faces");
    }
    return {std::string(name), *count, {}};
}

std::string withSingleSpaces(std::string_view words) {
    std::string line(takeWord(words));
    for (std::string_view word; !(word = takeWord(words)).empty();) {
        line.append(" ").append(word);
    }
    return line;
}

Header headerOf(Lines& lines) {
    if (!lines.next() || lowerCase(lines.line()) != "ply") {
        lines.fail("a PLY file starts with the line \"ply\"; check what kind of file this is");
    }
    Header header{.text = "ply\n"};
    while (lines.next() && lowerCase(lines.line()) != "end_header") {
        const std::string line = lowerCase(lines.line());
        std::string_view words = line;
        const std::string_view keyword = takeWord(words);
        if (keyword == "format") {
            header.format = takeWord(words);
        } else if (keyword == "element") {
            header.elements.push_back(elementOf(words, lines));
            if (header.elements.back().name == "vertex") {
                header.vertexCount = header.elements.back().count;
            }
        } else if (keyword == "property" && !header.elements.empty()) {
            header.elements.back().properties.push_back(propertyOf(words, lines));
        } else {
            continue;  // a comment
        }
        header.text += withSingleSpaces(line) + '\n';
    }
    if (lines.line().empty() || header.format.empty()) {
        lines.fail(R"(the header needs a "format" line and "end_header"; check that it is whole)");
    }
    const auto isFaces = [](const Element& element) {
        return element.name == "face" && element.count > 0 && !element.properties.empty();
    };
    if (std::ranges::none_of(header.elements, isFaces)) {
        lines.fail("the file is a point cloud, which is not drawn; export it with faces");
    }
    return header;
}

// Reads the data value by value, and writes text data out again, an element to a line.
class Data {
public:
    Data(const Header& header, Lines& lines, const std::string& name, std::string& text)
        : lines_(lines),
          name_(name),
          text_(text),
          rest_(header.format == "ascii" ? std::string_view() : lines.rest()),
          isText_(header.format == "ascii"),
          isBigEndian_(header.format == "binary_big_endian") {}

    // As an unsigned integer, which is all that lengths and indices need.
    std::uint64_t next(int bytes) {
        if (isText_ && trimmed(rest_).empty() && lines_.next()) {
            rest_ = lines_.line();
        }
        if (isText_ ? trimmed(rest_).empty() : std::ssize(rest_) < bytes) {
            fail(
                "the file is truncated: it holds less than its header promises; save or download "
                "it again");
        }
        if (isText_) {
            const std::string_view word = takeWord(rest_);
            lines_.appendNumber(text_, word);
            return numberIn<std::uint64_t>(word).value_or(~std::uint64_t{0});
        }
        std::uint64_t value = 0;
        for (int i = 0; i < bytes; ++i) {
            value = value << 8 | static_cast<std::uint8_t>(rest_[isBigEndian_ ? i : bytes - 1 - i]);
        }
        rest_.remove_prefix(bytes);
        return value;
    }

    // Anything more on a text line, such as a face's colour, is not in the header.
    void endElement() {
        if (isText_) {
            text_ += '\n';
            rest_ = {};
        }
    }

    [[noreturn]] void fail(std::string_view problem) const {
        if (isText_) {
            lines_.fail(problem);
        }
        throw Error(fmt::format("{}: {}", name_, problem));
    }

private:
    Lines& lines_;
    const std::string& name_;
    std::string& text_;
    std::string_view rest_;
    bool isText_, isBigEndian_;
};

void walkProperty(const Property& property, std::uint64_t vertexCount, Data& data) {
    const std::uint64_t length = property.lengthBytes > 0 ? data.next(property.lengthBytes) : 1;
    if (property.holdsVertexIndices && length == 0) {
        data.fail("a face has no corners; remove it");
    }
    for (std::uint64_t i = 0; i < length; ++i) {
        if (data.next(property.valueBytes) >= vertexCount && property.holdsVertexIndices) {
            data.fail(fmt::format(
                "a face names a vertex that is not among the {}, counted from 0; correct the index",
                vertexCount));
        }
    }
}

}  // namespace

std::string tidyPly(std::string_view bytes, const std::string& name) {
    Lines lines(bytes, name);
    const Header header = headerOf(lines);
    // Assimp takes a first data byte of 0x0A for the rest of a CRLF, so it gets a real one.
    std::string text = header.format == "ascii"
                           ? header.text + "end_header\n"
                           : (header.text + "end_header\r\n").append(lines.rest());
    Data data(header, lines, name, text);
    for (const Element& element : header.elements) {
        for (std::uint64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
            for (const Property& property : element.properties) {
                walkProperty(property, header.vertexCount, data);
            }
            data.endElement();
        }
    }
    return text;
}

}  // namespace raster
