#include "glcheck/preload/recorder.h"

#include <glm/exponential.hpp>

namespace glcheck::preload {

using namespace raster;
using manifest::DrawEntry;

std::optional<manifest::TargetEntry> Recorder::targetOf(const std::optional<AttachedImage>& image,
                                                        bool isOverwritten, PassEntry& pass) {
    const std::optional<int> index =
        image ? textures_.indexOf(image->surface, isOn(GL_FRAMEBUFFER_SRGB), isOverwritten)
              : std::nullopt;
    if (!index) {
        return std::nullopt;
    }
    const Surface& surface = textures_[*index].surface;
    const TextureLayout& layout = surface.entry.layout;
    refuseIf(image->level >= layout.levels, "draws into a mip level that does not fit its texture");
    if (!surface.isDrawable) {
        pass.unsupported =
            "draws into " + surface.entry.label + ", in a format that Litness cannot draw into";
    } else if (surface.samples != layout.samples()) {
        pass.unsupported = "draws into " + surface.entry.label + " with " +
                           std::to_string(surface.samples) + " samples, and Litness has 1 or 4";
    }
    pass.label = pass.label.empty() ? surface.entry.label : pass.label;
    textures_[*index].isDrawn = true;
    return TargetEntry{{*index, image->level, image->layer}};
}

// Programs often clear the window, draw other passes, and only then draw into the window. Unless
// something has been copied meanwhile, the clear can wait until then, which saves a pass.
void Recorder::takeOverClears(PassEntry& pass) {
    const auto isOfWindow = [&](const PassEntry& each) {
        return each.colors.size() == 1 &&
               textures_[each.colors[0].image.texture].surface.name.isOfWindow();
    };
    std::vector<PassEntry>& passes = manifest_.passes;
    const auto last =
        std::ranges::find_if(passes.rbegin(), passes.rend(), [&](const PassEntry& each) {
            return each.blit || isOfWindow(each) ||
                   (each.depth && pass.depth && each.depth->image == pass.depth->image);
        });
    if (last != passes.rend() && isOfWindow(pass) && isOfWindow(*last) && !last->blit &&
        last->draws.empty() && last->colors[0].image == pass.colors[0].image) {
        pass.colors = last->colors;
        pass.depth = last->depth;
        passes.erase(std::prev(last.base()));
    }
}

manifest::PassEntry* Recorder::openPass(const ClearRequest& wholeClear) {
    const AttachedImages images = imagesOfFramebuffer(GL_DRAW_FRAMEBUFFER);
    if (open_ == images && thread_ == std::this_thread::get_id()) {
        return &manifest_.passes.back();
    }
    closePass();
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return nullptr;
    }
    PassEntry pass{.label = label_};
    std::vector<std::optional<TargetEntry>> colors;
    for (const std::optional<AttachedImage>& image : images.colors) {
        const int number = static_cast<int>(colors.size());
        colors.push_back(targetOf(
            image, wholeClear.color && wholeClear.onlyTarget.value_or(number) == number, pass));
    }
    // A stencil buffer that is not cleared with its depths must be read, if there is one.
    const bool keepsStencil = images.stencil && !wholeClear.stencil && isOn(GL_STENCIL_TEST);
    pass.depth = targetOf(images.depth ? images.depth : images.stencil,
                          wholeClear.depth && !keepsStencil, pass);
    if (images.stencil && images.depth && images.stencil != images.depth) {
        pass.unsupported = "has its depths and its stencil values in two images";
    }
    if (!colors.empty() && !colors.back()) {
        return nullptr;
    }
    for (const std::optional<TargetEntry>& color : colors) {
        TextureLayout layout = textures_[colors.back()->image.texture].surface.entry.layout;
        pass.colors.push_back(
            color ? *color
                  : TargetEntry{{textures_.addUnused(layout), colors.back()->image.level,
                                 colors.back()->image.layer},
                                glm::dvec4(0)});
    }
    if (pass.colors.empty() && !pass.depth) {
        return nullptr;
    }
    takeOverClears(pass);
    open_ = images;
    thread_ = std::this_thread::get_id();
    return &manifest_.passes.emplace_back(std::move(pass));
}

TargetTraits Recorder::traitsOf(const PassEntry& pass) {
    const manifest::ImageEntry& image = (pass.colors.empty() ? *pass.depth : pass.colors[0]).image;
    const TextureLayout& layout = textures_[image.texture].surface.entry.layout;
    return {
        {std::max(layout.size.width >> image.level, 1),
         std::max(layout.size.height >> image.level, 1)},
        static_cast<int>(pass.colors.size()),
        layout.samples(),
        pass.depth && open_->depth,
        pass.depth && open_->stencil &&
            infoOf(textures_[pass.depth->image.texture].surface.entry.layout.format).hasStencil()};
}

