// Each test changes the file of gltf_square.h.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "tests/io/gltf_square.h"

namespace raster::test {
namespace {

TEST_F(GltfSquare, DefaultsToPbrAndSrgb) {
    primitive().erase("material");
    EXPECT_EQ(loaded().model().materials.at(0).shading, Shading::Pbr);
    EXPECT_TRUE(loaded().scene.srgb);
    EXPECT_FALSE(loaded({"image.srgb=false"}).scene.srgb);
}

TEST_F(GltfSquare, EveryPrimitiveModeIsAssembled) {
    const auto meshIn = [&](int mode) {
        primitive()["mode"] = mode;
        return *loaded().model().surfaces.at(0).mesh;
    };
    EXPECT_EQ(meshIn(0).points, (std::vector<unsigned>{0, 1, 2, 3}));
    EXPECT_EQ(meshIn(1).lines, (std::vector<glm::uvec2>{{0, 1}, {2, 3}}));
    EXPECT_EQ(meshIn(2).lines, (std::vector<glm::uvec2>{{0, 1}, {1, 2}, {2, 3}, {3, 0}}));
    EXPECT_EQ(meshIn(3).lines, (std::vector<glm::uvec2>{{0, 1}, {1, 2}, {2, 3}}));
    EXPECT_GT(countOf(loaded().image(), white), 40);
    EXPECT_EQ(meshIn(4).triangles, (std::vector<glm::uvec3>{{0, 1, 2}}));
    EXPECT_EQ(meshIn(5).triangles, (std::vector<glm::uvec3>{{0, 1, 2}, {1, 3, 2}}));
    EXPECT_EQ(meshIn(6).triangles, (std::vector<glm::uvec3>{{0, 1, 2}, {0, 2, 3}}));
}

TEST_F(GltfSquare, ImageIsUprightFromAFileOrFromInside) {
    colorTexture() = {{"index", 0}};
    EXPECT_EQ(quarters(), (std::vector{red, green, blue, white}));
    file["images"][0] = {{"bufferView", addView(folder.read("four colors.png"))}};
    EXPECT_EQ(quarters(), (std::vector{red, green, blue, white}));
    file["images"][0] = {{"uri", "gone.png"}};
    EXPECT_EQ(quarters(), (std::vector(4, white)));
    EXPECT_TRUE(mentions(loaded().warnings, {"a.gltf", folder.pathOf("gone.png")}));
}

TEST_F(GltfSquare, DataUriIsDecoded) {
    file["buffers"].push_back({{"uri", "data:application/octet-stream;base64,AAEC/w=="}});
    file["bufferViews"].push_back({{"buffer", 1}, {"byteLength", 4}});
    file["accessors"].push_back(
        {{"bufferView", 2}, {"type", "SCALAR"}, {"count", 3}, {"componentType", 5121}});
    primitive()["indices"] = 2;
    EXPECT_DOUBLE_EQ(loaded().geometry.area(), 0.5);
    file["accessors"][2]["count"] = 4;
    EXPECT_TRUE(failsWith([&] { loaded(); }, {"a.gltf", "vertex 255"}));
}

TEST_F(GltfSquare, TextureTransformWrapAndSecondSetChooseTheTexels) {
    colorTexture() = {{"index", 0}};
    json& transform = colorTexture()["extensions"]["KHR_texture_transform"];
    transform = {{"offset", {0.5, 0}}, {"scale", {1, 0.5}}};
    EXPECT_EQ(quarters(), (std::vector{green, red, green, red}));
    file["samplers"][0]["wrapS"] = 33071;
    EXPECT_EQ(quarters(), (std::vector(4, green)));
    // The extension's own example: a quarter turn and this offset lay the image on its side.
    transform = {{"offset", {0, 1}}, {"rotation", std::numbers::pi / 2}};
    EXPECT_EQ(quarters(), (std::vector{blue, red, white, green}));
    primitive()["attributes"]["TEXCOORD_1"] =
        add("VEC2", 5121, 4, bytesOf<std::uint8_t>(20, 200, 20, 200, 20, 200, 20, 200), true);
    colorTexture() = {{"index", 0}, {"texCoord", 1}};
    EXPECT_EQ(quarters(), (std::vector(4, blue)));
}

TEST_F(GltfSquare, AlphaModesTakeVertexColorsToo) {
    std::string colors;
    for (int i = 0; i < 4; ++i) {
        colors += bytesOf<std::uint16_t>(65535, 0, 0, 32768);
    }
    primitive()["attributes"]["COLOR_0"] = add("VEC4", 5123, 4, colors, true);
    EXPECT_EQ(centreOf(loaded().image()), red);
    material()["alphaMode"] = "BLEND";
    EXPECT_EQ(centreOf(loaded().image()), (Rgba8{188, 0, 0, 255}));
    material().update({{"alphaMode", "MASK"}, {"alphaCutoff", 0.6}});
    EXPECT_EQ(centreOf(loaded().image()), black);
}

TEST_F(GltfSquare, OnlyTheDefaultSceneIsDrawnWithEveryInstance) {
    file["nodes"].push_back({{"mesh", 0}, {"translation", {0, 0, 7}}});
    file["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {{"TRANSLATION", 0}};
    file["scenes"] = {{{"nodes", {0}}}, {{"nodes", {1}}}};
    file["scene"] = 1;
    const Geometry geometry = loaded().geometry;
    EXPECT_EQ(geometry.triangleCount(), 8U);
    EXPECT_TRUE(isNear(geometry.lowest, {0, 0, 7}));
    EXPECT_TRUE(isNear(geometry.highest, {2, 2, 7}));
}

TEST_F(GltfSquare, SparseAccessorReplacesElements) {
    file["accessors"][0]["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", addView("\x03")}, {"componentType", 5121}}},
        {"values", {{"bufferView", addView(bytesOf<float>(4, 5, 6))}}}};
    EXPECT_TRUE(isNear(loaded().geometry.highest, {4, 5, 6}));
}

