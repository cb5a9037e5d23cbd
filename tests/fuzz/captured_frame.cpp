// The bytes are a captured frame's zip or, if they start with a brace, its manifest. The parts that
// a manifest names come from a stored frame.
#include "raster/io/frame/captured_frame.h"
#include "raster/render_pass.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/support/temp_folder.h"

void raster::test::fuzz(std::string_view bytes) {
    static const TempFolder folder;
    static const ReadPart stored =
        partsOfZip(LITNESS_SOURCE_DIR "/tests/releases/0.2.0/frame.litness");
    const auto readPart = [&](const std::string& name) {
        return name == manifest::partName ? std::string(bytes) : stored(name);
    };
    const auto captured = bytes.starts_with('{')
                              ? capturedFrameOf(readPart)
                              : readCapturedFrame(folder.write("a.litness", std::string(bytes)));
    // A valid frame may take minutes to draw, so only small ones are drawn.
    const auto isSmall = [](const RenderPass& pass) {
        return pass.size.pixelCount() <= 4096 &&
               std::ranges::all_of(pass.draws,
                                   [](const DrawCall& draw) { return draw.instances.count < 10; });
    };
    if (std::ranges::all_of(renderPassesOf(captured->frame), isSmall) &&
        std::ranges::all_of(captured->manifest.textures, [](const manifest::TextureEntry& each) {
            return each.layout.size.pixelCount() * each.layout.layers <= 65536;
        })) {
        checkRenderersAgree(captured->frame);
    }
}
