// Turns a manifest's passes into a Frame. Where a pass has a draw that Litness cannot make, the
// driver's own result is copied into its targets, so that the passes after it can go on.

#include "raster/io/frame/captured_frame.h"

#include <fmt/core.h>

#include <cstring>
#include <set>

#include "raster/draw_checks.h"
#include "raster/error.h"
#include "raster/io/common/files.h"
#include "raster/io/common/input_limits.h"
#include "raster/io/frame/stored_draws.h"
#include "raster/io/frame/stored_textures.h"

namespace raster {
namespace {

using manifest::DrawEntry;
using manifest::PassEntry;
using manifest::TargetEntry;

std::vector<const TargetEntry*> targetsOf(const PassEntry& pass) {
    std::vector<const TargetEntry*> targets;
    targets.reserve(pass.colors.size() + 1);
    for (const TargetEntry& color : pass.colors) {
        targets.push_back(&color);
    }
    if (pass.depth) {
        targets.push_back(&*pass.depth);
    }
    return targets;
}

std::map<std::string, std::string> shaderTextsOf(const manifest::Manifest& manifest,
                                                 const ReadPart& readPart) {
    std::map<std::string, std::string> texts;
    for (const manifest::ProgramEntry& program : manifest.programs) {
        for (const std::string& part : {program.vertex, program.geometry, program.fragment}) {
            if (!part.empty() && !texts.contains(part)) {
                texts[part] = readPart(part);
            }
        }
    }
    return texts;
}

class CapturedFrameBuilder {
public:
    CapturedFrameBuilder(CapturedFrame& captured, const ReadPart& readPart)
        : captured_(captured),
          frame_(captured.frame),
          textures_(captured.manifest.textures, readPart),
          draws_(captured.programs.emplace(
                     captured.manifest,
                     ShaderInputs{shaderTextsOf(captured.manifest, readPart), textures_.all()}),
                 readPart) {}

    void build() {
        captured_.unsupported = captured_.manifest.unsupported;
        captured_.notes = captured_.manifest.notes;
        for (const PassEntry& entry : captured_.manifest.passes) {
            add(entry);
        }
        makeImage();
        frame_.notDrawn = captured_.unsupported;
        const std::vector<RenderPass> passes = renderPassesOf(frame_);
        for (const RenderPass& pass : std::span(passes).first(passes.size() - 1)) {
            addResultsOf(pass);
        }
    }

private:
    void add(const PassEntry& entry) {
        const std::size_t number = frame_.passes.size(), reported = captured_.unsupported.size();
        std::vector<const DrawEntry*> drawn;
        std::vector<Pass> passes;
        if (!entry.unsupported.empty()) {
            captured_.unsupported.push_back(fmt::format("pass {} {}", number, entry.unsupported));
        } else if (entry.blit || entry.fillsMipLevels) {
            passes = copyPassesOf(entry);
        } else {
            passes = passOfDraws(entry, drawn);
        }
        // What the image's own pass lacks must show, so the driver's result does not replace it.
        const bool isOfImage = !passes.empty() && &entry == &captured_.manifest.passes.back();
        if (captured_.unsupported.size() > reported && !isOfImage) {
            if (std::vector<Pass> copies = copiesOfResults(entry); !copies.empty()) {
                passes = std::move(copies);
                drawn.clear();
                for (std::string& sentence : std::span(captured_.unsupported).subspan(reported)) {
                    sentence += "; the driver's result for that pass is used";
                }
            }
        }
        for (Pass& pass : passes) {
            pass.label = pass.label.empty() ? entry.label : pass.label;
            append(std::move(pass), &entry, drawn);
        }
    }

    void append(Pass pass, const PassEntry* entry, std::vector<const DrawEntry*> drawn) {
        if (frame_.passes.size() > maxPasses) {
            throw Error(fmt::format("it has more than the limit of {} passes", maxPasses));
        }
        earlier_.push_back(renderPassOf(pass));
        frame_.passes.push_back(std::move(pass));
        sources_.push_back(entry);
        captured_.drawEntries.push_back(std::move(drawn));
    }

    // Returns a render pass with the same attachments and no draws. Throws Error if those do not
    // fit together.
    static RenderPass renderPassOf(const Pass& pass) {
        const Frame alone{.passes = {{.colors = pass.colors, .depth = pass.depth}}};
        RenderPass renderPass = renderPassesOf(alone).front();
        renderPass.draws = {};
        renderPass.source = nullptr;
        return renderPass;
    }

    Attachment attachmentOf(const TargetEntry& target) const {
        Attachment attachment = textures_.attachmentOf(target.image);
        attachment.clear = target.clear;
        attachment.clearStencil = target.clearStencil;
        return attachment;
    }

