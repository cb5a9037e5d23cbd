#include "raster/io/scene/scene_insets.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/base/text.h"
#include "raster/io/scene/scene_head.h"
#include "raster/scene/feedback.h"

namespace raster {

InsetLibrary::InsetLibrary(const std::filesystem::path& mainFile, const Scene& mainHead,
                           ReadScene readScene, const Warn& warn, Ledger& ledger)
    : readScene_(std::move(readScene)), warn_(warn), ledger_(ledger) {
    entries_.push_back({.head = mainHead, .name = mainFile.string(), .state = State::BeingRead});
}

std::shared_ptr<const Texture> InsetLibrary::textureOf(const std::filesystem::path& path,
                                                       Wanted wanted) {
    const int id = idOfFile(path, wanted.isPrevious);
    if (!wanted.isPrevious && entries_[id].state == State::BeingRead) {
        throw Error(
            fmt::format("{} is a texture of itself; add previous = true to read its last frame, or "
                        "give it another image",
                        path.string()));
    }
    if (!wanted.isPrevious && entries_[id].state == State::Named) {
        readFile(id);
    }
    return textureOf(id, wanted);
}

// An inset takes its default encoding from the scene that reads it, and adds that scene's time to
// its own. One file can therefore give several insets.
int InsetLibrary::idOfFile(const std::filesystem::path& path, bool isPrevious) {
    const Entry& reader = entries_[chain_.back()];
    const double addedSeconds = chain_.back() == 0 ? 0 : reader.addedSeconds + reader.head.seconds;
    const Table table = tableOfSceneFile(path, ledger_);
    const Scene head = headOf(table, reader.head.srgb);
    for (int id = 0; id < std::ssize(entries_); ++id) {
        const Entry& entry = entries_[id];
        const bool isAlike = entry.addedSeconds == addedSeconds && entry.head.srgb == head.srgb;
        if (std::error_code ignored;
            std::filesystem::equivalent(path, entry.name, ignored) &&
            (isAlike || isPrevious || id == 0 || entry.state != State::Read)) {
            return id;
        }
    }
    const int id = reserve(head, path.string());
    entries_[id].table = table;
    entries_[id].addedSeconds = addedSeconds;
    return id;
}

std::shared_ptr<const Texture> InsetLibrary::keyboard() {
    return keyboard_ = keyboard_ ? keyboard_ : Keyboard().texture();
}

int InsetLibrary::reserve(const Scene& head, const std::string& name, bool isCube) {
    ledger_.add(insetLimit, 1, name);
    ledger_.add(texelLimit,
                static_cast<double>(insetSizeOf(head, entries_[0].head.size).pixelCount() *
                                    head.storage.formats.size()) *
                    head.samples,
                name);
    entries_.push_back({head, name, isCube});
    return static_cast<int>(entries_.size()) - 1;
}

std::shared_ptr<const Texture> InsetLibrary::textureOf(int id, Wanted wanted) {
    const Entry& entry = entries_[id];
    if (const std::size_t count = entry.head.storage.formats.size();
        std::cmp_greater_equal(wanted.output, count)) {
        throw Error(fmt::format("{} has {}, so there is no output {}; {}", entry.name,
                                counted(count, "output"), wanted.output,
                                count == 0 ? R"(read its depths with output = "depth")"
                                           : "list a format for each in its image.format"));
    }
    if (wanted.isMultisample && (entry.head.samples == 1 || wanted.isPrevious)) {
        throw Error(
            fmt::format("a multisample sampler needs the present frame of a scene with "
                        "image.samples = 4, but this reads {}{}",
                        wanted.isPrevious ? "the previous frame of " : "", entry.name));
    }
    if (!wanted.isPrevious) {
        entries_[chain_.back()].readsNow.push_back(id);
    }
    const TextureKind kind = entry.isCube           ? TextureKind::Cube
                             : wanted.isMultisample ? TextureKind::Multisample
                                                    : TextureKind::Texture2D;
    const auto known = std::ranges::find_if(reads_, [&](const InsetRead& read) {
        return read.inset == id && read.output == wanted.output &&
               read.isPrevious == wanted.isPrevious && read.standIn->kind() == kind;
    });
    if (known != reads_.end()) {
        return known->standIn;
    }
    reads_.push_back(
        {id, wanted.output, wanted.isPrevious,
         Texture::ofTarget(insetLayoutOf(entry.head, wanted.output, kind, entries_[0].head.size))});
    return reads_.back().standIn;
}

void InsetLibrary::define(int id, const std::function<std::vector<Scene>()>& readFaces) {
    entries_[id].state = State::BeingRead;
    chain_.push_back(id);
    Inset inset{.id = id, .addedSeconds = entries_[id].addedSeconds, .name = entries_[id].name};
    for (Scene& face : readFaces()) {
        const auto scene = std::make_shared<const Scene>(std::move(face));
        inset.faces.push_back(
            {scene, std::make_shared<const Geometry>(prepareGeometry(scene->objects, warn_))});
    }
    insets_.push_back(std::move(inset));
    chain_.pop_back();
    entries_[id].state = State::Read;
}

void InsetLibrary::readFile(int id) {
    const Entry& entry = entries_[id];
    define(id, [&] { return std::vector{readScene_(entry.head, *entry.table, entry.name)}; });
}

void InsetLibrary::finish(Scene& main) {
    entries_[0].state = State::Read;
    insets_.push_back({.id = 0});
    for (int id = 1; id < std::ssize(entries_); ++id) {
        if (entries_[id].state == State::Named) {
            readFile(id);
        }
    }
    for (const InsetRead& read : reads_) {
        if (read.isPrevious) {
            markAsFeedingBack(read.inset);
            main.feedback = main.feedback ? main.feedback : std::make_shared<Feedback>();
        }
    }
    const auto self = std::ranges::find(insets_, 0, &Inset::id);
    self->isOnlyForLater = std::ranges::none_of(
        reads_, [](const InsetRead& read) { return read.inset == 0 && !read.isPrevious; });
    if (self->isOnlyForLater && !self->feedsBack) {
        insets_.erase(self);
    }
    main.insets = std::move(insets_);
    main.insetReads = std::move(reads_);
    main.keyboardStandIn = keyboard_;
}

void InsetLibrary::markAsFeedingBack(int id) {
    if (!std::exchange(std::ranges::find(insets_, id, &Inset::id)->feedsBack, true)) {
        for (const int read : entries_[id].readsNow) {
            markAsFeedingBack(read);
        }
    }
}

}  // namespace raster
