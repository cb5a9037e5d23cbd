#include "tests/fuzz/fuzzer.h"

#include <fmt/core.h>

#include <cstdlib>
#include <deque>

#include "raster/error.h"
#include "raster/fast/renderer.h"
#include "raster/reference/renderer.h"

namespace raster::test {

void checkRenderersAgree(const Frame& frame) {
    static std::deque<FastRenderer> renderers;
    if (renderers.empty()) {
        for (const InstructionSet set : supportedInstructionSets()) {
            renderers.emplace_back(FastOptions{.threads = 1, .instructionSet = set});
        }
    }
    const Image expected = ReferenceRenderer().render(frame);
    for (FastRenderer& renderer : renderers) {
        if (renderer.render(frame) != expected) {
            fmt::print(stderr, "{} differs from the reference\n",
                       nameOf(renderer.instructionSet()));
            std::abort();
        }
    }
}

}  // namespace raster::test

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    try {
        raster::test::fuzz({bytes, size});
    } catch (const raster::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
    }
    return 0;
}
