// Asks the driver which images a framebuffer draws into, or reads from.
#pragma once

#include "glcheck/preload/surfaces.h"

namespace glcheck::preload {

struct AttachedImage {
    SurfaceName surface;
    int level = 0, layer = 0;

    bool operator==(const AttachedImage&) const = default;
};

struct AttachedImages {
    std::vector<std::optional<AttachedImage>> colors;  // one for each draw buffer
    std::optional<AttachedImage> depth{}, stencil{};
    bool convertsSrgb = isOn(GL_FRAMEBUFFER_SRGB);

    bool operator==(const AttachedImages&) const = default;
};

// `target` is GL_DRAW_FRAMEBUFFER or GL_READ_FRAMEBUFFER. The second has at most one colour.
inline AttachedImages imagesOfFramebuffer(GLenum target) {
    const bool isDrawn = target == GL_DRAW_FRAMEBUFFER;
    const bool isWindow =
        integerOf(isDrawn ? GL_DRAW_FRAMEBUFFER_BINDING : GL_READ_FRAMEBUFFER_BINDING) == 0;
    const auto imageAt = [&](GLenum point, GLenum inWindow) -> std::optional<AttachedImage> {
        const auto get = [&](GLenum name) {
            return ask(glGetFramebufferAttachmentParameteriv, target, point, name);
        };
        const GLenum type =
            isWindow || point == GL_NONE ? point : get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
        if (type == GL_NONE || isWindow) {
            return type == GL_NONE ? std::nullopt
                                   : std::optional(AttachedImage{
                                         SurfaceName{inWindow, currentContext().window}});
        }
        const GLint face = get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
        return AttachedImage{
            {type, static_cast<GLuint>(get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME))},
            get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL),
            get(GL_FRAMEBUFFER_ATTACHMENT_LAYERED) != 0 ? raster::allLayers
            : face != 0                                 ? face - GL_TEXTURE_CUBE_MAP_POSITIVE_X
                        : get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER)};
    };
    AttachedImages images{
        {}, imageAt(GL_DEPTH_ATTACHMENT, GL_DEPTH), imageAt(GL_STENCIL_ATTACHMENT, GL_DEPTH)};
    for (int i = 0; i < (isDrawn ? raster::maxColorTargets : 1); ++i) {
        images.colors.push_back(
            imageAt(integerOf(isDrawn ? GL_DRAW_BUFFER0 + i : GL_READ_BUFFER), GL_COLOR));
    }
    while (!images.colors.empty() && !images.colors.back()) {
        images.colors.pop_back();
    }
    return images;
}

}  // namespace glcheck::preload
