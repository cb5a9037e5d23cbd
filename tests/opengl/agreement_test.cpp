// The CPU against OpenGL: every pixel that differs has a cause.
#include <algorithm>
#include <filesystem>

#include "apps/litness/bench/workloads.h"
#include "glcheck/diff/diff.h"
#include "glcheck/gl/renderer.h"
#include "tests/support/renderers.h"
#include "tests/support/scenes.h"

namespace raster::test {
namespace {

namespace fs = std::filesystem;

const fs::path sourceFolder = LITNESS_SOURCE_DIR;

Strings filesUnder(const fs::path& folder, const Strings& extensions) {
    Strings files;
    for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
        if (std::ranges::count(extensions, path.extension().string()) > 0) {
            files.push_back(path);
        }
    }
    std::ranges::sort(files);
    return files;
}

class CpuMatchesOpenGl : public testing::Test {
protected:
    void SetUp() override { gl_ = openGlOrSkip(); }

    testing::AssertionResult matches(const Frame& frame) {
        const glcheck::Diff diff = glcheck::compare(
            frame, cpu_, *gl_, dynamic_cast<glcheck::GlRenderer&>(*gl_).precision());
        if (!diff.matches()) {
            return testing::AssertionFailure()
                   << diff.countOf(glcheck::Cause::Unexplained)
                   << " pixels are unexplained, and the mean signed error is "
                   << diff.meanSignedError << "; " << saveForInspection(diff.first, diff.second);
        }
        if (cpu_.lastFrameStats().shadedFragments == 0) {
            return testing::AssertionFailure() << "nothing is in view, so agreement shows nothing";
        }
        return testing::AssertionSuccess();
    }

private:
    FastRenderer cpu_;
    std::unique_ptr<Renderer> gl_;
};

class CpuMatchesOpenGlOnWorkload : public CpuMatchesOpenGl,
                                   public testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(, CpuMatchesOpenGlOnWorkload, testing::ValuesIn(litness::workloadNames()),
                         [](const auto& test) {
                             std::string name = test.param;
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

TEST_P(CpuMatchesOpenGlOnWorkload, AtFullSize) {
    const std::optional<litness::Workload> workload = litness::loadWorkload(GetParam(), {});
    if (!workload) {
        GTEST_SKIP() << "the workload's model is not installed";
    }
    EXPECT_TRUE(matches(workload->frame(7)));
}

TEST_F(CpuMatchesOpenGl, OnEveryShapeWithEveryKindOfNormal) {
    for (const char* shape : {"sphere", "cube", "plane", "triangle", "cylinder", "torus"}) {
        for (const std::string normals : {"auto", "flat", "smooth"}) {
            const Strings settings{"image.size=640,480", "object.rotate=25,35,10",
                                   "object.normals=" + normals};
            EXPECT_TRUE(matches(load(shape, settings).frame())) << shape << ", " << normals;
        }
    }
}

TEST_F(CpuMatchesOpenGl, OnEveryExampleScene) {
    const Strings scenes = filesUnder(sourceFolder / "examples", {".toml"});
    EXPECT_FALSE(scenes.empty());
    for (const std::string& scene : scenes) {
        EXPECT_TRUE(matches(load(scene).frame())) << scene;
    }
}

TEST_F(CpuMatchesOpenGl, OnOtherPeoplesModels) {
    const fs::path folder = sourceFolder / ".." / "shared" / "models";
    if (!fs::exists(folder)) {
        GTEST_SKIP() << "there are no models in " << folder;
    }
    const Strings models = filesUnder(folder, {".obj", ".stl", ".ply", ".gltf", ".glb", ".3ds"});
    EXPECT_FALSE(models.empty());
    for (const std::string& model : models) {
        EXPECT_TRUE(matches(load(model).frame())) << model;
    }
}

}  // namespace
}  // namespace raster::test
