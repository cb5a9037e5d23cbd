// Every light and material against its formula, worked out here in doubles. The plane is seen
// head-on by an orthographic camera, so that a pixel's place on it is known.
#include "raster/io/image/png.h"
#include "raster/shaders/glsl_files.h"
#include "tests/support/renderers.h"
#include "tests/support/scenes.h"
#include "tests/support/temp_folder.h"

namespace raster::test {
namespace {

class OnThePlane : public testing::Test {
protected:
    using Formula = std::function<glm::dvec3(glm::dvec3 position)>;

    static constexpr int side = 20;
    static constexpr glm::dvec3 normal{0, 0, 1}, toEye{0, 0, 1};

    static Image imageOf(Strings settings) {
        settings.insert(settings.begin(), {"camera.eye=0,0,5", "camera.ortho_height=2"});
        return load("plane", settings).image({side, side});
    }

    static testing::AssertionResult follows(const Strings& settings, const Formula& formula) {
        const Image image = imageOf(settings);
        for (int i = 0; i < side * side; ++i) {
            const glm::ivec2 pixel(i % side, i / side);
            const glm::dvec2 place = (glm::dvec2(pixel) + 0.5) * (2.0 / side) - 1.0;
            const Rgba8 drawn = image.at(pixel.x, side - 1 - pixel.y);
            const glm::dvec3 wanted = 255.0 * glm::clamp(formula({place, 0}), 0.0, 1.0);
            if (testing::AssertionResult result = isNear({drawn.r, drawn.g, drawn.b}, wanted, 0.9);
                !result) {
                return result << " at " << place.x << ", " << place.y;
            }
        }
        return testing::AssertionSuccess();
    }

    static Formula everywhere(glm::dvec3 color) {
        return [=](glm::dvec3 /*position*/) { return color; };
    }

    std::string imageFile(const std::string& name, const Image& image) {
        writePng(folder.pathOf(name), image);
        return folder.pathOf(name);
    }

