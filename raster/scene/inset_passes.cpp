#include "raster/scene/inset_passes.h"

#include <algorithm>
#include <cmath>

#include "raster/shaders/copy_passes.h"

namespace raster {
namespace {

// Returns the pose of an inset. Only an inset that follows the image is moved by the viewer.
Pose poseOfInset(const Inset& inset, const Scene& own, const Scene& main, Pose pose) {
    if (!own.storage.scale && !inset.faces.empty()) {
        pose.spin = glm::dmat4(1);
        pose.camera = {};
    }
    pose.seconds += inset.faces.empty() ? 0 : main.seconds + inset.addedSeconds;
    return pose;
}

class InsetDrawer {
public:
    InsetDrawer(const Inset& inset, const Scene& main, std::vector<Pass>& passes)
        : inset_(inset),
          main_(main),
          own_(inset.faces.empty() ? main : *inset.faces[0].scene),
          passes_(passes) {}

    void draw(const Geometry& mainGeometry, const Pose& mainPose, const RealTextures& textures) {
        const TextureKind kind = inset_.faces.size() > 1 ? TextureKind::Cube
                                 : own_.samples > 1      ? TextureKind::Multisample
                                                         : TextureKind::Texture2D;
        for (int output = 0; output < std::ssize(own_.storage.formats); ++output) {
            drawn_[output] = newTarget(output, kind);
        }
        if (needsDepthTexture()) {
            drawn_[InsetRead::depthOutput] = newTarget(InsetRead::depthOutput, kind);
        }
        const Pose pose = poseOfInset(inset_, own_, main_, mainPose);
        const Size size = drawn_.begin()->second->size();
        if (inset_.faces.empty()) {
            addPass({main_, mainGeometry, pose, size, textures}, 0);
        }
        for (int face = 0; face < std::ssize(inset_.faces); ++face) {
            addPass({*inset_.faces[face].scene, *inset_.faces[face].geometry, pose, size, textures},
                    face);
        }
    }

    // Returns the texture for a read. The first call for an output adds the passes that resolve its
    // samples and fill its mip levels.
    std::shared_ptr<const Texture> textureFor(const InsetRead& read) {
        const std::shared_ptr<const Texture>& drawn = drawn_.at(read.output);
        if (read.standIn->kind() == TextureKind::Multisample) {
            return drawn;
        }
        const auto [finished, isNew] = finished_.try_emplace(read.output, drawn);
        if (isNew && drawn->kind() == TextureKind::Multisample) {
            finished->second = newTarget(read.output, TextureKind::Texture2D);
            passes_.push_back(
                blitPass({.from = {drawn}, .to = {finished->second}, .copiesStencil = false}));
        }
        if (isNew && finished->second->levelCount() > 1) {
            std::ranges::move(mipmapPasses(finished->second), std::back_inserter(passes_));
        }
        return finished->second;
    }

private:
    std::shared_ptr<const Texture> newTarget(int output, TextureKind kind) const {
        return Texture::ofTarget(insetLayoutOf(own_, output, kind, main_.size));
    }

    bool needsDepthTexture() const {
        return drawn_.empty() || own_.storage.depthFormat != InsetStorage().depthFormat ||
               std::ranges::any_of(main_.insetReads, [&](const InsetRead& read) {
                   return read.inset == inset_.id && read.output == InsetRead::depthOutput;
               });
    }

    void addPass(const SceneView& view, int face) {
        Pass pass{.draws = drawsOf(view, passes_)};
        pass.label = inset_.name;
        for (const auto& [output, texture] : drawn_) {
            if (output == InsetRead::depthOutput) {
                pass.depth = {texture, glm::dvec4(1), 0, 0, face};
            } else {
                pass.colors.push_back({texture, view.scene.background, std::nullopt, 0, face});
            }
        }
        passes_.push_back(std::move(pass));
    }

    const Inset& inset_;
    const Scene &main_, &own_;
    std::vector<Pass>& passes_;
    std::map<int, std::shared_ptr<const Texture>> drawn_, finished_;  // by output
};

}  // namespace

Size insetSizeOf(const Scene& inset, Size image) {
    const auto scaled = [&](int pixels) {
        return static_cast<int>(
            std::clamp(std::round(pixels * *inset.storage.scale), 1.0, 1.0 * maxImageSide));
    };
    return inset.storage.scale ? Size{scaled(image.width), scaled(image.height)} : inset.size;
}

TextureLayout insetLayoutOf(const Scene& inset, int output, TextureKind kind, Size image) {
    const InsetStorage& storage = inset.storage;
    const TexelFormat format =
        output == InsetRead::depthOutput ? storage.depthFormat : storage.formats.at(output);
    const bool hasMipmaps = storage.hasMipmaps && kind != TextureKind::Multisample &&
                            !infoOf(format).isDepth && !infoOf(format).isInteger();
    return {insetSizeOf(inset, image), format, kind, kind == TextureKind::Cube ? 6 : 1,
            hasMipmaps ? 0 : 1};
}

RealTextures addInsetPasses(const Scene& scene, const Geometry& geometry, const Pose& pose,
                            InsetsFor purpose, RealTextures& textures, std::vector<Pass>& passes) {
    RealTextures forNextFrame;
    for (const Inset& inset : scene.insets) {
        if (purpose == InsetsFor::LaterFrames ? !inset.feedsBack : inset.isOnlyForLater) {
            continue;
        }
        InsetDrawer drawer(inset, scene, passes);
        drawer.draw(geometry, pose, textures);
        for (const InsetRead& read : scene.insetReads) {
            if (read.inset == inset.id) {
                (read.isPrevious ? forNextFrame : textures)[read.standIn.get()] =
                    drawer.textureFor(read);
            }
        }
    }
    return forNextFrame;
}

}  // namespace raster
