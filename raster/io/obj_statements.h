// The lines of an OBJ file or of its MTL library.
#pragma once

#include "raster/io/tidy.h"
#include "raster/text.h"

namespace raster {

// Calls visit(keyword, arguments) for each line, with continued lines joined and comments gone.
template <class Visit>
void forEachStatement(Lines& lines, Visit visit) {
    std::string joined;
    while (lines.next()) {
        std::string_view line = lines.line();
        // A "#" inside a word, or in a name, is not a comment: 3ds Max writes "Material #25".
        const bool hasName = line.starts_with("usemtl") || line.starts_with("newmtl") ||
                             line.starts_with("mtllib") || line.starts_with("map_");
        line = trimmed(line.substr(0, hasName ? line.find(" # ") : line.find('#')));
        if (line.ends_with('\\')) {
            joined.append(line).back() = ' ';
            continue;
        }
        if (!joined.empty()) {
            line = joined.append(line);
        }
        if (const std::string_view keyword = takeWord(line); !keyword.empty()) {
            visit(keyword, trimmed(line));
        }
        joined.clear();
    }
}

}  // namespace raster
