// The lines of an OBJ file or of its MTL library.
#pragma once

#include "raster/io/lines.h"
#include "raster/text.h"

namespace raster {

// Whether a name follows it, in which "#" and "\" may be mere letters.
inline bool takesName(std::string_view keyword) {
    return keyword.size() > 3 || keyword == "g" || keyword == "o";
}

// Only a "#" that stands alone surely starts a comment: 3ds Max writes "Material #25".
inline std::string_view nameBeforeComment(std::string_view text) {
    for (std::string_view rest = text, word; !(word = takeWord(rest)).empty();) {
        if (word == "#") {
            return trimmed(text.substr(0, word.data() - text.data()));
        }
    }
    return trimmed(text);
}

// Calls visit(keyword, arguments) for each line, with the keyword in lower case, continued lines
// joined and comments gone.
template <class Visit>
void forEachStatement(Lines& lines, Visit visit) {
    while (lines.next()) {
        std::string_view line = lines.line();
        const std::string keyword = lowerCase(takeWord(line));
        const auto argumentsIn = takesName(keyword) ? nameBeforeComment : withoutComment;
        std::string_view arguments = argumentsIn(line);
        std::string joined;
        while (arguments.ends_with(takesName(keyword) ? " \\" : "\\")) {
            joined.append(arguments).back() = ' ';
            arguments = lines.next() ? argumentsIn(lines.line()) : "";
        }
        visit(keyword, joined.empty() ? arguments : trimmed(joined.append(arguments)));
    }
}

}  // namespace raster
