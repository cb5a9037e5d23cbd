// Plants a fault in each of the pipeline's rarer stages, once on each side of the diff. A fault is
// imitated by drawing the scene with another setting than the one that the judge is told of.
#include <fmt/format.h>

#include "glcheck/diff/verdict.h"
#include "tests/support/scenes.h"
#include "tests/support/temp_folder.h"

namespace raster::test {
namespace {

const std::string stateFolder = LITNESS_SOURCE_DIR "/tests/opengl/state/";

struct StageFault {
    std::string name, scene;
    Strings right, wrong;                    // The wrong settings are applied after the right ones.
    std::string wrongInset{}, rightInset{};  // more keys for the [image] of the scene's inset
};

// A torus passes through a square, which is drawn first.
std::string crossingObjects(const std::string& image = "") {
    return fmt::format(R"(
        image = {{ size = [96, 72]{1} }}
        camera = {{ eye = [1, 1, 3.5], near = 1, far = 8 }}
        [[object]]
        mesh = "plane"
        color = [0.2, 0.6, 0.9]
        vertex_shader = "{0}surface.vert"
        fragment_shader = "{0}surface.frag"
        [[object]]
        mesh = "torus"
        detail = [6, 12]
        rotate = [60, 20, 0]
        color = [0.9, 0.7, 0.4, 0.3]
        cull = "none"
        clip_distances = []
        vertex_shader = "{0}surface.vert"
        fragment_shader = "{0}surface.frag"
        uniforms = {{ gain = {2}, plane = [1, 0, 0, 0.3], stride = [0.3, 0.2, 0] }})",
                       stateFolder, image, image.find("format") == std::string::npos ? 1 : 3);
}

std::string rareTextures() {
    return fmt::format(R"(
        image.size = [96, 72]
        [[object]]
        mesh = "sphere"
        fragment_shader = "{0}kinds.frag"
        [object.uniforms]
        volume = {{ image = "{1}", layers = 4 }}
        layers = {{ image = "{1}", layers = 4 }}
        rectangle.image = "{1}"
        bytes.image = "{1}"
        cube = {{ values = [0, 1, 0.2, 0.8, 0.4, 0.6], size = [1, 1] }}
        ramp.values = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
        table.values = [0.9, 0.3, 0.6])",
                       stateFolder, LITNESS_SOURCE_DIR "/examples/gallery/textures/bricks.png");
}

std::string showingInset() {
    return fmt::format(R"(
        image.size = [96, 72]
        [[object]]
        fullscreen = true
        fragment_shader = "{}show_floats.frag"
        uniforms.source.image = "inset.toml")",
                       stateFolder);
}

std::vector<StageFault> stageFaults() {
    std::vector<StageFault> faults;
    const auto inTorus = [&](const std::string& name, Strings right, const std::string& wrong,
                             const std::string& image = "") {
        for (std::string& setting : right) {
            setting.insert(0, "object.1.");
        }
        faults.push_back({name, crossingObjects(image), right, {"object.1." + wrong}});
    };
    inTorus("viewport", {"viewport=10,5,70,60"}, "viewport=11,5,70,60");
    inTorus("scissor", {"scissor=0,0,50,72"}, "scissor=0,0,51,72");
    inTorus("depth_range", {"depth_range=0,1"}, "depth_range=0,0.98");
    inTorus("depth_clamp", {"translate=0.7,0.7,2.2", "depth_clamp=true"}, "depth_clamp=false");
    inTorus("stencil_test", {"stencil.test='=='", "stencil.pass=increment"}, "stencil.test='>='");
    faults.back().wrong.emplace_back("object.1.stencil.reference=9");
    inTorus("stencil_of_back_faces",
            {"depth_test=always", "stencil.test='=='", "stencil.back.pass=invert"},
            "stencil.back.pass=keep");
    inTorus("blend_factor", {"blend.source=dst-color", "blend.destination=src-alpha"},
            "blend.destination=one-minus-src-alpha");
    inTorus("blend_equation", {"blend.equation=min"}, "blend.equation=max");
    inTorus("color_mask", {"color_mask=rg"}, "color_mask=rgb");
    inTorus("alpha_to_coverage", {"alpha_to_coverage=true"}, "alpha_to_coverage=false",
            ", samples = 4");
    inTorus("polygon_mode", {"polygon_mode=line"}, "polygon_mode=point");
    inTorus("clip_distance", {"clip_distances=0"}, "uniforms.plane=1,0,0,0.35");
    inTorus("provoking_vertex", {"provoking_vertex=first"}, "provoking_vertex=last");
    inTorus("instance_id", {"instances=3"}, "instances=2");
    inTorus("instance_attribute", {"instances=[{attributes.shift=[0,0.1,0]}]"},
            "instances=[{attributes.shift=[0,0.12,0]}]");
    inTorus("point_size", {"polygon_mode=point"}, "point_size=5");
    inTorus("geometry_shader", {"geometry_shader=" + stateFolder + "shrink.geom"},
            "uniforms.share=0.8");

    const auto inTexture = [&](const std::string& name, int kind, const std::string& wrong) {
        faults.push_back({name,
                          rareTextures(),
                          {fmt::format("object.uniforms.kind={}", kind)},
                          {"object.uniforms." + wrong}});
    };
    inTexture("level_of_detail_bias", 0, "volume.lod_bias=1.5");
    inTexture("level_of_detail_clamp", 1, "layers.lod_range=3,9");
    inTexture("rectangle_filter", 2, "rectangle.filter=nearest");
    inTexture("swizzle", 3, "bytes.swizzle=grba");
    inTexture("wrap_in_1d", 4, "ramp.wrap=mirror");
    inTexture("buffer_texel", 5, "table.values=0.9,0.32,0.6");
    inTexture("seamless_cube_map", 6, "cube.seamless=true");

    const std::string floats = ", format = 'rgba16f'";
    faults.push_back({"float_target", showingInset(), {}, {}, ", format = 'rgba8'", floats});
    faults.push_back({"small_float_target", showingInset(), {}, {}, ", format = 'rg16f'", floats});
    faults.push_back({"resolve", showingInset(), {}, {}, floats, floats + ", samples = 4"});
    faults.push_back({"mip_levels",
                      showingInset(),
                      {"object.uniforms.zoom=3"},
                      {},
                      floats,
                      floats + ", mipmaps = true"});
    return faults;
}

class FaultInAStage : public testing::TestWithParam<StageFault> {
protected:
    static Frame frameOf(bool isWrong) {
        const StageFault& fault = GetParam();
        Strings settings = fault.right;
        if (isWrong) {
            settings.insert(settings.end(), fault.wrong.begin(), fault.wrong.end());
        }
        const TempFolder folder;
        folder.write("inset.toml", crossingObjects(isWrong ? fault.wrongInset : fault.rightInset));
        return load(folder.write("scene.toml", fault.scene), settings).frame();
    }
};

INSTANTIATE_TEST_SUITE_P(, FaultInAStage, testing::ValuesIn(stageFaults()),
                         [](const auto& test) { return test.param.name; });

TEST_P(FaultInAStage, IsCaughtOnWhicheverSideHasIt) {
    const Frame sound = frameOf(false), faulty = frameOf(true);
    FastRenderer renderer;
    EXPECT_EQ(glcheck::compare(sound, renderer.render(faulty)).wrongSide,
              glcheck::WrongSide::Other);
    EXPECT_EQ(glcheck::verdictOn(sound, renderer, glcheck::renderingOf(faulty, renderer),
                                 {renderer.render(sound)})
                  .wrongSide,
              glcheck::WrongSide::Cpu);
}

}  // namespace
}  // namespace raster::test