    void keepOpaque(const PassEntry& entry, DrawCall& draw) const {
        for (std::size_t i = 0; i < std::min(entry.colors.size(), draw.colorMasks.size()); ++i) {
            if (textures_.entryAt(entry.colors[i].image.texture).isOpaque) {
                draw.colorMasks[i].alpha = false;
            }
        }
    }

    std::vector<Pass> copyPassesOf(const PassEntry& entry) {
        if (targetsOf(entry).empty()) {
            throw Error("one of its passes has no target");
        }
        const Attachment to = attachmentOf(*targetsOf(entry).front());
        const Attachment from = entry.blit ? textures_.attachmentOf(entry.blit->from) : to;
        try {
            if (!entry.blit) {
                return mipmapPasses(to.texture);
            }
            const manifest::BlitEntry& blit = *entry.blit;
            Pass pass = blitPass({from, to, blit.source, blit.destination, blit.filter,
                                  blit.copiesDepth, blit.copiesStencil});
            for (DrawCall& draw : pass.draws) {
                keepOpaque(entry, draw);
            }
            return {pass};
        } catch (const Error& error) {
            captured_.unsupported.push_back(
                fmt::format("pass {}: {}", frame_.passes.size(), error.what()));
            return {};
        }
    }

    std::vector<Pass> passOfDraws(const PassEntry& entry, std::vector<const DrawEntry*>& drawn) {
        Pass pass;
        for (const TargetEntry& color : entry.colors) {
            pass.colors.push_back(attachmentOf(color));
        }
        pass.depth = entry.depth ? attachmentOf(*entry.depth) : Attachment();
        RenderPass shell;
        try {
            shell = renderPassOf(pass);
        } catch (const Error& error) {
            captured_.unsupported.push_back(
                fmt::format("pass {}{}", frame_.passes.size(),
                            std::string_view(error.what()).substr(std::size("pass 0") - 1)));
            return {};
        }
        for (const DrawEntry& each : entry.draws) {
            std::variant<DrawCall, std::string> made = draws_.drawOf(each, shell.colorCount);
            DrawCall* draw = std::get_if<DrawCall>(&made);
            if (draw != nullptr) {
                keepOpaque(entry, *draw);
            }
            const std::string problem =
                draw != nullptr ? problemOf(*draw, shell) : std::get<std::string>(made);
            if (!problem.empty()) {
                captured_.unsupported.push_back(
                    fmt::format("call {} of pass {}, {}, {}", &each - entry.draws.data(),
                                frame_.passes.size(), each.call, problem));
            } else if (draw->mesh->primitiveCount() > 0) {
                addNotes(each, pass.draws.size());
                pass.draws.push_back(std::move(*draw));
                drawn.push_back(&each);
            }
        }
        return {pass};
    }

    // Returns why a renderer would refuse the draw, or an empty string.
    std::string problemOf(const DrawCall& draw, RenderPass pass) const {
        pass.draws = {&draw, 1};
        try {
            checkDraws(pass, earlier_);
            return "";
        } catch (const Error& error) {
            const std::string_view message = error.what(), prefix = "draw 0 ";
            return std::string(message.substr(message.starts_with(prefix) ? prefix.size() : 0));
        }
    }

    // A note is given only for the first draw that has it.
    void addNotes(const DrawEntry& entry, std::size_t number) {
        for (const manifest::Note& note : entry.notes) {
            if (noted_.insert(note.text).second) {
                captured_.notes.push_back(
                    {note.cause, fmt::format("In draw {} of pass {}, {}", number,
                                             frame_.passes.size(), note.text)});
            }
        }
    }

    // Returns nothing unless every target's result was recorded.
    std::vector<Pass> copiesOfResults(const PassEntry& entry) {
        std::vector<Pass> copies;
        for (const TargetEntry* target : targetsOf(entry)) {
            Attachment to = textures_.attachmentOf(target->image);
            const bool isLayered = to.layer == allLayers;
            for (int i = 0; i < (isLayered ? to.texture->layerCount(to.level) : 1); ++i) {
                to.layer = isLayered ? i : to.layer;
                const std::shared_ptr<const Texture> result = textures_.resultOf(*target, i);
                if (!result) {
                    return {};
                }
                copies.push_back(blitPass({{result}, to}));
                copies.back().label = "the driver's result";
            }
        }
        return copies;
    }

