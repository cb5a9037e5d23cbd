// An inset is a scene that is drawn into textures, which the shaders of other scenes can read. This
// is how a scene file describes render passes.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "raster/texture.h"

namespace raster {

struct Geometry;
struct Scene;

// How a scene is stored when it is an inset.
struct InsetStorage {
    std::vector<TexelFormat> formats{TexelFormat::Rgba8};  // one for each output of its shaders
    TexelFormat depthFormat = TexelFormat::Depth24Stencil8;
    bool hasMipmaps = false;
    // If this is set, the inset's size is this share of the final image's, and its camera follows
    // the viewer's.
    std::optional<double> scale{};
};

struct Inset {
    struct Face {
        std::shared_ptr<const Scene> scene;
        std::shared_ptr<const Geometry> geometry;
    };

    int id = 0;
    // An inset has one face, or six if it is a cube map. It has none if it is the main scene
    // itself, whose previous frame something reads.
    std::vector<Face> faces{};
    double addedSeconds = 0;      // the times of the insets that lie between it and the main scene
    bool feedsBack = false;       // Later frames depend on it.
    bool isOnlyForLater = false;  // It need not be drawn in the last frame.
    std::string name{};           // of its file or its tab
};

// One of an inset's textures that some shader reads. The real texture is made anew for each frame,
// so until then the shader holds a stand-in of the same kind and format.
struct InsetRead {
    static constexpr int depthOutput = -1;

    int inset = 0, output = 0;
    bool isPrevious = false;  // It is read as it was one frame earlier.
    std::shared_ptr<const Texture> standIn{};
};

// Gives the real texture for each stand-in.
using RealTextures = std::map<const Texture*, std::shared_ptr<const Texture>>;

// Returns the size of an inset in a final image of the given size.
Size insetSizeOf(const Scene& inset, Size image);

// Returns the layout in which shaders read one of an inset's outputs.
TextureLayout insetLayoutOf(const Scene& inset, int output, TextureKind kind, Size image);

}  // namespace raster
