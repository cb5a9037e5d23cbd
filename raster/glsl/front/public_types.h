// The plain structs that a GlslShader takes and returns. They are separate from glsl/shader.h
// because every step of the compiler uses them.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raster {

// The budget of loop iterations for one vertex or fragment, over all its loops together. Drivers
// give up silently near 65,535.
inline constexpr int maxLoopIterations = 60'000;

struct GlslFile {
    std::string name;  // for messages
    std::string text;
    std::string defines{};  // lines of #define that go before the text

    // When a scene loads a shader, the files that it includes are appended to `text`. The first map
    // gives each one's name by its first line there. The second gives, for the line of each
    // #include, the first line of the file that it names. Neither is part of the public interface.
    std::map<int, std::string> includedFiles{};
    std::map<int, int> includeTargets{};
};

// A Shadertoy draws its image, and may first draw buffers and a cube map. Each pass has four
// channels, through which it reads those or other textures.
enum class ShadertoyPass { Image, Buffer, Cube };
inline constexpr std::array<std::string_view, 4> shadertoyChannels{"iChannel0", "iChannel1",
                                                                   "iChannel2", "iChannel3"};

struct GlslSources {
    // If there is no vertex shader, a stock one is generated to feed the fragment shader's inputs.
    std::optional<GlslFile> vertex{};
    GlslFile fragment{};

    // Maps the shader's names for its inputs and uniforms to Litness's own.
    std::map<std::string, std::string> bind{};

    // If this is set, a fragment shader that has no vertex shader and no inputs fills the screen. A
    // Shadertoy shader without a vertex shader always does.
    bool mayFillScreen = false;

    std::vector<std::string> cubeMaps{};  // the Shadertoy iChannels that are cube maps

    // If this has a value, it decides whether the shader fills the screen, whatever its inputs.
    std::optional<bool> fillsScreen{};

    std::optional<GlslFile> geometry{};

    // These say how the shader will be drawn: into how many colour targets, and with which
    // attributes of your own. They keep it from warning of outputs and inputs that seem to lead
    // nowhere. gl_FragColor is written to this many targets.
    int colorTargets = 1;
    std::vector<std::string> attributes{};

    std::vector<std::string> volumes{};  // the Shadertoy iChannels that are 3D textures
    ShadertoyPass shadertoyPass = ShadertoyPass::Image;
};

// Describes a uniform that is a number, vector, matrix or sampler, or an array of those. A struct
// or a block has one GlslUniform for each member.
struct GlslUniform {
    enum class Scalar { Float, Int, Uint, Bool, Texture };

    std::string name;  // such as "pointLights[0].position"; an array's name has no final index
    std::string type;  // such as "vec3[8]"
    Scalar scalar = Scalar::Float;
    int rows = 1, columns = 1, length = 1;
    bool hasInitializer = false;
};

}  // namespace raster
