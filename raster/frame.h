// A Frame is everything that is to be drawn, with every decision made. All renderers take the same
// Frame, so a difference between their images is a difference between renderers and nothing else.
#pragma once

#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "raster/image.h"
#include "raster/mesh.h"
#include "raster/program.h"
#include "raster/render_state.h"
#include "raster/texture.h"

namespace raster {

// The largest line width and point size, in pixels.
inline constexpr int maxWidth = 64;

inline constexpr int maxPasses = 1024, maxInstances = 10'000'000;

// Instancing draws a mesh many times in one draw. A vertex shader tells the instances apart by
// gl_InstanceID, or by attributes that have an element for each instance.
struct Instances {
    int count = 1;
    std::shared_ptr<const std::vector<VertexAttribute>> attributes{};
};

struct DrawCall {
    std::shared_ptr<const Mesh> mesh{};
    Shader shader{};
    Cull cull = Cull::None;
    Winding frontFace = Winding::CounterClockwise;
    Blend blend = Blend::None;
    DepthState depth{};
    float lineWidth = 1, pointSize = 1;

    Instances instances{};
    // The view is mapped onto the viewport, and nothing is drawn outside it or outside the scissor.
    // Each is the whole target by default.
    std::optional<PixelRect> viewport{}, scissor{};
    std::optional<StencilState> stencil{};
    std::optional<BlendState> blendState{};  // This takes the place of `blend`.
    std::array<ColorMask, maxColorTargets> colorMasks{};
    PolygonMode polygonMode = PolygonMode::Fill;
    ProvokingVertex provokingVertex = ProvokingVertex::Last;
    std::uint8_t clipDistances = 0;    // If bit i is set, gl_ClipDistance[i] clips.
    bool shaderSetsPointSize = false;  // If the shader writes gl_PointSize, that wins.
    // These two apply only with multisampling. Alpha to coverage drops more of a fragment's samples
    // the lower its alpha is. The mask has a bit for each sample that may be drawn.
    bool alphaToCoverage = false;
    std::uint8_t sampleMask = 255;
};

// An attachment with this layer is layered: a geometry shader picks each primitive's layer.
inline constexpr int allLayers = -1;

// One image of a texture, for a pass to draw into. The faces of a cube map count as layers. If the
// texture has texels of its own, the frame starts from a copy of those.
struct Attachment {
    std::shared_ptr<const Texture> texture{};
    // The value that the pass first clears it to, as it is stored. A depth is the first component.
    // Without a value, the pass keeps what earlier passes have left.
    std::optional<glm::dvec4> clear{};
    std::optional<std::uint8_t> clearStencil{};
    int level = 0, layer = 0;
};

// A copy of a rectangle from one image to another, as glBlitFramebuffer makes it. A copy from a
// multisample texture to a plain one is a resolve. A negative width or height mirrors the image.
struct Blit {
    Attachment from{}, to{};
    std::optional<PixelRect> source{}, destination{};  // Each is the whole image by default.
    Filter filter = Filter::Nearest;
    bool copiesDepth = true, copiesStencil = true;  // These apply to depth textures.
};

// A render pass draws into textures, which later passes and the frame's own draws can read.
// shaders/copy_passes.h makes the passes that blit, resolve and fill mip levels.
struct Pass {
    // The short form has one target from Texture::ofPass(), which it clears to `background` or, if
    // it holds depths, to 1.
    std::shared_ptr<const Texture> target{};
    glm::vec4 background{0, 0, 0, 1};
    std::vector<DrawCall> draws{};

    // The long form has these in place of `target`. Colour i takes the fragment shader's output at
    // location i. A pass with no depth attachment gets a cleared depth and stencil buffer.
    std::vector<Attachment> colors{};
    Attachment depth{};

    // If either is set, the OpenGL renderer calls the driver's own function in place of the draws.
    std::optional<Blit> blit{};
    bool fillsMipLevel = false;

    std::string label{};  // Messages and lists show this beside the pass's number.
};

// Mistakes that people often make in a first rasterizer, which a learner can switch on to see their
// effects. Only the reference renderer can make them, so the fast renderer hands such a frame to
// it. The OpenGL renderer ignores them.
struct RasterMistakes {
    bool affineInterpolation = false;
    bool noFillRule = false;    // Both triangles take a sample that lies on their shared edge.
    bool noEdgePixels = false;  // Neither triangle takes such a sample.
    bool noNearClipping = false;

    bool operator==(const RasterMistakes&) const = default;
};

// A renderer draws the passes. It then clears the image's colour to `background`, its depth to 1
// and its stencil to 0, and makes the draws in order.
struct Frame {
    Size size{1280, 720};
    glm::vec4 background{0, 0, 0, 1};  // written as given, even if `srgb` is set
    std::vector<DrawCall> draws{};
    // This is 1, or 4 for multisampling. Coverage and depth are found at each of a pixel's samples.
    int samples = 1;
    // If this is set, a shader's colour is taken as linear light. It is blended and averaged as
    // such, and stored in the sRGB encoding that a display expects.
    bool srgb = false;
    std::vector<Pass> passes{};  // drawn before `draws`
    RasterMistakes mistakes{};   // These apply to `draws`, and not to `passes`.

    // A message for each texture that could not be loaded. Renderers ignore these, but a diff
    // reports them.
    std::vector<std::string> missingTextures{};

    // A message for each other part of the input that the frame leaves out, such as a model's
    // iridescence. Every renderer leaves it out alike, so a diff reports these too.
    std::vector<std::string> notDrawn{};

    // If either is set, the image's colours or its depths and stencil are not cleared, but start as
    // the passes have left this texture. It must have the frame's size and number of samples.
    std::shared_ptr<const Texture> keptColors{}, keptDepths{};

    // Throws Error for a number out of range, a draw that lacks its mesh or its shader, a shader
    // that does not fit its targets, or a pass's texture that is read before it is drawn.
    void validate() const;
};

}  // namespace raster
