// The limits on how much a scene may ask for. Each lies above what real scenes need. They are there
// so that a damaged count or a runaway script gets a message, and does not use up the machine's
// memory.
#pragma once

#include <cstdint>
#include <new>
#include <string_view>

#include "raster/error.h"

namespace raster {

struct Limit {
    std::uint64_t most;
    std::string_view things, fix;

    // Throws Error if the count is over the limit. The message starts with `place`. The count is a
    // double so that callers can multiply counts without overflow.
    void check(double count, std::string_view place) const;
};

// These limits apply to each file.
inline constexpr Limit fileSizeLimit{2'000'000'000, "bytes", "simplify it, or split it"};
inline constexpr Limit sceneFileSizeLimit{100'000'000, "bytes",
                                          "move its geometry to a model file"};
inline constexpr Limit vertexLimit{150'000'000, "vertices", "simplify the model"};

// This limit applies to each face. The time that it takes to cut a face into triangles grows with
// the square of its number of corners.
inline constexpr Limit cornerLimit{10'000, "corners in one face", "export it as triangles"};

// These limits apply to each primitive of a glTF model. Its joints and weights then fit in the
// 1,024 vectors of uniforms that GPUs give a vertex shader.
inline constexpr Limit jointLimit{256, "joints in one mesh", "split the mesh"};
inline constexpr Limit morphTargetLimit{128, "morph targets in one mesh", "export fewer"};

// These limits apply to each glTF model.
inline constexpr Limit morphedVertexLimit{20'000'000, "vertices in all its morph targets",
                                          "export fewer"};
inline constexpr Limit keyframeLimit{100'000'000, "numbers in its keyframes",
                                     "export fewer animations"};

// These limits apply to a whole scene, including any scenes that it uses as textures. A line or a
// point counts as a triangle.
inline constexpr Limit triangleLimit{50'000'000, "triangles", "use simpler meshes"};
inline constexpr Limit drawnTriangleLimit{500'000'000, "triangles with all instances",
                                          "use fewer copies or simpler meshes"};
inline constexpr Limit drawLimit{1'000'000, "draws", "use fewer instances, or join meshes"};
inline constexpr Limit texelLimit{2'000'000'000, "texels", "use fewer or smaller images"};
inline constexpr Limit insetLimit{64, "scenes as textures", "render some of them to images"};

// A small machine can run out of memory even within the limits. withinMemory() runs `load`, and
// turns that failure into an Error that names the file.
[[noreturn]] void failForMemory(std::string_view place);

template <class Load>
auto withinMemory(std::string_view place, const Load& load) {
    try {
        return load();
    } catch (const std::bad_alloc&) {
        failForMemory(place);
    }
}

}  // namespace raster
