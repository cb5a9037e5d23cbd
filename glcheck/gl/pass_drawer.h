// Draws render passes with OpenGL. It keeps the driver's objects from one frame to the next.
#pragma once

#include "glcheck/gl/mesh.h"
#include "glcheck/gl/program.h"
#include "raster/render_pass.h"

namespace glcheck {

// Every function may throw raster::Error.
class PassDrawer {
public:
    void startFrame();
    void draw(const raster::RenderPass& pass);

    // Returns the texture that has the first colour of the pass that was drawn last, after a
    // multisample resolve if it needs one.
    const GlTexture& resolvedColorsOf(const raster::RenderPass& pass);

    // Returns what the pass that was drawn last has left in one of its textures.
    std::shared_ptr<const raster::Texture> readBack(const raster::PassBuffer& buffer);

private:
    const GlTexture& textureOf(const raster::PassBuffer& buffer, const raster::RenderPass& pass);
    GlObject framebufferOf(const raster::RenderPass& pass);
    void blit(const raster::Blit& blit);
    void readSamples(const raster::PassBuffer& buffer, raster::Texture& image);

    raster::DerivedCache<raster::Mesh, GlMesh> meshes_;
    raster::DerivedCache<raster::detail::Program, GlProgram> programs_;
    AttributeBuffers buffers_;
    TextureStore textures_;
    TextureUnits units_;
};

// Reads one image of a texture that has one sample. Each texel's words lie side by side in `words`,
// with the bottom row first.
void readPixels(const GlTexture& texture, int level, int layer, raster::Size size, void* words);

}  // namespace glcheck
