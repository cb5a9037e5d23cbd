// Faults that the diff must catch, and the suspect that it must name for each. Each test also
// prints whether two plain thresholds would have caught it; docs/diff.md has that count.
#include <fmt/format.h>

#include "glcheck/diff/plain.h"
#include "glcheck/diff/suspects.h"
#include "raster/glsl/link.h"
#include "raster/glsl/run/bindings.h"
#include "tests/support/questions.h"

namespace raster::test {
namespace {

struct Fault {
    std::string name, scene;
    Strings settings;       // that plant it
    std::string suspect{};  // none must be named, if this is empty
    std::function<void(Image&)> onImage{};
    std::function<void(Frame&)> onFrame{};
};

template <class Change>
std::function<void(Image&)> eachPixel(const Change& change) {
    return [=](Image& image) { std::ranges::for_each(image.pixels, change); };
}

void flipRows(Image& image) {
    for (int row = 0; row < image.size.height / 2; ++row) {
        std::swap_ranges(&image.at(0, row), &image.at(0, row) + image.size.width,
                         &image.at(0, image.size.height - 1 - row));
    }
}

void swapRedAndBlue(Image& image) {
    eachPixel([](Rgba8& pixel) { std::swap(pixel.r, pixel.b); })(image);
}

std::function<void(Frame&)> changingMesh(std::size_t draw,
                                         const std::function<void(Mesh&)>& change) {
    return [=](Frame& frame) {
        Mesh mesh = *frame.draws.at(draw).mesh;
        change(mesh);
        frame.draws[draw].mesh = std::make_shared<const Mesh>(mesh);
    };
}

std::vector<Fault> plantedFaults() {
    const std::string depth = "lessons/depth.toml", floor = "lessons/floor.toml",
                      spaces = "lessons/spaces.toml", shiny = "lessons/highlights.toml",
                      shadow = "lessons/shadow.toml", seams = "lessons/coverage.toml";
    std::vector<Fault> faults{
        {"one_wrong_pixel", depth, {}, "", [](Image& image) { image.at(200, 170).g += 4; }},
        {"one_wrong_pixel_in_a_texture",
         floor,
         {},
         "",
         [](Image& image) { image.at(240, 200).r += 30; }},
        {"one_missing_triangle",
         shiny,
         {},
         "",
         {},
         changingMesh(0, [](Mesh& mesh) { mesh.triangles.erase(mesh.triangles.begin() + 2178); })},
        {"one_missing_line", "lessons/triangle.toml", {"object.show_normals=none"}, "missing_draw"},
        {"one_moved_vertex",
         depth,
         {},
         "",
         {},
         changingMesh(1, [](Mesh& mesh) { mesh.positions[0].z += 0.01f; })},
        {"shift_by_a_pixel",
         depth,
         {},
         "",
         [](Image& image) { std::ranges::rotate(image.pixels, image.pixels.end() - 1); }},
        {"shift_by_half_a_pixel", spaces, {"camera.target=0.06,0.01,0"}, "half_pixel_offset"},
        {"two_percent_darker", shiny, {"object.color=0.784,0.784,0.784"}},
        {"two_percent_darker_texture", floor, {"object.color=0.98,0.98,0.98"}},
        {"one_level_brighter", depth, {}, "", eachPixel([](Rgba8& pixel) {
             pixel.b += pixel.b < 255 ? 1 : 0;
         })},
        {"truncation",
         spaces,
         {},
         "truncation",
         eachPixel([count = std::make_shared<int>()](Rgba8& pixel) {
             pixel.r -= pixel.r > 30 ? ++*count % 2 : 0;
         })},
        {"light_moved_3_degrees", spaces, {"light.to_light=1,1,1.1155"}},
        // This shrinks the picture by one pixel, and the suspect's fix names both causes of that.
        {"field_of_view", depth, {"camera.fov_y=45.1"}, "viewport_off_by_one"},
        {"wrong_mip_level",
         floor,
         {},
         "wrong_mip_level",
         {},
         [](Frame& frame) {
             // A shader that takes the texture for twice its size reads one level further down.
             glsl::Bindings bindings = glsl::bindingsOf(frame.draws[0].shader);
             const int word = frame.draws[0].shader.program->linked->uniforms.samplers[0].sizeWord;
             bindings.words[word] = bindings.words[word + 1] = std::bit_cast<std::uint32_t>(512.0f);
             frame.draws[0].shader.uniforms = glsl::shared(bindings);
         }},
        {"nearest_filter", floor, {"object.texture.filter=nearest"}, "wrong_filter"},
        {"texture_slightly_stretched", floor, {"object.texture.repeat=1.004"}},
        {"swapped_channels", depth, {}, "swapped_channels", swapRedAndBlue},
        {"upside_down", depth, {}, "upside_down", flipRows},
        {"upside_down_and_swapped",
         depth,
         {},
         "upside_down",
         [](Image& image) {
             flipRows(image);
             swapRedAndBlue(image);
         }},
        {"gamma", depth, {"image.srgb=true"}, "gamma"},
        {"flat_normals", shiny, {"object.normals=flat"}, "flat_normals"},
        {"smooth_normals", depth, {"object.normals=smooth"}, "smooth_normals"},
        {"model_space_light", depth, {"light.space=model"}, "model_space_light"},
        {"reversed_winding", spaces, {"object.cull=front"}, "reversed_winding"},
        {"lit_per_vertex", shiny, {"object.shader=gouraud", "object.specular=0.5"}},
        {"shininess", shiny, {"object.shininess=34"}},
        {"spot_cone", shiny, {"light.1.cone=8,13.5"}},
        {"no_shadow", shadow, {"light.0.shadows=false"}},
        {"coarser_shadow", shadow, {"light.0.shadow_size=128"}},
        {"additive_blending", seams, {"object.blend=add"}},
        {"four_samples", depth, {"image.samples=4"}},
        {"far_plane", depth, {"camera.far=11.9"}},
        {"depth_not_written", depth, {"object.1.depth_write=false"}, "no_depth_test"},
        {"wrong_alpha", spaces, {"object.color=1,1,1,0.98"}, "alpha"}};
    for (const MistakeKind& kind : mistakeKinds) {
        const std::map<std::string_view, std::string> scenes{{"no_renormalization", "normals.toml"},
                                                             {"affine_interpolation", floor},
                                                             {"no_mipmaps", floor},
                                                             {"normals_by_model_matrix", spaces},
                                                             {"normals_with_w1", spaces},
                                                             {"no_max", shiny},
                                                             {"no_fill_rule", seams},
                                                             {"no_edge_pixels", seams}};
        const std::string key(kind.key);
        faults.push_back({key,
                          scenes.contains(key) ? scenes.at(key) : depth,
                          {"mistakes." + key + "=true"},
                          key});
    }
    return faults;
}

class PlantedFault : public testing::TestWithParam<Fault> {};

INSTANTIATE_TEST_SUITE_P(, PlantedFault, testing::ValuesIn(plantedFaults()),
                         [](const auto& test) { return test.param.name; });

TEST_P(PlantedFault, IsCaughtAndItsSuspectNamed) {
    const Fault& fault = GetParam();
    Questioned right{load(examplePath(fault.scene))};
    Frame frame = load(examplePath(fault.scene), fault.settings).frame();
    if (fault.onFrame) {
        fault.onFrame(frame);
    }
    Image theirs = right.renderer.render(frame);
    if (fault.onImage) {
        fault.onImage(theirs);
    }
    const glcheck::Diff diff = glcheck::compare(right.inspector.frame(), theirs);
    ASSERT_FALSE(diff.matches()) << testing::PrintToString(diff.counts);
    const std::vector<glcheck::Suspect> suspects =
        glcheck::suspectsFor(right.inspector, diff, theirs);
    EXPECT_EQ(suspects.empty() ? "" : suspects[0].name, fault.suspect);

    const auto shareOver = [&](int levels) {
        return static_cast<double>(
                   glcheck::comparePlainly(diff.first, theirs, {.color = levels}).pixelsFailing) /
               static_cast<double>(theirs.pixels.size());
    };
    fmt::print("{}: tight threshold {}, loose threshold {}\n", fault.name,
               shareOver(1) > 0.0005 ? "catches" : "misses",
               shareOver(8) > 0.01 ? "catches" : "misses");
}

}  // namespace
}  // namespace raster::test
