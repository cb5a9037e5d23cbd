// What one load has taken so far: the files that it has read, and its share of each limit.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "raster/io/input_limits.h"

namespace raster {

// Throws Error if it cannot be read or is too long.
std::string readWithin(const Limit& limit, const std::filesystem::path& path);

class Ledger {
public:
    explicit Ledger(std::set<std::filesystem::path>& files) : files_(files) {}

    // A file is noted even if it is missing or faulty, since mending it changes the scene.
    void note(const std::filesystem::path& path) { files_.insert(path); }
    std::string read(const std::filesystem::path& path, const Limit& limit = fileSizeLimit);

    // Throws Error if the sum so far is over the limit.
    void add(const Limit& limit, double count, std::string_view place);

private:
    std::set<std::filesystem::path>& files_;
    std::map<const Limit*, double> sums_;
};

}  // namespace raster
