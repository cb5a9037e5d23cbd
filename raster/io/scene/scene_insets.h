// Keeps track of the scenes that are textures of other scenes while they are being loaded. It reads
// each one once, and puts them in an order in which each is drawn before those that read it.
#pragma once

#include <deque>
#include <functional>

#include "raster/io/common/ledger.h"
#include "raster/io/settings/settings.h"
#include "raster/scene/scene.h"

namespace raster {

class InsetLibrary {
public:
    // This reads the rest of a scene, whose head has been read.
    using ReadScene = std::function<Scene(Scene head, const Table& root, const std::string& name)>;

    struct Wanted {
        int output = 0;  // or InsetRead::depthOutput
        bool isPrevious = false;
        bool isMultisample = false;
    };

    InsetLibrary(const std::filesystem::path& mainFile, const Scene& mainHead, ReadScene readScene,
                 const Warn& warn, Ledger& ledger);

    // These return the stand-in for one of a scene file's textures, and for the keyboard's.
    std::shared_ptr<const Texture> textureOf(const std::filesystem::path& path, Wanted wanted);
    std::shared_ptr<const Texture> keyboard();

    // These serve insets that have no scene file, such as a Shadertoy's buffers. reserve() returns
    // an inset's id, by which it can be read. define() later gives it one scene, or six for a cube.
    int reserve(const Scene& head, const std::string& name, bool isCube = false);
    std::shared_ptr<const Texture> textureOf(int id, Wanted wanted);
    void define(int id, const std::function<std::vector<Scene>()>& readFaces);

    // Reads the scenes that have been named only for their previous frame, and hands everything to
    // the main scene.
    void finish(Scene& main);

private:
    enum class State { Named, BeingRead, Read };
    struct Entry {
        Scene head;
        std::string name;
        bool isCube = false;
        std::optional<Table> table{};
        double addedSeconds = 0;
        State state = State::Named;
        std::vector<int> readsNow{};  // the insets whose present frame it reads
    };

    int idOfFile(const std::filesystem::path& path, bool isPrevious);
    void readFile(int id);
    void markAsFeedingBack(int id);

    ReadScene readScene_;
    const Warn& warn_;
    Ledger& ledger_;
    std::deque<Entry> entries_;  // by id; the main scene has id 0
    std::vector<int> chain_{0};  // the scenes being read, each a texture in the one before it
    std::vector<Inset> insets_;
    std::vector<InsetRead> reads_;
    std::shared_ptr<const Texture> keyboard_;
};

}  // namespace raster
