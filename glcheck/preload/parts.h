// Writes the parts of a captured frame into a folder, as they are recorded. A part of data is named
// by a hash of its bytes, so the same bytes are stored only once.
#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>

namespace glcheck::preload {

class Parts {
public:
    explicit Parts(std::filesystem::path folder) : folder_(std::move(folder)) {
        std::filesystem::remove_all(folder_);
        std::filesystem::create_directories(folder_ / "data");
        std::filesystem::create_directories(folder_ / "shaders");
    }

    // Both return the part's name, and throw std::runtime_error if it cannot be written.
    std::string add(std::string name, std::string_view bytes) const {
        std::ofstream file(folder_ / name, std::ios::binary);
        if (!(file << bytes).flush()) {
            throw std::runtime_error("cannot write into " + folder_.string() +
                                     "; set TMPDIR to a folder with more room");
        }
        return name;
    }
    std::string addData(std::string_view bytes) {
        const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
        std::array<char, 64> name{};
        std::snprintf(name.data(), name.size(), "data/%016lx%016lx.bin", hash.high64, hash.low64);
        return written_.insert(name.data()).second ? add(name.data(), bytes) : name.data();
    }

private:
    std::filesystem::path folder_;
    std::set<std::string> written_;
};

}  // namespace glcheck::preload
