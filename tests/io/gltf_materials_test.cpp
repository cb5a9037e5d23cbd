// The pbr material and its layers, against numbers worked out from the glTF specification.
#include "glcheck/matchers.h"
#include "raster/scene/tangents.h"
#include "raster/trace/views.h"
#include "tests/io/gltf_square.h"
#include "tests/support/questions.h"
#include "tests/support/renderers.h"

namespace raster::test {
namespace {

class GltfMaterial : public GltfSquare {
protected:
    GltfMaterial() { material() = {{"pbrMetallicRoughness", {{"metallicFactor", 0}}}}; }

    json& pbr() { return material()["pbrMetallicRoughness"]; }
    json& extension(const std::string& name) {
        return material()["extensions"]["KHR_materials_" + name];
    }

    // The camera looks straight at the square, and by default so does the one white light.
    Rgba8 centre(Strings settings = {}) {
        settings.insert(settings.begin(),
                        {"image.srgb=false", "environment.intensity=0", "light.to_light=0,0,1"});
        return centreOf(loaded(settings).image());
    }

    // Puts a large unlit square behind the first one, with the picture of four colours on it.
    void addBackdrop() {
        file["materials"][1] = json::parse(R"({"extensions": {"KHR_materials_unlit": {}},
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
        file["meshes"][1] = file["meshes"][0];
        file["meshes"][1]["primitives"][0]["material"] = 1;
        file["nodes"][1] = {{"mesh", 1}, {"translation", {-1.3, -1.3, -1}}, {"scale", {4, 4, 1}}};
    }
};

// Head-on and at roughness 1, the highlight is D × V × π = 1/4.
TEST_F(GltfMaterial, AHalfMetalMixesTheResultsOfADielectricAndAMetal) {
    EXPECT_EQ(centre().r, 247);  // 0.96 + 0.04 / 4
    pbr()["metallicFactor"] = 0.5;
    EXPECT_EQ(centre().r, 156);  // (0.97 + 1/4) / 2
}

TEST_F(GltfMaterial, MaskingIsHeightCorrelated) {
    // With both at 60° and roughness 1, V is 1/2. The separable term would give 4/9, and 57.
    pbr()["metallicFactor"] = 1;
    EXPECT_EQ(centre({"camera.azimuth=60", "light.to_light=1.7320508,0,1"}).r, 64);
}

TEST_F(GltfMaterial, IorAndSpecularChangeWhatADielectricMirrors) {
    pbr()["baseColorFactor"] = {0, 0, 0, 1};
    extension("ior")["ior"] = 3;  // It mirrors ((3 - 1) / (3 + 1))² = 1/4.
    EXPECT_EQ(centre().r, 16);
    extension("specular") = {{"specularFactor", 0.5}, {"specularColorFactor", {8, 2, 0}}};
    EXPECT_EQ(centre(), (Rgba8{32, 16, 0, 255}));
    pbr()["baseColorFactor"] = {1, 1, 1, 1};
    EXPECT_EQ(centre().g, 143);  // 1 - 0.5 × 1 + 0.5 × 0.5 / 4
}

// The picture's top left texel is red, and its top right one green. Only red holds occlusion.
TEST_F(GltfMaterial, OcclusionMayShareItsImageWithRoughness) {
    pbr()["metallicRoughnessTexture"]["index"] = material()["occlusionTexture"]["index"] = 0;
    const Strings settings{"environment.intensity=0", "light.type=ambient"};
    const Image shared = loaded(settings).image();
    EXPECT_GT(shared.at(11, 11).r, 200);
    EXPECT_EQ(shared.at(21, 11).r, 0);

    material()["occlusionTexture"]["extensions"]["KHR_texture_transform"]["offset"] = {0.5, 0};
    const Image shifted = loaded(settings).image();
    EXPECT_EQ(shifted.at(11, 11).r, 0);
    EXPECT_GT(shifted.at(21, 11).r, 200);
}

TEST_F(GltfMaterial, SpecularGlossinessReadsItsMap) {
    extension("pbrSpecularGlossiness") = {{"diffuseFactor", {1, 1, 1, 1}},
                                          {"specularFactor", {0.4, 0.4, 0.4}},
                                          {"glossinessFactor", 0},
                                          {"specularGlossinessTexture", {{"index", 0}}}};
    writePng(folder.pathOf("four colors.png"), {{1, 1}, {red}});
    EXPECT_EQ(centre(), (Rgba8{117, 153, 153, 255}));  // 0.6 × 0.6 + 0.4 / 4, and 0.6
    extension("pbrSpecularGlossiness")["glossinessFactor"] = 0.2;
    EXPECT_EQ(centre().r, 154);  // 0.6 × 0.6 + 0.4 / (4 × 0.8⁴)
    EXPECT_EQ(loaded().warnings, "");
}

TEST_F(GltfMaterial, AClearCoatTakesItsShareFromWhatIsBeneath) {
    pbr()["baseColorFactor"] = {0, 0, 0, 1};
    material()["emissiveFactor"] = {0.5, 0, 0};
    extension("clearcoat") = {{"clearcoatFactor", 1}, {"clearcoatRoughnessFactor", 0.5}};
    // The coat's highlight is 1 / (4 × 0.5⁴) = 4, so it adds 0.16.
    EXPECT_EQ(centre(), (Rgba8{166, 43, 43, 255}));
}

TEST_F(GltfMaterial, SheenShowsFromTheSide) {
    pbr()["baseColorFactor"] = {0, 0, 0, 1};
    extension("specular")["specularFactor"] = 0;
    extension("sheen") = {{"sheenColorFactor", {1, 0, 0}}, {"sheenRoughnessFactor", 1}};
    EXPECT_EQ(centre(), black);
    // At 60°, D × π is 1.5 × sin 60°, and λ is 0.7100: 1.299 / (4 × 0.5 × 2.4201).
    EXPECT_EQ(centre({"camera.azimuth=60", "light.to_light=1.7320508,0,1"}).r, 68);
}

TEST_F(GltfMaterial, GlassShowsTintsAndBendsWhatIsBehindIt) {
    addBackdrop();
    pbr()["roughnessFactor"] = 0;
    extension("transmission")["transmissionFactor"] = 1;
    const Strings headOn{"camera.eye=0.5,0.5,4", "camera.target=0.5,0.5,0", "light.color=0,0,0"};
    EXPECT_EQ(centre(headOn), (Rgba8{0, 0, 245, 255}));  // It mirrors 4%.
    extension("volume") = {
        {"thicknessFactor", 1}, {"attenuationDistance", 0.5}, {"attenuationColor", {1, 1, 0.5}}};
    EXPECT_EQ(centre(headOn).b, 61);  // 0.96 × 0.5²

    // This ray would reach the backdrop's white quarter, but is bent back toward the blue one.
    extension("volume") = {{"thicknessFactor", 0}};
    const Strings slanting{"camera.eye=-0.7,0.5,4", "camera.target=0.5,0.5,0", "light.color=0,0,0"};
    EXPECT_EQ(centre(slanting).r, 245);
    extension("volume")["thicknessFactor"] = 4;
    EXPECT_EQ(centre(slanting).r, 0);
}

TEST_F(GltfMaterial, AllLayersTogetherAreTheSameInEveryRenderer) {
    addBackdrop();
    const json map{{"index", 0}};
    pbr()["roughnessFactor"] = 0.3;
    extension("transmission") = {{"transmissionFactor", 0.8}, {"transmissionTexture", map}};
    extension("volume") = {{"thicknessFactor", 0.5}, {"thicknessTexture", map}};
    extension("specular") = {{"specularTexture", map}, {"specularColorTexture", map}};
    extension("sheen") = {{"sheenColorFactor", {1, 1, 1}},
                          {"sheenRoughnessFactor", 0.5},
                          {"sheenColorTexture", map},
                          {"sheenRoughnessTexture", map}};
    extension("clearcoat") = {{"clearcoatFactor", 1},
                              {"clearcoatTexture", map},
                              {"clearcoatRoughnessTexture", map},
                              {"clearcoatNormalTexture", map}};
    const Frame frame = loaded({"image.size=48,40", "camera.azimuth=20", "image.tone_map=neutral",
                                "image.samples=4"})
                            .frame();
    EXPECT_TRUE(FastRenderers().matchTheReference(frame));
    if (openGlOrSkip()) {
        EXPECT_THAT(frame, glcheck::MatchesOpenGl());
    }
}

TEST_F(GltfMaterial, AVariantIsChosenByNameOrNumber) {
    file["materials"][1] = {{"emissiveFactor", {1, 0, 0}},
                            {"pbrMetallicRoughness", {{"baseColorFactor", {0, 0, 0, 1}}}}};
    file["extensions"]["KHR_materials_variants"] =
        json::parse(R"({"variants": [{"name": "plain"}, {"name": "hot"}]})");
    primitive()["extensions"]["KHR_materials_variants"] =
        json::parse(R"({"mappings": [{"material": 1, "variants": [1]}]})");
    EXPECT_EQ(centre({"object.variant=hot"}), red);
    EXPECT_EQ(centre({"object.variant=1"}), red);
    EXPECT_EQ(centre({"object.variant=plain"}), centre());
    EXPECT_TRUE(failsWith([&] { loaded({"object.variant=cold"}); }, {"cold", "plain, hot"}));
}

TEST_F(GltfMaterial, AModelsSpotFadesByTheSquareAndAScenesBySmoothstep) {
    // The centre is 60° from the axis, which is midway between the cosines of 0° and 90°.
    file["extensions"]["KHR_lights_punctual"]["lights"][0] = {
        {"type", "spot"},
        {"intensity", std::numbers::pi},
        {"spot", {{"outerConeAngle", std::numbers::pi / 2}}}};
    file["nodes"][1] = {{"translation", {0.5, 0.5, 1}},
                        {"rotation", {0, 0.5, 0, std::sqrt(0.75)}},
                        {"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}};
    EXPECT_EQ(centreOf(loaded({"image.srgb=false", "object.shader=lambert"}).image()).r, 64);
    EXPECT_NEAR(
        centreOf(loaded({"image.srgb=false", "object.shader=lambert", "light.falloff=smoothstep"})
                     .image())
            .r,
        127.5, 0.5);
}

TEST_F(GltfMaterial, AMeshWithoutNormalsIsFlat) {
    primitive()["attributes"]["POSITION"] = addFloats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0.1);
    const Loaded scene = loaded();
    const Mesh& mesh = *scene.geometry.parts.at(0).mesh;
    for (int corner = 0; corner < 3; ++corner) {
        EXPECT_EQ(mesh.normals[mesh.triangles[0][corner]], glm::vec3(0, 0, 1));
    }
}

TEST(Tangents, AreWeightedByAngleAndSharedByRepeatedVertices) {
    // At the origin, u grows along x in a large face of 90°, and along y in a small one of 45°.
    const Mesh mesh = withTangents(
        {.positions = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 0}, {-1, 0, 0}, {-1, -1, 0}},
         .triangles = {{0, 1, 2}, {3, 4, 5}},
         .normals = std::vector(6, glm::vec3(0, 0, 1)),
         .texcoords = {{0, 0}, {1, 0}, {0, 1}, {0, 0}, {0, 0.1}, {-0.1, 0.1}}});
    EXPECT_TRUE(isNear(glm::vec3(mesh.tangents[0]), glm::normalize(glm::dvec3(2, 1, 0))));
    EXPECT_EQ(mesh.tangents[3], mesh.tangents[0]);
}

TEST(ToneMapping, ViewsShowTheSceneAndNotTheLastPass) {
    const Questioned plain{load("sphere", {"image.size=16,16"})},
        mapped{load("sphere", {"image.size=16,16", "image.tone_map=neutral"})};
    EXPECT_TRUE(sameImage(viewOf(mapped.inspector, "normals").image,
                          viewOf(plain.inspector, "normals").image));
}

TEST(ToneMapping, FollowsKhronossFormulaAndKeepsTheBackground) {
    const auto imageOf = [](const std::string& color, const std::string& samples = "1") {
        return load("sphere",
                    {"image.tone_map=neutral", "image.background=1,1,1", "object.shader=unlit",
                     "image.samples=" + samples, "object.color=" + color, "image.size=33,33"})
            .image();
    };
    EXPECT_EQ(centreOf(imageOf("0.5,0.25,0.125")), (Rgba8{117, 54, 22, 255}));  // less 0.04
    // The peak of 4 becomes 0.98345, and the saturation is 0.68848.
    EXPECT_EQ(centreOf(imageOf("4,1,0", "4")), (Rgba8{251, 121, 78, 255}));
    EXPECT_EQ(imageOf("4,1,0").at(0, 0), white);
}

}  // namespace
}  // namespace raster::test