    // If the last pass draws the image and nothing else, its draws become the frame's own.
    void makeImage() {
        Attachment image = textures_.attachmentOf(captured_.manifest.image);
        const TextureLayout& layout = image.texture->layout();
        const TextureKind plainKind =
            layout.samples() > 1 ? TextureKind::Multisample : TextureKind::Texture2D;
        frame_.size = image.texture->size(image.level);
        if (!infoOf(layout.format).isPacked() || layout.kind != plainKind || layout.levels > 1) {
            const Attachment plain{Texture::ofTarget({frame_.size})};
            append(blitPass({image, plain}), nullptr, {});
            image = plain;
        }
        frame_.samples = image.texture->layout().samples();
        frame_.srgb = image.texture->format() == TexelFormat::Srgb8;
        frame_.keptColors = image.texture;
        const Pass* last = frame_.passes.empty() ? nullptr : &frame_.passes.back();
        if (last != nullptr && !last->blit && !last->fillsMipLevel && last->colors.size() == 1 &&
            last->colors[0].texture == image.texture && last->depth.level == 0 &&
            (!last->depth.texture || last->depth.texture->kind() == plainKind)) {
            return takeLastPassAsImage();
        }
        captured_.drawEntries.emplace_back();
    }

    void takeLastPassAsImage() {
        Pass pass = std::move(frame_.passes.back());
        frame_.passes.pop_back();
        sources_.pop_back();
        frame_.draws = std::move(pass.draws);
        if (const std::optional<glm::dvec4>& clear = pass.colors[0].clear) {
            frame_.background = *clear;
            frame_.keptColors = nullptr;
        }
        // The image's own depth buffer has 24 bits, and is cleared to 1 with a stencil of 0.
        const Attachment& depth = pass.depth;
        const bool usesStencil = std::ranges::any_of(
            frame_.draws, [](const DrawCall& draw) { return draw.stencil.has_value(); });
        if (!depth.texture || (infoOf(depth.texture->format()).bits[0] == 24 && depth.clear &&
                               depth.clear->x == 1 && (!usesStencil || depth.clearStencil == 0))) {
            return;
        }
        frame_.keptDepths = depth.texture;
        if (depth.clear || depth.clearStencil) {
            const std::optional<float> value =
                depth.clear ? std::optional<float>(depth.clear->x) : std::nullopt;
            frame_.draws.insert(frame_.draws.begin(),
                                clearDraw({.depth = value, .stencil = depth.clearStencil}));
            captured_.drawEntries.back().insert(captured_.drawEntries.back().begin(), nullptr);
        }
    }

    void addResultsOf(const RenderPass& pass) {
        auto& images = captured_.passImages.emplace_back(pass.colorCount + 1);
        const PassEntry* entry = sources_[pass.number];
        pass.forEachBuffer([&](const PassBuffer& buffer, int index) {
            for (const TargetEntry* target :
                 entry != nullptr ? targetsOf(*entry) : std::vector<const TargetEntry*>()) {
                const manifest::ImageEntry& image = target->image;
                if (textures_.at(image.texture) == buffer.texture && image.level == buffer.level &&
                    (image.layer == allLayers || image.layer == buffer.layer)) {
                    images[index] = textures_.resultOf(*target, buffer.layer);
                }
            }
        });
    }

    CapturedFrame& captured_;
    Frame& frame_;
    StoredTextures textures_;
    StoredDraws draws_;
    std::vector<const PassEntry*> sources_;  // for each of the frame's passes
    std::vector<RenderPass> earlier_;
    std::set<std::string> noted_;
};

// The part has the bottom row first.
Image imageIn(const std::string& bytes, Size size) {
    if (bytes.size() != size.pixelCount() * sizeof(Rgba8)) {
        throw Error("its recorded pixels do not have the size of its image");
    }
    Image image;
    image.resize(size);
    const std::size_t rowBytes = size.width * sizeof(Rgba8);
    for (int y = 0; y < size.height; ++y) {
        std::memcpy(static_cast<void*>(&image.at(0, size.height - 1 - y)), &bytes[y * rowBytes],
                    rowBytes);
    }
    return image;
}

}  // namespace

bool isCapturedFrameFile(const std::filesystem::path& path) {
    return extensionOf(path) == ".litness";
}

void refuseSettings(const std::string& input, const std::vector<std::string>& settings) {
    if (!settings.empty()) {
        throw Error(input + ": a captured frame has no keys to set, and keeps its size");
    }
}

std::shared_ptr<const CapturedFrame> capturedFrameOf(const ReadPart& readPart) {
    const auto captured = std::make_shared<CapturedFrame>();
    const std::string json = readPart(manifest::partName);
    try {
        captured->manifest = manifest::manifestOf(json);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", manifest::partName, error.what()));
    }
    captured->profile = readPart(manifest::profilePartName);
    CapturedFrameBuilder(*captured, readPart).build();
    captured->pixels = imageIn(readPart(captured->manifest.pixels), captured->frame.size);
    return captured;
}

std::shared_ptr<const CapturedFrame> readCapturedFrame(const std::filesystem::path& path) {
    return withinMemory(path.string(), [&] {
        try {
            return capturedFrameOf(partsOfZip(path));
        } catch (const Error& error) {
            throw Error(fmt::format("{}: cannot read this captured frame: {}", path.string(),
                                    error.what()));
        }
    });
}

}  // namespace raster