void Recorder::readResults(PassEntry& pass) {
    for (TargetEntry& color : pass.colors) {
        color.results = textures_.resultsOf(color.image);
    }
    if (pass.depth) {
        pass.depth->results = textures_.resultsOf(pass.depth->image);
    }
}

// Only the thread that has drawn a pass has a context in which to read it.
void Recorder::closePass() {
    if (std::exchange(open_, std::nullopt) && thread_ == std::this_thread::get_id()) {
        readResults(manifest_.passes.back());
    }
}

void Recorder::noteChange(SurfaceName name) {
    if (const std::optional<int> index = textures_.find(name); index && textures_[*index].isDrawn) {
        closePass();
    }
    textures_.forget(name);
}

int Recorder::indexOfProgram(const std::shared_ptr<const LinkedProgram>& program) {
    const auto [entry, isNew] = programs_.try_emplace(program, static_cast<int>(programs_.size()));
    if (isNew) {
        const auto partOf = [&, number = entry->second](GLenum stage, const char* extension) {
            const auto source = program->sources.find(stage);
            return source != program->sources.end()
                       ? parts_.add("shaders/" + std::to_string(number) + extension, source->second)
                       : "";
        };
        manifest_.programs.push_back({labelOf(GL_PROGRAM, integerOf(GL_CURRENT_PROGRAM), "program"),
                                      partOf(GL_VERTEX_SHADER, ".vert"),
                                      partOf(GL_GEOMETRY_SHADER, ".geom"),
                                      partOf(GL_FRAGMENT_SHADER, ".frag")});
    }
    return entry->second;
}

void Recorder::checkTargets(const PassEntry& pass, DrawEntry& draw) {
    const std::string unread =
        "draws over samples that an earlier frame has left, which cannot be read";
    for (std::size_t i = 0; i < pass.colors.size(); ++i) {
        const TextureTable::Entry& entry = textures_[pass.colors[i].image.texture];
        if (entry.surface.name.type == GL_NONE) {
            draw.state.colorMasks[i] = noChannels;
            continue;
        }
        refuseIf(!entry.isKnown, unread);
    }
    const DepthState& depth = draw.state.depth;
    if (pass.depth && depth.test != Compare::Always) {
        const TextureTable::Entry& entry = textures_[pass.depth->image.texture];
        refuseIf(!entry.isKnown, unread);
        if (!entry.isCleared) {
            draw.notes.push_back(
                {"depth not cleared",
                 "the depth test is on, but this frame has not cleared the depths, so older ones "
                 "may hide everything. Add GL_DEPTH_BUFFER_BIT to glClear."});
        }
    }
}

void Recorder::readDraw(const DrawRange& range, const PassEntry& pass, DrawEntry& draw) {
    const std::shared_ptr<const LinkedProgram> program = currentProgram();
    draw.state = currentDrawState(traitsOf(pass));
    refuseIf(draw.state.clipDistances != 0 && program->mentions("gl_ClipVertex"),
             "uses fixed-function clipping planes");
    refuseIf(!program->sources.contains(GL_FRAGMENT_SHADER) &&
                 std::ranges::any_of(std::span(draw.state.colorMasks).first(pass.colors.size()),
                                     [](ColorMask mask) { return mask.bits() != 0; }),
             "writes colours, but has no fragment shader");
    checkTargets(pass, draw);
    readUniforms(*program, textures_, draw);
    readVertices(range, *program, parts_, draw);
    draw.program = indexOfProgram(program);
}

std::size_t Recorder::addDraws(std::string_view call, const std::vector<DrawRange>& ranges) {
    PassEntry* pass = openPass();
    std::size_t added = 0;
    for (const DrawRange& range : ranges) {
        if (pass == nullptr || range.count <= 0 || range.instances <= 0) {
            continue;
        }
        DrawEntry draw{std::string(call), label_};
        try {
            readDraw(range, *pass, draw);
        } catch (const Unsupported& unsupported) {
            draw = {std::string(call), label_, unsupported.reason};
        }
        pass->draws.push_back(std::move(draw));
        ++added;
    }
    hasDrawn_ = true;
    return added;
}

void Recorder::takeBackDraws(std::size_t count) {
    if (count > 0 && open_) {
        std::vector<DrawEntry>& draws = manifest_.passes.back().draws;
        draws.resize(draws.size() - std::min(count, draws.size()));
    }
}

