#include "glcheck/gl/renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "glcheck/gl/context.h"
#include "glcheck/gl/mesh.h"
#include "glcheck/gl/program.h"
#include "raster/derived_cache.h"
#include "raster/error.h"

namespace glcheck {
namespace {

// RGBA8 with a depth buffer: for other formats llvmpipe takes another rasterizer altogether.
class Framebuffer {
public:
    explicit Framebuffer(raster::Size size)
        : size_(size),
          framebuffer_(GlObject::generate(glGenFramebuffers,
                                          [](GLuint name) { glDeleteFramebuffers(1, &name); })),
          color_(attach(GL_COLOR_ATTACHMENT0, GL_RGBA8)),
          depth_(attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24)) {
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            glGetError();  // Reported here, and not again by the next frame.
            throw raster::Error(
                fmt::format("the OpenGL driver cannot draw {}x{}; use a smaller size", size.width,
                            size.height));
        }
    }

    raster::Size size() const { return size_; }

private:
    GlObject attach(GLenum attachment, GLenum format) const {
        GlObject buffer = GlObject::generate(glGenRenderbuffers,
                                             [](GLuint name) { glDeleteRenderbuffers(1, &name); });
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorage(GL_RENDERBUFFER, format, size_.width, size_.height);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
        return buffer;
    }

    raster::Size size_;
    GlObject framebuffer_, color_, depth_;
};

struct Objects {
    std::optional<Framebuffer> framebuffer;
    raster::DerivedCache<raster::Mesh, GlMesh> meshes;
    raster::DerivedCache<raster::detail::Program, GlProgram> programs;
    TextureUnits textures;
};

void submit(const raster::DrawCall& draw, Objects& objects) {
    if (draw.cull == raster::Cull::None) {
        glDisable(GL_CULL_FACE);
    } else {
        glEnable(GL_CULL_FACE);
        glCullFace(draw.cull == raster::Cull::Back ? GL_BACK : GL_FRONT);
    }
    glFrontFace(draw.frontFace == raster::Winding::Clockwise ? GL_CW : GL_CCW);
    const GlProgram& program = objects.programs.get(
        draw.shader.program, [](const auto& source) { return GlProgram(source); });
    program.use(draw.shader, objects.textures);
    objects.meshes.get(draw.mesh, [](const auto& source) { return GlMesh(source); })
        .draw(program.inputs());
}

void submit(const raster::Frame& frame, Objects& objects) {
    frame.validate();
    objects.meshes.dropUnused();
    objects.programs.dropUnused();
    objects.textures.dropUnused();
    if (!objects.framebuffer || objects.framebuffer->size() != frame.size) {
        objects.framebuffer.emplace(frame.size);
    }
    glViewport(0, 0, frame.size.width, frame.size.height);
    glDisable(GL_DITHER);
    glEnable(GL_DEPTH_TEST);
    glClearColor(frame.background.r, frame.background.g, frame.background.b, frame.background.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const raster::DrawCall& draw : frame.draws) {
        submit(draw, objects);
    }
    glFinish();
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw raster::Error(fmt::format("the OpenGL driver failed with error {:#x}", error));
    }
}

}  // namespace

struct GlRenderer::State {
    Context context;
    std::unique_ptr<Objects> objects = std::make_unique<Objects>();
};

GlRenderer::GlRenderer() : state_(std::make_unique<State>()) {
    const Context::Current current(state_->context);
    driverName_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    driverVersion_ = reinterpret_cast<const char*>(glGetString(GL_VERSION));
}

GlRenderer::~GlRenderer() {
    try {
        const Context::Current current(state_->context);
        state_->objects.reset();
    } catch (const Unavailable&) {
        // Deleting them now would hit someone else's context. They go with ours.
        [[maybe_unused]] const Objects* abandoned = state_->objects.release();
    }
}

void GlRenderer::draw(const raster::Frame& frame) {
    const Context::Current current(state_->context);
    submit(frame, *state_->objects);
}

void GlRenderer::renderInto(const raster::Frame& frame, raster::Image& image) {
    const Context::Current current(state_->context);
    submit(frame, *state_->objects);

    const auto [width, height] = frame.size;
    image.resize(frame.size);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    // OpenGL's first row is the bottom one.
    for (int row = 0; row < height / 2; ++row) {
        std::swap_ranges(&image.at(0, row), &image.at(0, row) + width,
                         &image.at(0, height - 1 - row));
    }
}

}  // namespace glcheck
