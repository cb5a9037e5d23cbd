// Usage: random_scenes COUNT FOLDER FIRST_SEED
// Writes COUNT random scenes into FOLDER. A quarter as many more, which draw on the whole pipeline,
// go into each of its folders "basic", "plain" and "full", with those sets of features.
#include <fmt/format.h>

#include "raster/base/text.h"
#include "raster/io/common/files.h"
#include "tests/support/random_scene.h"

int main(int argc, char** argv) try {
    const unsigned count = argc == 4 ? raster::numberIn<unsigned>(argv[1]).value_or(0) : 0;
    const unsigned first = argc == 4 ? raster::numberIn<unsigned>(argv[3]).value_or(0) : 0;
    for (unsigned seed = first; seed - first < count; ++seed) {
        raster::writeFile(fmt::format("{}/{:04}.toml", argv[2], seed),
                          raster::test::randomScene(seed));
    }
    using enum raster::test::Features;
    for (const auto& [features, subfolder] :
         {std::pair(Basic, "basic"), {Plain, "plain"}, {Full, "full"}}) {
        for (unsigned seed = first; 4 * (seed - first) < count; ++seed) {
            const std::filesystem::path folder = std::filesystem::path(argv[2]) / subfolder;
            std::filesystem::create_directories(folder / "insets");
            for (const auto& [name, text] :
                 raster::test::randomPipelineScene(seed, fmt::format("p{:04}", seed), features)) {
                raster::writeFile(folder / name, text);
            }
        }
    }
    return count > 0 ? 0 : 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