void Recorder::addUnsupportedDraw(std::string_view call, const std::string& reason) {
    if (PassEntry* pass = openPass()) {
        pass->draws.push_back({std::string(call), label_, reason});
        hasDrawn_ = true;
    }
}

// A compute shader may write any texture, so all are read again when they are next used.
void Recorder::addCompute() {
    closePass();
    textures_.forgetTextures();
    std::size_t draws = 0;
    for (const PassEntry& pass : manifest_.passes) {
        draws += pass.draws.size();
    }
    manifest_.unsupported.push_back("a compute shader runs after " + std::to_string(draws) +
                                    " draws; the driver's textures and buffers are used after it");
}

// Whatever can be done by clearing a whole target at the start of the pass is taken out of the
// request. A cleared value is stored as it is, so it may have to be encoded first.
void Recorder::clearColors(PassEntry& pass, ClearRequest& request, DrawCall& state) {
    bool isLeft = false;
    for (int i = 0; i < std::ssize(pass.colors); ++i) {
        TextureTable::Entry& entry = textures_[pass.colors[i].image.texture];
        ColorMask& mask = state.colorMasks[i];
        mask = request.onlyTarget.value_or(i) == i ? mask : noChannels;
        if (pass.draws.empty() && !state.scissor && mask.bits() == 0b1111) {
            glm::dvec4 value = *request.color;
            if (entry.surface.entry.layout.format == TexelFormat::Srgb8) {
                const glm::dvec3 light = glm::clamp(glm::dvec3(value), 0.0, 1.0);
                value = {glm::mix(1.055 * glm::pow(light, glm::dvec3(1 / 2.4)) - 0.055,
                                  12.92 * light, glm::lessThan(light, glm::dvec3(0.0031308))),
                         value.a};
            }
            pass.colors[i].clear = {glm::dvec3(value), entry.surface.entry.isOpaque ? 1 : value.a};
            mask = noChannels;
        }
        entry.isKnown = entry.isKnown || (!state.scissor && request.onlyTarget.value_or(i) == i);
        isLeft = isLeft || mask.bits() != 0;
    }
    request.color = isLeft ? request.color : std::nullopt;
}

void Recorder::addClear(std::string_view call, ClearRequest request) {
    const auto [red, green, blue, alpha] = ask<GLint, 4>(glGetIntegerv, GL_COLOR_WRITEMASK);
    const bool isWhole = !isOn(GL_SCISSOR_TEST) && red != 0 && green != 0 && blue != 0 &&
                         alpha != 0 && integerOf(GL_DEPTH_WRITEMASK) != 0;
    PassEntry* pass = openPass(isWhole ? request : ClearRequest());
    if (pass == nullptr) {
        return;
    }
    const TargetTraits traits = traitsOf(*pass);
    DrawCall state = currentClearState(traits);
    request.depth = traits.hasDepth && state.depth.write ? request.depth : std::nullopt;
    request.stencil = traits.hasStencil ? request.stencil : std::nullopt;
    if (request.color) {
        clearColors(*pass, request, state);
    }
    const bool isAtStart = pass->draws.empty() && !state.scissor;
    if (request.depth) {
        textures_[pass->depth->image.texture].isKnown =
            textures_[pass->depth->image.texture].isCleared = true;
    }
    if (request.depth && isAtStart) {
        pass->depth->clear = glm::dvec4(*std::exchange(request.depth, std::nullopt));
    }
    if (request.stencil && isAtStart && state.stencil->front.writeMask == 255) {
        pass->depth->clearStencil = std::exchange(request.stencil, std::nullopt);
    }
    if (request.color || request.depth || request.stencil) {
        const std::optional<glm::vec4> color = request.color;
        pass->draws.push_back({.call = std::string(call),
                               .label = label_,
                               .state = state,
                               .clear = ClearValues{color, request.depth, request.stencil}});
    }
}

