// Textures in the driver's memory: copies of a frame's images, and the targets of its passes.
#pragma once

#include <list>
#include <optional>

#include "glcheck/gl/object.h"
#include "raster/base/derived_cache.h"
#include "raster/texture.h"

namespace glcheck {

class GlTexture {
public:
    // Allocates the texture, and copies its texels if it has any. Throws raster::Error if it is too
    // large for the driver.
    explicit GlTexture(const raster::Texture& texture);

    GLuint name() const { return object_.name(); }
    const raster::TextureLayout& layout() const { return layout_; }

    // Binds it to the active texture unit, with these as the only mip levels that it shows.
    void bind(int firstLevel, int lastLevel) const;

    // Attaches one layer or raster::allLayers of a mip level to the framebuffer that is bound to
    // `target`. A depth texture ignores `colorIndex`.
    void attach(GLenum target, int colorIndex, int level, int layer) const;

    void upload(const raster::Texture& texture);
    // Sets every texel. A depth texture takes its depth from the first component.
    void clear(glm::dvec4 value) const;

private:
    void uploadLevel(const raster::Texture& texture, int level) const;
    void uploadBuffer(const raster::Texture& texture);

    GlObject object_;
    raster::TextureLayout layout_;
    std::optional<GlObject> buffer_;  // A buffer texture's texels lie in this.
};

// Returns a new framebuffer object, which it binds to `target`.
GlObject boundFramebuffer(GLenum target = GL_FRAMEBUFFER);

// Clears one attachment of the bound framebuffer. A depth attachment ignores `colorIndex`.
void clearAttachment(raster::TexelFormat format, int colorIndex, std::optional<glm::dvec4> value,
                     std::optional<int> stencil);

// Keeps a renderer's textures from one frame to the next.
class TextureStore {
public:
    void startFrame();

    // Returns the texture that a pass has drawn into in this frame, or else a copy of the texels.
    const GlTexture& toRead(const std::shared_ptr<const raster::Texture>& texture);

    // Returns the texture for a pass to draw into. If `isAllCleared`, the pass will clear the image
    // that it draws.
    const GlTexture& toDraw(const raster::Texture& texture, bool isAllCleared);

    // Returns a texture for a buffer that no later pass reads. There is one for each layout.
    const GlTexture& scratch(const raster::TextureLayout& layout);

private:
    struct Target {
        GlTexture texture;
        bool isScratch;
        const raster::Texture* standsFor = nullptr;
        bool isUsed = true;  // in this frame
    };

    raster::DerivedCache<raster::Texture, GlTexture> copies_;
    std::list<Target> targets_;
};

}  // namespace glcheck
