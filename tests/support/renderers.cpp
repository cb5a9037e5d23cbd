#include "tests/support/renderers.h"

#include <cstring>

#include "glcheck/gl/renderer.h"
#include "raster/reference/renderer.h"
#include "tests/support/expect.h"

namespace raster::test {
namespace {

std::string fastNameOf(InstructionSet set) {
    std::string name = "Fast_" + std::string(nameOf(set));
    std::erase(name, '-');  // which a test's name cannot hold
    return name;
}

}  // namespace

std::unique_ptr<Renderer> openGlOrSkip() {
    try {
        return std::make_unique<glcheck::GlRenderer>();
    } catch (const glcheck::Unavailable& error) {
        [&] { GTEST_SKIP() << error.what(); }();
        return nullptr;
    }
}

std::vector<std::string> rendererNames() {
    std::vector<std::string> names{"Reference", "OpenGl"};
    for (const InstructionSet set : supportedInstructionSets()) {
        names.push_back(fastNameOf(set));
    }
    return names;
}

std::unique_ptr<Renderer> rendererNamed(const std::string& name) {
    for (const InstructionSet set : supportedInstructionSets()) {
        if (name == fastNameOf(set)) {
            return std::make_unique<FastRenderer>(FastOptions{.instructionSet = set});
        }
    }
    return name == "OpenGl" ? openGlOrSkip() : std::make_unique<ReferenceRenderer>();
}

FastRenderers::FastRenderers() {
    for (const InstructionSet set : supportedInstructionSets()) {
        for (const int threads : {1, 2, 5}) {
            renderers_.push_back(std::make_unique<FastRenderer>(FastOptions{threads, set}));
        }
    }
}

testing::AssertionResult FastRenderers::matchTheReference(const Frame& frame) {
    const Image expected = ReferenceRenderer().render(frame);
    for (const std::unique_ptr<FastRenderer>& renderer : renderers_) {
        // Or a pixel that is never written would keep the last renderer's right answer.
        image_.resize(frame.size);
        std::memset(static_cast<void*>(image_.pixels.data()), 0x5a,
                    image_.pixels.size() * sizeof(Rgba8));
        renderer->renderInto(frame, image_);
        if (testing::AssertionResult result = sameImage(image_, expected); !result) {
            return result << " (" << nameOf(renderer->instructionSet()) << ", "
                          << renderer->threads() << " threads, "
                          << testing::PrintToString(frame.size) << ")";
        }
    }
    return testing::AssertionSuccess();
}

}  // namespace raster::test
