#include <fmt/core.h>

#include <array>
#include <cmath>
#include <glm/geometric.hpp>

#include "raster/io/obj_statements.h"
#include "raster/io/tidy.h"
#include "raster/text.h"

namespace raster {
namespace {

// NaN where a word is not a number.
glm::dvec3 positionIn(std::string_view& arguments) {
    glm::dvec3 position;
    for (int axis = 0; axis < 3; ++axis) {
        std::string word(takeWord(arguments));
        std::ranges::replace(word, ',', '.');
        position[axis] = numberIn<double>(word).value_or(std::nan(""));
    }
    return position;
}

// The first position, if all the others lie close to it compared with the origin.
class FarOffset {
public:
    void include(const glm::dvec3& position) {
        constexpr double sizesAway = 100;
        first_ = first_.value_or(position);
        isPossible_ = glm::distance(position, *first_) * sizesAway < glm::length(*first_);
    }
    bool isPossible() const { return isPossible_; }
    glm::dvec3 value() const {
        return isPossible_ ? first_.value_or(glm::dvec3(0)) : glm::dvec3(0);
    }

private:
    std::optional<glm::dvec3> first_;
    bool isPossible_ = true;
};

class ObjTidier {
public:
    ObjTidier(Lines& lines, glm::dvec3& origin) : lines_(lines), origin_(origin) {
        // Indices may name what comes later in the file, so everything is counted first.
        Lines ahead = lines;
        FarOffset offset;
        forEachStatement(ahead, [&](std::string_view keyword, std::string_view arguments) {
            count(keyword, total_);
            hasColors_ = hasColors_ || (keyword == "v" && wordCount(arguments) >= 6);
            if (keyword == "v" && offset.isPossible()) {
                offset.include(positionIn(arguments));
            }
        });
        origin_ = offset.value();
    }

    std::string run() {
        text_.reserve(lines_.rest().size() + 1);
        bool hasFace = false;
        forEachStatement(lines_, [&](std::string_view keyword, std::string_view arguments) {
            count(keyword, soFar_);
            text_ += keyword;
            if (keyword == "v") {
                addPosition(arguments);
            } else if (keyword == "vn" || keyword == "vt") {
                addNumbers(arguments, keyword == "vt" && wordCount(arguments) < 3 ? 2 : 3, "0");
            } else if (keyword == "f") {
                addFace(arguments);
                hasFace = true;
            } else {
                text_.append(" ").append(arguments);
            }
            text_ += '\n';
        });
        if (!hasFace) {
            lines_.fail(
                "the file ends with no face (a line like \"f 1 2 3\"); check that it is a "
                "whole OBJ model, and not a point cloud");
        }
        return std::move(text_);
    }

private:
    using Counts = std::array<long long, 3>;  // in the order of a face's corner: v/vt/vn

    static void count(std::string_view keyword, Counts& counts) {
        counts[0] += keyword == "v" ? 1 : 0;
        counts[1] += keyword == "vt" ? 1 : 0;
        counts[2] += keyword == "vn" ? 1 : 0;
    }

    static int wordCount(std::string_view text) {
        int words = 0;
        while (!takeWord(text).empty()) {
            ++words;
        }
        return words;
    }

    void addNumbers(std::string_view& arguments, int count, std::string_view ifMissing = {}) {
        for (int i = 0; i < count; ++i) {
            const std::string_view word = takeWord(arguments);
            lines_.appendNumber(text_, word.empty() ? ifMissing : word);
        }
    }

    // Assimp needs colours on all positions or none. A fourth number is a weight for curves.
    void addPosition(std::string_view arguments) {
        if (origin_ == glm::dvec3(0)) {
            addNumbers(arguments, 3);
        } else {
            const glm::vec3 near = positionIn(arguments) - origin_;
            text_ += fmt::format(" {} {} {}", near.x, near.y, near.z);
        }
        if (hasColors_) {
            arguments = wordCount(arguments) >= 3 ? arguments : "1 1 1";
            addNumbers(arguments, 3);
        }
    }

    void addFace(std::string_view arguments) {
        if (wordCount(arguments) < 3) {
            lines_.fail("a face needs at least three corners; complete the line");
        }
        for (std::string_view corner; !(corner = takeWord(arguments)).empty();) {
            const std::string_view position = takeUntil(corner, '/');
            const std::string_view texcoord = takeUntil(corner, '/');
            checkIndex(position, 0, "vertex");
            text_.append(" ").append(position);
            // Exporters leave these indices in after dropping the lines that they name.
            const bool hasTexcoord = !texcoord.empty() && total_[1] > 0;
            if (hasTexcoord) {
                checkIndex(texcoord, 1, "texture coordinate");
                text_.append("/").append(texcoord);
            }
            if (!corner.empty() && total_[2] > 0) {
                checkIndex(corner, 2, "normal");
                text_.append(hasTexcoord ? "/" : "//").append(corner);
            }
        }
    }

    // A negative index counts back from the latest.
    void checkIndex(std::string_view word, int kind, std::string_view noun) const {
        const long long index = numberIn<long long>(word).value_or(0);
        if (index == 0 || index > total_[kind] || index < -soFar_[kind]) {
            lines_.fail(
                fmt::format("the face names {} \"{:.40}\", but the file has {}, counted from 1; "
                            "correct the index",
                            noun, word, total_[kind]));
        }
    }

    Lines& lines_;
    glm::dvec3& origin_;
    Counts total_{}, soFar_{};
    bool hasColors_ = false;
    std::string text_;
};

}  // namespace

std::string tidyObj(std::string_view bytes, const std::string& name, glm::dvec3& origin) {
    Lines lines(bytes, name);
    return ObjTidier(lines, origin).run();
}

}  // namespace raster
