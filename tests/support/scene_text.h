// The text of a scene file that is being written at random.
#pragma once

#include <fmt/format.h>

#include <span>
#include <string>

#include "tests/support/random.h"

namespace raster::test {

// Each call that draws a number must stand alone in its statement, since arguments are evaluated in
// any order.
struct SceneText {
    Random random;
    std::string text{};

    bool oneIn(int cases) { return random.below(cases) == 0; }

    template <class Value>
    void set(std::string_view key, const Value& value) {
        text += fmt::format("{} = {}\n", key, value);
    }
    void setWord(std::string_view key, std::initializer_list<const char*> words) {
        set(key, fmt::format("'{}'", random.oneOf(words)));
    }
    void setName(std::string_view key, std::span<const std::string_view> names) {
        set(key, fmt::format("'{}'", names[random.below(static_cast<int>(names.size()))]));
    }

    static std::string listOf(glm::vec3 v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }
    static std::string example(std::string_view name) {
        return fmt::format("'''{}/examples/{}'''", LITNESS_SOURCE_DIR, name);
    }
    static std::string stateShader(std::string_view name) {
        return fmt::format("'''{}/tests/opengl/state/{}'''", LITNESS_SOURCE_DIR, name);
    }
};

}  // namespace raster::test