void Recorder::startBlit(const manifest::BlitEntry& blit, bool copiesColors) {
    closePass();
    firstBlit_ = manifest_.passes.size();
    const AttachedImages from = imagesOfFramebuffer(GL_READ_FRAMEBUFFER),
                         to = imagesOfFramebuffer(GL_DRAW_FRAMEBUFFER);
    const auto add = [&](const std::optional<AttachedImage>& source,
                         const std::optional<AttachedImage>& destination, bool isDepth) {
        PassEntry pass{.label = label_, .blit = blit};
        const std::optional<int> index =
            source ? textures_.indexOf(source->surface, to.convertsSrgb) : std::nullopt;
        const std::optional<TargetEntry> target =
            index ? targetOf(destination, false, pass) : std::nullopt;
        if (!target) {
            return;
        }
        // OpenGL ignores the stencil values unless both framebuffers have them.
        pass.blit->copiesStencil = blit.copiesStencil && from.stencil && to.stencil;
        pass.blit->from = {*index, source->level, std::max(source->layer, 0)};
        if (isOn(GL_SCISSOR_TEST) || !textures_[*index].isKnown) {
            pass.unsupported =
                "is a blit through a scissor, or from samples that an earlier frame has left";
        }
        TextureTable::Entry& entry = textures_[target->image.texture];
        entry.isKnown = entry.isCleared = true;
        (isDepth ? pass.depth.emplace() : pass.colors.emplace_back()) = *target;
        manifest_.passes.push_back(std::move(pass));
    };
    for (std::size_t i = 0; copiesColors && !from.colors.empty() && i < to.colors.size(); ++i) {
        add(from.colors[0], to.colors[i], false);
    }
    if (blit.copiesDepth || blit.copiesStencil) {
        add(from.depth, to.depth, true);
    }
}

void Recorder::finishBlit(bool hasFailed) {
    manifest_.passes.resize(hasFailed ? firstBlit_ : manifest_.passes.size());
    for (PassEntry& pass : std::span(manifest_.passes).subspan(firstBlit_)) {
        readResults(pass);
    }
}

// Drivers filter a level of an odd size each in their own way, so for such a texture, as for one
// that no pass has drawn, we simply read the driver's levels.
void Recorder::addMipLevels(GLuint texture) {
    const std::optional<int> index = textures_.find({GL_TEXTURE, texture});
    const std::optional<Surface> now =
        index && textures_[*index].isDrawn ? surfaceNamed({GL_TEXTURE, texture}) : std::nullopt;
    const auto isPowerOfTwo = [](int side) {
        return std::has_single_bit(static_cast<unsigned>(side));
    };
    if (!now || !isPowerOfTwo(now->entry.layout.size.width) ||
        !isPowerOfTwo(now->entry.layout.size.height) || infoOf(now->entry.layout.format).isDepth) {
        return textures_.forget({GL_TEXTURE, texture});
    }
    const int levels = textures_[*index].surface.entry.layout.levels = now->entry.layout.levels;
    PassEntry& pass =
        manifest_.passes.emplace_back(PassEntry{.label = now->entry.label, .fillsMipLevels = true});
    for (int level = 1; level < levels; ++level) {
        pass.colors.push_back({{*index, level, allLayers}});
    }
    readResults(pass);
    manifest_.passes.resize(manifest_.passes.size() - (levels > 1 ? 0 : 1));
}

void Recorder::finish(bool isWindow, std::vector<manifest::Note> notes) {
    closePass();
    const AttachedImages read =
        isWindow ? AttachedImages{{AttachedImage{{GL_COLOR, currentContext().window}}}}
                 : imagesOfFramebuffer(GL_READ_FRAMEBUFFER);
    std::optional<int> index =
        read.colors.empty() ? std::nullopt : textures_.find(read.colors[0]->surface);
    if (!index && !read.colors.empty()) {
        index = textures_.indexOf(read.colors[0]->surface, /*convertsSrgb=*/false);
    }
    if (!index) {
        throw std::runtime_error("the frame ends with no image of colours to show or to read");
    }
    const Surface& surface = textures_[*index].surface;
    const int level = read.colors[0]->level;
    manifest_.image = {*index, level, std::max(read.colors[0]->layer, 0)};
    const Size size = surface.entry.layout.size;
    manifest_.pixels =
        parts_.addData(isWindow ? colorsOfWindow(surface)
                                : colorsOfReadFramebuffer({std::max(size.width >> level, 1),
                                                           std::max(size.height >> level, 1)}));
    // A window is drawn upside down, which mirrors its samples.
    if (surface.samples == 4 && isWindow) {
        const TemporaryBinding binding(glBindFramebuffer, GL_DRAW_FRAMEBUFFER,
                                       GL_DRAW_FRAMEBUFFER_BINDING, 0);
        for (int sample = 0; sample < surface.samples; ++sample) {
            const auto [x, y] = ask<float, 2>(glGetMultisamplefv, GL_SAMPLE_POSITION, sample);
            manifest_.samplePositions.emplace_back(x, y);
        }
    }
    manifest_.renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    manifest_.glVersion = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    manifest_.textures = textures_.all();
    manifest_.notes = failedLinks();
    manifest_.notes.insert(manifest_.notes.end(), notes.begin(), notes.end());
    parts_.add(manifest::partName, manifest::jsonOf(std::move(manifest_)));
}

}  // namespace glcheck::preload