TEST_F(GltfSquare, ItsCameraAndLightsHoldUnlessTheSceneHasItsOwn) {
    file["cameras"] = json::parse(
        R"([{"type": "perspective", "perspective": {"yfov": 0.5}}, {"type": "orthographic", "orthographic": {"ymag": 3}}])");
    file["extensions"]["KHR_lights_punctual"]["lights"] = {
        {{"type", "point"}, {"intensity", 2 * std::numbers::pi}}};
    file["nodes"].push_back(json::parse(
        R"({"camera": 0, "translation": [0.5, 0.5, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}})"));
    file["nodes"].push_back({{"camera", 1}});
    EXPECT_TRUE(isNear(loaded().scene.camera.eye.value(), {0.5, 0.5, 2}));
    EXPECT_NEAR(loaded().scene.camera.fovYDegrees, glm::degrees(0.5), 1e-9);
    EXPECT_EQ(loaded({"camera.from_model=1"}).scene.camera.orthoHeight, 6);
    EXPECT_FALSE(loaded({"camera.from_model=false"}).scene.camera.eye);
    EXPECT_TRUE(failsWith([&] { loaded({"camera.from_model=2"}); }, {"no camera 2"}));
    EXPECT_NEAR(centreOf(loaded({"object.shader=lambert", "image.srgb=false"}).image()).r,
                255 * 2 / 4.0, 0.6);
    EXPECT_EQ(loaded({"light={}"}).scene.lights.at(0).type, LightType::Directional);
    const Light recolored = loaded({"light.color=0,1,0"}).scene.lights.at(0);
    EXPECT_EQ(recolored.type, LightType::Point);
    EXPECT_EQ(recolored.color, glm::vec3(0, 1, 0));
}

TEST_F(GltfSquare, WhatIsNotDrawnIsNamedInOneWarning) {
    file["extensionsUsed"] = {"KHR_materials_unlit", "KHR_materials_iridescence", "ACME_fur"};
    file["extensionsRequired"] = {"ACME_fur"};
    primitive()["targets"][0]["TEXCOORD_0"] = 1;
    const std::string warnings = loaded().warnings;
    EXPECT_TRUE(mentions(warnings, {"KHR_materials_iridescence", "ACME_fur (which it requires)",
                                    "morph targets of TEXCOORD_0"}));
    EXPECT_EQ(std::ranges::count(warnings, '\n'), 1);
    EXPECT_EQ(warnings.find("unlit"), std::string::npos);
}

TEST_F(GltfSquare, MeshoptIsDecompressed) {
    std::string packed(meshopt_encodeVertexBufferBound(4, 12), '\0');
    packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()),
                                             packed.size(), corners.data(), 4, 12));
    const std::size_t view = addView(packed);
    json extension = file["bufferViews"][view];
    extension.update({{"mode", "ATTRIBUTES"}, {"count", 4}, {"byteStride", 12}});
    file["bufferViews"][0] = {{"buffer", 9},
                              {"extensions", {{"EXT_meshopt_compression", extension}}}};
    EXPECT_DOUBLE_EQ(loaded().geometry.area(), 1);
}

TEST_F(GltfSquare, DracoIsDecompressed) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const std::array<float, 9> triangle{0, 0, 0, 2, 0, 0, 0, 3, 0};
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(0), triangle.data(), &triangle[3],
                                      &triangle[6]);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    primitive()["attributes"].erase("TEXCOORD_0");
    primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", addView({packed.data(), packed.size()})},
        {"attributes", {{"POSITION", id}}}};
    EXPECT_DOUBLE_EQ(loaded().geometry.area(), 3);
}

}  // namespace
}  // namespace raster::test
