// STL files. A binary one is an 80-byte title, a count, and 50 bytes for each triangle. Its title
// may start with "solid" as a text one's does, so only its size tells the two apart.
#include <fmt/core.h>

#include <cstdint>
#include <cstring>

#include "raster/error.h"
#include "raster/io/tidy.h"
#include "raster/text.h"

namespace raster {
namespace {

constexpr std::size_t titleBytes = 80, headerBytes = 84, triangleBytes = 50;

std::string tidyText(std::string_view bytes, const std::string& name) {
    Lines lines(bytes, name);
    std::string text = "solid model\n";
    int corners = 0;
    bool inFacet = false;
    while (lines.next()) {
        std::string_view line = lines.line();
        for (std::string word; !(word = lowerCase(takeWord(line))).empty();) {
            if (word == "solid" || word == "endsolid") {
                break;  // The rest of the line is a name.
            }
            text.append(" ").append(word);
            for (int i = 0; i < 3 && (word == "vertex" || word == "normal"); ++i) {
                lines.appendNumber(text, takeWord(line));
            }
            if (word == "endfacet" && corners != 3) {
                lines.fail(fmt::format("this facet has {} vertices; give it three", corners));
            }
            inFacet = word != "endfacet";
            corners = inFacet ? corners + (word == "vertex" ? 1 : 0) : 0;
        }
        text += '\n';
    }
    if (inFacet) {
        lines.fail("the file ends without \"endfacet\"; check that it is a whole STL file");
    }
    return text + "endsolid model\n";
}

}  // namespace

std::string tidyStl(std::string bytes, const std::string& name) {
    std::uint32_t count = 0;
    if (bytes.size() >= headerBytes) {
        std::memcpy(&count, &bytes[titleBytes], sizeof count);
    }
    const std::size_t promised = headerBytes + count * triangleBytes;
    const bool isText = bytes.find('\0') == std::string::npos || bytes.starts_with("\xff\xfe");
    if (promised != bytes.size() && isText) {
        return tidyText(bytes, name);
    }
    if (promised > bytes.size()) {
        throw Error(
            fmt::format("{}: the file is truncated: its header promises {} triangles in {} bytes, "
                        "but it has {}; "
                        "save or download it again",
                        name, count, promised, bytes.size()));
    }
    bytes.resize(promised);  // Some exporters pad.
    return bytes;
}

}  // namespace raster
