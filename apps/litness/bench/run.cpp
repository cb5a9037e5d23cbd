#include "apps/litness/bench/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "raster/base/text.h"

namespace litness {

std::string Run::variantOf(int threads, raster::InstructionSet set, raster::Size size) const {
    std::vector<std::string> parts;
    if (sweepsSizes) {
        parts.push_back(fmt::format("{}x{}", size.width, size.height));
    }
    if (sweepsSets) {
        parts.emplace_back(raster::nameOf(set));
    }
    if (sweepsThreads) {
        parts.push_back(raster::counted(threads, "thread"));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string Run::labelOf(const RaceResult& result) const {
    const std::string variant = variantOf(result);
    return variant.empty() ? result.name : fmt::format("{} ({})", result.name, variant);
}

std::vector<Run::Mean> Run::means() const {
    std::vector<Mean> means;
    std::set<std::string> seen;
    for (const RaceResult& first : results) {
        const std::string variant = variantOf(first);
        if (!seen.insert(variant).second) {
            continue;
        }
        const auto members = [&](std::string_view set) {
            std::vector<const RaceResult*> found;
            for (const RaceResult& result : results) {
                if (variantOf(result) == variant && result.ratio() &&
                    (set == "all" || setOf(result.name) == set)) {
                    found.push_back(&result);
                }
            }
            return found;
        };
        for (const char* set : {"Lambert set", "shader set", "pipeline set", "all"}) {
            const std::vector<const RaceResult*> found = members(set);
            const bool isWhole = std::ranges::all_of(workloadNames(), [&](const std::string& name) {
                return setOf(name) != set ||
                       std::ranges::count(found, name, &RaceResult::name) == 1;
            });
            if (found.size() > 1 && isWhole) {
                means.push_back({set, &first, geometricMeanRatio(found).value_or(0)});
            }
        }
    }
    return means;
}

std::optional<double> geometricMeanRatio(const std::vector<const RaceResult*>& results) {
    double logSum = 0;
    int count = 0;
    for (const RaceResult* result : results) {
        if (const std::optional<double> ratio = result->ratio()) {
            logSum += std::log(*ratio);
            ++count;
        }
    }
    return count > 0 ? std::optional(std::exp(logSum / count)) : std::nullopt;
}

}  // namespace litness
