// Usage: mutants COUNT FIRST_SEED SCENE...
//
// Measures how many wrong images the diff catches. OpenGL draws seeded mutants of the scenes until
// COUNT of them have moved more than 0.5% of some draw's pixels by more than 8 steps. Each such
// image is then judged as `diff --against` would, without a profile and with the driver's. It exits
// with 1 if, either way, fewer than 90% differ, or fewer than 99% differ or raise a new doubt.
#include <fmt/format.h>

#include <algorithm>

#include "glcheck/diff/diff.h"
#include "glcheck/judge/draw_map.h"
#include "glcheck/probe/probe.h"
#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/io/load.h"
#include "raster/pass_runner.h"
#include "tests/opengl/mutation/mutator.h"

namespace raster::test {
namespace {

constexpr std::array profileNames{"without a profile", "with the driver's profile"};
using Profiles = std::array<glcheck::Profile, profileNames.size()>;

Frame smallFrameOf(const std::string& path) {
    return loadFrame(path, {"image.size=240,150"});
}

glcheck::DrawMap drawMapOf(const Frame& frame) {
    FastRenderer renderer;
    PassRunner passes;
    const std::span<const RenderPass> all = passes.start(frame);
    for (const RenderPass& pass : all.first(all.size() - 1)) {
        passes.draw(
            pass, [&](const RenderPass& each, const PassRows& rows) { renderer.draw(each, rows); });
    }
    return {passes.ready(all.back()), renderer};
}

struct Original {
    std::string path;
    Frame frame;
    glcheck::DrawMap draws = drawMapOf(frame);
    Image image{};  // by OpenGL
    std::array<std::size_t, profileNames.size()> doubtCounts{};

    bool isMovedIn(const Image& mutant) const {
        std::vector<std::size_t> moved(draws.drawCount());
        for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
            moved[draws.drawAt(pixel)] +=
                glcheck::levelsBetween(image.pixels[pixel], mutant.pixels[pixel]) > 8 ? 1 : 0;
        }
        for (std::uint32_t draw = 0; draw < moved.size(); ++draw) {
            if (200 * moved[draw] > draws.pixelsOf(draw)) {
                return true;
            }
        }
        return false;
    }
};

Original originalOf(const std::string& path, Renderer& gl, const Profiles& profiles) {
    Original original{path, smallFrameOf(path)};
    original.image = gl.render(original.frame);
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        const glcheck::Diff diff =
            glcheck::compareWithProfile(original.frame, original.image, profiles[i]);
        if (!diff.matches()) {
            throw Error(fmt::format("{} differs {} before any mutation", path, profileNames[i]));
        }
        original.doubtCounts[i] = diff.doubts.size();
    }
    return original;
}

// Returns nothing for a mutant that does not compile, or that changes too little.
std::optional<Image> visibleImageOf(const Mutant& mutant, const Original& original, Renderer& gl) {
    try {
        Image image = gl.render(mutant.frame);
        return original.isMovedIn(image) ? std::optional(std::move(image)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool catchesEnough(unsigned count, unsigned seed, std::span<char*> paths) {
    glcheck::GlRenderer gl;
    const Profiles profiles{glcheck::Profile(), glcheck::measureProfile(gl)};
    std::vector<Original> originals;
    for (const char* path : paths) {
        originals.push_back(originalOf(path, gl, profiles));
    }
    std::array<unsigned, profileNames.size()> differing{}, doubted{};
    for (unsigned done = 0; done < count; ++seed) {
        const Original& original = originals[seed % originals.size()];
        const Mutant mutant = mutantOf(original.frame, seed);
        const std::optional<Image> image = visibleImageOf(mutant, original, gl);
        for (std::size_t i = 0; image && i < profiles.size(); ++i) {
            const glcheck::Diff diff =
                glcheck::compareWithProfile(original.frame, *image, profiles[i]);
            const bool isDoubted = diff.doubts.size() > original.doubtCounts[i];
            differing[i] += diff.matches() ? 0 : 1;
            doubted[i] += diff.matches() && isDoubted ? 1 : 0;
            if (diff.matches()) {
                fmt::print("{} {}: seed {}, {}: {}\n", isDoubted ? "doubted" : "missed",
                           profileNames[i], seed, original.path, mutant.description);
            }
        }
        done += image ? 1 : 0;
    }
    bool isEnough = true;
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        fmt::print("{}: of {} mutants, {} differ, {} more raise a doubt, and {} are missed\n",
                   profileNames[i], count, differing[i], doubted[i],
                   count - differing[i] - doubted[i]);
        isEnough = isEnough && 100 * differing[i] >= 90 * count &&
                   100 * (differing[i] + doubted[i]) >= 99 * count;
    }
    return isEnough;
}

}  // namespace
}  // namespace raster::test

int main(int argc, char** argv) {
    try {
        const std::span arguments(argv, argc);
        const auto numberAt = [&](int index) {
            return raster::numberIn<unsigned>(arguments[index]);
        };
        if (argc < 4 || !numberAt(1) || !numberAt(2)) {
            throw raster::Error("usage: mutants COUNT FIRST_SEED SCENE...");
        }
        return raster::test::catchesEnough(*numberAt(1), *numberAt(2), arguments.subspan(3)) ? 0
                                                                                             : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
