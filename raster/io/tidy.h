// Assimp's readers trust their input: they skip a bad line in silence, trip over indentation, and
// can abort on a truncated file. Each function here takes a file as it was saved and returns it as
// Assimp likes it, or throws Error with `name`, the line and the cause.
#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <string_view>

namespace raster {

// Assimp reads floats, which are too coarse for a survey in map coordinates. Such a model's
// positions are given from a point near it, which is stored in `origin`.
std::string tidyObj(std::string_view bytes, const std::string& name, glm::dvec3& origin);

std::string tidyStl(std::string bytes, const std::string& name);

std::string tidyPly(std::string_view bytes, const std::string& name);

// Without its byte-order mark. Throws Error for UTF-16.
std::string_view textIn(std::string_view bytes, const std::string& name);

// A text file's lines, for the functions above.
class Lines {
public:
    Lines(std::string_view bytes, const std::string& name);

    // Moves on to the next line that is not blank. False at the end.
    bool next();
    std::string_view line() const { return line_; }  // trimmed
    std::string_view rest() const { return rest_; }

    // Appends a space and the word, which must be a number, perhaps with a decimal comma.
    void appendNumber(std::string& text, std::string_view word) const;

    [[noreturn]] void fail(std::string_view problem) const;

private:
    const std::string& name_;
    std::string_view rest_, line_;
    char lineEnd_;
    std::size_t number_ = 0;
};

}  // namespace raster
