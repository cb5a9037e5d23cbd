// The bytes are a frame: its size, each draw's state, and clip positions of any bits at all.
#include <algorithm>
#include <cstring>

#include "tests/fuzz/fuzzer.h"
#include "tests/support/shaders.h"

namespace raster::test {
namespace {

// Gives zeros once the bytes run out.
struct ByteReader {
    std::string_view rest;

    template <class Value>
    Value take() {
        Value value{};
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(&value), sizeof value));
        return value;
    }

    int below(int count) { return take<std::uint8_t>() % count; }

    // Random bits are seldom on the screen, so some numbers come from a grid that is.
    float number() {
        return below(2) == 0 ? take<float>() : static_cast<float>(take<std::int16_t>()) / 8192;
    }
};

Mesh meshFrom(ByteReader& reader) {
    Mesh mesh;
    const auto primitive = static_cast<Primitive>(3 - reader.below(3));
    const unsigned count = 3 + reader.below(30);
    for (unsigned i = 0; i < count; ++i) {
        const glm::vec3 position{reader.number(), reader.number(),
                                 reader.number()};  // in this order
        mesh.positions.push_back(position);
        mesh.texcoords.emplace_back(reader.below(2) == 0 ? 1 : reader.number(), 0);
        mesh.colors.emplace_back(reader.number(), i % 2, i % 3 == 0, 0.6f);
        if (primitive == Primitive::Point) {
            mesh.points.push_back(i);
        } else if (primitive == Primitive::Line && i >= 1) {
            mesh.lines.emplace_back(i - 1, i);
        } else if (i >= 2) {
            mesh.triangles.emplace_back(i - 2, i - 1, i);
        }
    }
    return mesh;
}

}  // namespace

void fuzz(std::string_view bytes) {
    ByteReader reader{bytes};
    Frame frame{.size = {1 + reader.below(70), 1 + reader.below(70)},
                .samples = reader.below(4) == 3 ? 4 : 1,
                .srgb = reader.below(4) == 3};
    while (!reader.rest.empty() && frame.draws.size() < 4) {
        frame.draws.push_back({.mesh = std::make_shared<const Mesh>(meshFrom(reader)),
                               .shader = passThroughShader(),
                               .cull = static_cast<Cull>(reader.below(3)),
                               .blend = static_cast<Blend>(reader.below(3)),
                               .depth = {.test = static_cast<Compare>((1 + reader.below(8)) % 8),
                                         .write = reader.below(2) == 0,
                                         .slopeOffset = reader.number(),
                                         .stepOffset = reader.number()},
                               .lineWidth = 1 + static_cast<float>(reader.below(256)) / 16,
                               .pointSize = 1 + static_cast<float>(reader.below(256)) / 16});
    }
    checkRenderersAgree(frame);
}

}  // namespace raster::test