    TempFolder folder;
};

const glm::dvec3 lampPlace(0.3, -0.2, 0.7);
const Strings lampKeys{"light.type=point", "light.position=0.3,-0.2,0.7"};

Strings operator+(Strings first, const Strings& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

glm::dvec3 toLampFrom(glm::dvec3 position) {
    return glm::normalize(lampPlace - position);
}

TEST_F(OnThePlane, PointLightIsAttenuated) {
    EXPECT_TRUE(follows(lampKeys + Strings{"light.attenuation=0.5,0.25,1", "light.color=1,0.5,2"},
                        [](glm::dvec3 p) {
                            const double d = glm::distance(p, lampPlace);
                            return glm::dvec3(1, 0.5, 2) * toLampFrom(p).z /
                                   (0.5 + 0.25 * d + d * d);
                        }));
    EXPECT_TRUE(follows(lampKeys + Strings{"light.range=1.2"}, [](glm::dvec3 p) {
        return glm::dvec3(toLampFrom(p).z *
                          std::max(1 - std::pow(glm::distance(p, lampPlace) / 1.2, 4), 0.0));
    }));
}

TEST_F(OnThePlane, SpotIsSmoothBetweenItsCones) {
    EXPECT_TRUE(follows(
        lampKeys + Strings{"light.type=spot", "light.direction=-1,0,-3", "light.cone=20,50"},
        [](glm::dvec3 p) {
            const double cosine = glm::dot(-toLampFrom(p), glm::normalize(glm::dvec3(-1, 0, -3)));
            return glm::dvec3(toLampFrom(p).z * glm::smoothstep(std::cos(glm::radians(50.0)),
                                                                std::cos(glm::radians(20.0)),
                                                                cosine));
        }));
}

TEST_F(OnThePlane, PointLightIsPlacedInItsOwnSpace) {
    const Formula lit = [](glm::dvec3 p) { return glm::dvec3(toLampFrom(p).z); };
    EXPECT_TRUE(
        follows({"light.type=point", "light.space=view", "light.position=0.3,-0.2,-4.3"}, lit));
    EXPECT_TRUE(follows({"light.type=point", "light.space=model", "light.position=-0.15,0.1,0.35",
                         "object.scale=2", "object.rotate=0,0,180"},
                        lit));
}

TEST_F(OnThePlane, ThirtyTwoLightsAddUpAndOneMoreIsRefused) {
    std::string lights = "light=[{type='ambient', color=[0.1, 0, 0]}";
    for (int i = 1; i < 32; ++i) {
        lights += ",{type='point', color=[0.02, 0.03, 0], position=[" + std::to_string(i - 16) +
                  "e-1, 0, 1]}";
    }
    EXPECT_TRUE(follows({lights + "]"}, [](glm::dvec3 p) {
        glm::dvec3 sum(0.1, 0, 0);
        for (int i = 1; i < 32; ++i) {
            sum += glm::dvec3(0.02, 0.03, 0) / glm::distance(p, {(i - 16) / 10.0, 0, 1});
        }
        return sum;
    }));
    EXPECT_TRUE(failsWith([&] { imageOf({lights + ",{}]"}); }, {"32 lights"}));
}

TEST_F(OnThePlane, UnlitIgnoresTheLights) {
    EXPECT_TRUE(
        follows({"object.shader=unlit", "object.color=0.2,0.4,0.6", "light.to_light=0,0,-1"},
                everywhere({0.2, 0.4, 0.6})));
}

TEST_F(OnThePlane, PhongAndBlinnPhongAddAHighlightOnTheLitSideAlone) {
    const Strings shiny = lampKeys + Strings{"object.color=0.4,0.2,0",
                                             "object.specular=0.1,0.3,0.6", "object.shininess=12"};
    const auto withHighlight = [](glm::dvec3 p, double cosine) {
        return glm::dvec3(0.4, 0.2, 0) * toLampFrom(p).z +
               glm::dvec3(0.1, 0.3, 0.6) * std::pow(cosine, 12);
    };
    EXPECT_TRUE(follows(shiny + Strings{"object.shader=phong"}, [&](glm::dvec3 p) {
        return withHighlight(p, glm::dot(glm::reflect(-toLampFrom(p), normal), toEye));
    }));
    EXPECT_TRUE(follows(shiny + Strings{"object.shader=blinn-phong"}, [&](glm::dvec3 p) {
        return withHighlight(p, glm::normalize(toLampFrom(p) + toEye).z);
    }));
    EXPECT_TRUE(
        follows({"object.shader=blinn-phong", "object.shininess=1", "light.to_light=1,0,-0.1"},
                everywhere({0, 0, 0})));
}

TEST_F(OnThePlane, GouraudSeesTheLightAtTheCornersAlone) {
    EXPECT_TRUE(follows({"object.shader=gouraud", "light.type=point", "light.position=0,0,1"},
                        everywhere(glm::dvec3(1 / std::sqrt(3.0)))));
}

// glTF 2.0, appendix B, as it stands there.
TEST_F(OnThePlane, PbrIsGltfsFormulaTimesPi) {
    const glm::dvec3 base(0.5, 0.3, 0.1);
    for (const double metallic : {0.0, 0.5, 1.0}) {
        const Strings keys{"object.shader=pbr", "object.color=0.5,0.3,0.1", "object.roughness=0.6",
                           "object.metallic=" + std::to_string(metallic),
                           "environment.intensity=0"};
        EXPECT_TRUE(follows(lampKeys + keys, [&](glm::dvec3 p) {
            const glm::dvec3 l = toLampFrom(p), h = glm::normalize(l + toEye);
            const double pi = std::numbers::pi, a2 = std::pow(0.6, 4);
            const double d = a2 / (pi * std::pow(h.z * h.z * (a2 - 1) + 1, 2));
            const double v = 0.5 / (std::sqrt(a2 + (1 - a2) * l.z * l.z) + l.z);  // N·V is 1.
            const double slant = std::pow(1 - h.z, 5);
            const glm::dvec3 dielectric =
                                 glm::mix(base / pi, glm::dvec3(d * v), 0.04 + 0.96 * slant),
                             metal = d * v * (base + (1.0 - base) * slant);
            return pi * l.z * glm::mix(dielectric, metal, metallic);
        })) << metallic;
    }
}

TEST_F(OnThePlane, AnEvenEnvironmentLightsAndIsMirroredAsItself) {
    const Strings keys{"environment=" + imageFile("sky.png", {{1, 1}, {{51, 102, 204, 255}}}),
                       "light.color=0,0,0"};
    EXPECT_TRUE(follows(keys, everywhere({0.2, 0.4, 0.8})));
    for (const Strings& more :
         {Strings{"object.shader=pbr", "object.metallic=1"}, {"object.translate=9,0,0"}}) {
        const Rgba8 seen = centreOf(imageOf(keys + more));
        EXPECT_TRUE(
            isNear({seen.r, seen.g, seen.b}, {51, 102, 204}, 2));  // It is stored as square roots.
    }
}

TEST_F(OnThePlane, AMirrorShowsWhatIsBehindTheCameraAndTheBackgroundWhatIsAhead) {
    const std::string grey = imageFile("grey.png", {{1, 1}, {{128, 128, 128, 255}}});
    const std::string cube = "environment=['" + grey + "','" + grey + "','" + grey + "','" + grey +
                             "','" + imageFile("red.png", {{1, 1}, {red}}) + "','" +
                             imageFile("green.png", {{1, 1}, {green}}) + "']";
    const std::string panorama =
        "environment=" + imageFile("all.png", {{4, 1}, {red, green, green, red}});
    for (const std::string& environment : {cube, panorama}) {
        const Image image =
            imageOf({environment, "light.color=0,0,0", "object.shader=pbr", "object.metallic=1",
                     "object.roughness=0", "object.scale=0.3"});
        EXPECT_EQ(centreOf(image), red);
        EXPECT_EQ(image.at(4, 10), green);
    }
}

TEST_F(OnThePlane, AnHdrEnvironmentKeepsLightAboveOne) {
    const std::string four = folder.write(
        "sun.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x83");
    EXPECT_TRUE(follows({"environment=" + four, "light.color=0,0,0", "object.color=0.1,0.2,0"},
                        everywhere({0.4, 0.8, 0})));
}

TEST_F(OnThePlane, MetalIsNotBlackWithNoEnvironmentGiven) {
    EXPECT_GT(centreOf(imageOf({"object.shader=pbr", "object.metallic=1", "light.color=0,0,0"})).g,
              30);
}

TEST_F(OnThePlane, MapsMultiplyTheirValues) {
    const std::string map = imageFile("map.png", {{1, 1}, {{51, 153, 204, 255}}});
    const Strings headOn{"light.to_light=0,0,1"};
    EXPECT_TRUE(follows(headOn + Strings{"object.texture=" + map, "object.color=1,0.5,1"},
                        everywhere({0.2, 0.3, 0.8})));
    EXPECT_TRUE(
        follows({"object.emissive_map=" + map, "light.color=0,0,0"}, everywhere({0.2, 0.6, 0.8})));
    EXPECT_TRUE(follows({"object.occlusion_map=" + map, "light.type=ambient"},
                        everywhere({0.2, 0.2, 0.2})));
    EXPECT_TRUE(follows(
        headOn + Strings{"object.specular_map=" + map, "object.shader=phong", "object.color=0,0,0"},
        everywhere({0.1, 0.3, 0.4})));
    EXPECT_TRUE(sameImage(
        imageOf(lampKeys + Strings{"object.shader=pbr", "object.metallic_roughness_map=" + map}),
        imageOf(lampKeys +
                Strings{"object.shader=pbr", "object.roughness=0.6", "object.metallic=0.8"})));
    // In an sRGB scene a colour is decoded, and so comes out as it went in.
    EXPECT_TRUE(follows(headOn + Strings{"object.texture=" + map, "image.srgb=true"},
                        everywhere({0.2, 0.6, 0.8})));
}

TEST_F(OnThePlane, NormalMapTiltsAlongTheTextureAlsoInAMirror) {
    const std::string map =
        "object.normal_map=" + imageFile("tilt.png", {{1, 1}, {{204, 166, 230, 255}}});
    const glm::dvec3 tilted = glm::normalize(glm::dvec3(204, 166, 230) / 127.5 - 1.0);
    const auto litBy = [](glm::dvec3 n) {
        return [=](glm::dvec3 p) { return glm::dvec3(glm::dot(n, toLampFrom(p))); };
    };
    EXPECT_TRUE(follows(lampKeys + Strings{map}, litBy(tilted)));
    EXPECT_TRUE(follows(lampKeys + Strings{map, "object.scale=-1,1,1"},
                        litBy(tilted * glm::dvec3(-1, 1, 1))));
    EXPECT_TRUE(follows(lampKeys + Strings{map, "object.rotate=0,0,90"},
                        litBy({-tilted.y, tilted.x, tilted.z})));
}

TEST_F(OnThePlane, TwoSidedTurnsTheNormalOfABackFace) {
    const Strings turned{"object.rotate=0,180,0", "light.to_light=0,0,1"};
    for (const std::string shader : {"object.shader=lambert", "object.shader=gouraud"}) {
        EXPECT_TRUE(follows(turned + Strings{shader}, everywhere({0, 0, 0})));
        EXPECT_TRUE(
            follows(turned + Strings{shader, "object.two_sided=true"}, everywhere({1, 1, 1})));
    }
}

TEST_F(OnThePlane, AlphaCutsOutOrBlends) {
    const Strings keys{"object.shader=unlit", "image.background=0,0,1",
                       "object.texture.filter=nearest",
                       "object.texture.image=" +
                           imageFile("a.png", {{2, 1}, {{255, 0, 0, 51}, {255, 0, 0, 204}}})};
    EXPECT_TRUE(follows(keys, everywhere({1, 0, 0})));
    EXPECT_TRUE(follows(keys + Strings{"object.alpha_cutoff=0.5"},
                        [](glm::dvec3 p) { return glm::dvec3(p.x > 0, 0, p.x < 0); }));
    EXPECT_TRUE(follows(
        keys + Strings{"object.blend=alpha", "object.color=1,1,1,0.5"},
        [](glm::dvec3 p) { return p.x < 0 ? glm::dvec3(0.1, 0, 0.9) : glm::dvec3(0.4, 0, 0.6); }));
}

TEST_F(OnThePlane, AnotherSceneIsATextureButNotOfItself) {
    const std::string inner =
        folder.write("inner.toml",
                     "image = {size=[8,8], background=[0.2,0.4,0.6]}\nobject = {mesh='cube', "
                     "translate=[0,0,9]}\ncamera.eye=[0,0,1]");
    EXPECT_TRUE(
        follows({"object.shader=unlit", "object.texture=" + inner}, everywhere({0.2, 0.4, 0.6})));
    EXPECT_TRUE(failsWith(
        [&] { load(folder.write("loop.toml", "object = {mesh='cube', texture='loop.toml'}")); },
        {"loop.toml:1", "itself"}));
}

TEST_F(OnThePlane, MissingTextureAndIdleKeysAreWarnedOf) {
    const Loaded loaded = load("plane", {"object.texture=no/such.png", "object.shininess=5",
                                         "light.position=1,1,1", "object.color=1,1,1,0.5"});
    EXPECT_TRUE(mentions(loaded.warnings, {"no/such.png", "\"shininess\" has no effect",
                                           "\"position\" has no effect", "blend = \"alpha\""}));
    EXPECT_GT(centreOf(loaded.image()).r, 0);
}

TEST_F(OnThePlane, APrintedMaterialDrawsAsTheBuiltInOneAndTakesEdits) {
    const Strings keys =
        lampKeys + Strings{"object.texture=" + imageFile("a.png", {{2, 1}, {red, white}})};
    for (const std::string_view name : shadingNames) {
        const std::string file =
            folder.write("mine.glsl", builtInGlsl(std::string(name) + ".glsl"));
        EXPECT_TRUE(sameImage(imageOf(keys + Strings{"object.fragment_shader=" + file}),
                              imageOf(keys + Strings{"object.shader=" + std::string(name)})))
            << name;
        EXPECT_EQ(load(file).warnings, "") << name;
    }
    std::string text = builtInGlsl("unlit.glsl");
    text.replace(text.rfind("void main()"), std::string::npos,
                 "uniform vec3 mine;\nvoid main() { emit(mine, 1.0); }\n#endif\n");
    const std::string edited = "object.shader=" + folder.write("edited.frag", text);
    EXPECT_TRUE(follows({edited, "object.uniforms.mine=0.2,0.4,1"}, everywhere({0.2, 0.4, 1})));
    EXPECT_TRUE(mentions(load("plane", {edited}).warnings, {"nobody sets the uniform \"mine\","}));
}

TEST(Overlays, NormalsAreGreenStrokesAndEachEdgeIsOneLine) {
    const Loaded faces =
        load("cube", {"object.show_normals=face", "object.normal_length=0.5",
                      "object.wireframe=only", "object.scale=2,1,1", "object.rotate=20,30,0"});
    ASSERT_EQ(faces.geometry.overlays.size(), 2U);
    EXPECT_EQ(faces.geometry.overlays[0].mesh->lines.size(), 12U + 6);
    const Mesh& strokes = *faces.geometry.overlays[1].mesh;
    ASSERT_EQ(strokes.lines.size(), 12U);
    for (const glm::uvec2& line : strokes.lines) {
        EXPECT_NEAR(glm::distance(strokes.positions[line.x], strokes.positions[line.y]), 0.5, 1e-6);
    }
    const Image image = faces.image({99, 99});
    EXPECT_GT(countOf(image, green), 20);
    EXPECT_EQ(countOf(image, green) + countOf(image, white) + countOf(image, black), 99 * 99);
    EXPECT_EQ(
        load("cube", {"object.show_normals=vertex"}).geometry.overlays.at(0).mesh->lines.size(),
        24U);
}

TEST(SameBytes, OnTheGallery) {
    FastRenderers fast;
    for (const auto& entry :
         std::filesystem::directory_iterator(LITNESS_SOURCE_DIR "/examples/gallery")) {
        if (entry.path().extension() == ".toml") {
            EXPECT_TRUE(fast.matchTheReference(
                load(entry.path(), {"image.size=130,70", "light.shadow_size=128"}).frame()))
                << entry.path();
        }
    }
}

}  // namespace
}  // namespace raster::test
