// The program refuses what is too large, or claims to be, before it has spent the memory.
#include <fmt/core.h>

#include <filesystem>

#include "raster/io/model/assimp/model.h"
#include "tests/support/bytes.h"
#include "tests/support/command_line.h"

namespace raster::test {
namespace {

class Limits : public CommandLine {
protected:
    void expectRefused(const std::string& name, const std::string& bytes, Strings phrases) const {
        folder.write(name, bytes);
        phrases.push_back(name);
        expectRefusal(litnessIn4Gigabytes({"inspect", name}), 2, phrases);
    }

    void expectImageRefused(const std::string& name, const std::string& bytes,
                            const std::string& cause) const {
        folder.write(name, bytes);
        expectRefusal(litnessIn4Gigabytes({"inspect", "cube", "--set", "object.texture=" + name}),
                      2, {name, cause});
    }

    Outcome litnessIn4Gigabytes(const Strings& arguments) const {
        // AddressSanitizer reserves terabytes of addresses.
        Strings words{"sh", "-c",
                      isSanitized ? R"(exec "$@")" : R"(ulimit -v 4000000 && exec "$@")", "sh",
                      LITNESS_PROGRAM};
        words.insert(words.end(), arguments.begin(), arguments.end());
        return run({words, {"OMP_NUM_THREADS=2"}, folder.pathOf()});
    }
};

std::string timesOver(int times, const std::string& text) {
    std::string all;
    for (int i = 0; i < times; ++i) {
        all += text;
    }
    return all;
}

// An accessor with no buffer view stands for that many zeros.
std::string gltfOfZeros(long long vertices, long long instances = 1) {
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
        "nodes": [{{"mesh": 0, "extensions": {{"EXT_mesh_gpu_instancing": {{"attributes": {{"SCALE": 1}}}}}}}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"componentType": 5126, "type": "VEC3", "count": {}}},
                      {{"componentType": 5126, "type": "VEC3", "count": {}}}]}})",
                       vertices, instances);
}

TEST_F(Limits, AFileTooLargeIsNotRead) {
    for (const char* name : {"a.obj", "a.glb", "a.toml", "a.frag"}) {
        // The file is sparse, so it takes no room on the disk.
        std::filesystem::resize_file(folder.write(name, ""), 5'000'000'000);
        expectRefusal(litnessIn4Gigabytes({"inspect", name}), 2, {name, "bytes", "limit"});
    }
}

TEST_F(Limits, AModelsHeaderIsNotBelieved) {
    expectRefused("a.stl", std::string(80, '\0') + bytesOf<std::uint32_t>(4'000'000'000),
                  {"truncated", "4000000000 triangles"});
    expectRefused("a.ply",
                  "ply\nformat binary_little_endian 1.0\nelement vertex 2000000000\n"
                  "property float x\nproperty float y\nproperty float z\nend_header\n",
                  {"truncated"});
    expectRefused("a.3ds", "MM" + bytesOf<std::uint32_t>(4'000'000'000),
                  {hasAssimp() ? "truncated" : "without Assimp"});
}

TEST_F(Limits, TrianglesAndDrawsAreCountedBeforeTheyAreMade) {
    expectRefused("a.gltf", gltfOfZeros(3'000'000'000), {"1000000000 triangles", "limit"});
    expectRefused("a.gltf", gltfOfZeros(3, 2'000'000), {"2000000 draws", "limit"});
    expectRefused("a.gltf", gltfOfZeros(3'000'000, 1000), {"with all instances", "limit"});
    expectRefused("a.toml", "[[object]]\nmesh = 'sphere'\ndetail = [100000, 100000]",
                  {"at most 25000000"});
    expectRefused("a.obj", "v 0 0 0\nf" + timesOver(10'001, " 1"), {"10001 corners", "limit"});
}

TEST_F(Limits, AnImagesHeaderIsNotBelieved) {
    expectImageRefused("a.ppm", "P6 16384 16384 255\nabc", "ends too soon");
    expectImageRefused("a.ppm", "P6 16385 1 255\nabc", "16384 pixels; scale it");
    expectImageRefused("a.ppm", "P6 1 1 70000\nabc", "greatest value is 70000");
    const auto tga = [](int side) {
        return bytesOf<std::uint16_t>(0, 2, 0, 0, 0, 0, side, side, 24) + "abc";
    };
    expectImageRefused("a.tga", tga(16384), "ends too soon");
    expectImageRefused("a.tga", tga(2), "ends too soon");
    expectImageRefused("a.tga", tga(20000), "16384");
}

TEST_F(Limits, NestingDoesNotOverflowTheStack) {
    expectRefused("a.gltf", "{\"extras\": " + timesOver(50'000, "[") + timesOver(50'000, "]") + "}",
                  {"200"});
    expectRefused("a.toml", "a = " + timesOver(50'000, "["), {"depth"});
    expectRefused("a.toml", timesOver(50'000, "a.") + "a = 1", {"64"});
}

TEST_F(Limits, SceneThatContainsItselfIsToldFromOneThatHasTooManyInsets) {
    const auto cubeWith = [](int scene) {
        return fmt::format("image.size = [4, 4]\nobject = {{mesh = 'cube', texture = '{}.toml'}}",
                           scene);
    };
    expectRefused("0.toml", cubeWith(0), {"0.toml is a texture of itself"});
    for (int scene = 1; scene <= 65; ++scene) {
        folder.write(std::to_string(scene) + ".toml", cubeWith(scene + 1));
    }
    expectRefused("0.toml", cubeWith(1), {"limit of 64"});
}

// These images have a header but no pixels, so decoding any of them would give another error.
TEST_F(Limits, TexelsAreCountedBeforeAnyImageIsDecoded) {
    // The signature, a header for 16384×16384 with its checksum, and the start of a data chunk.
    const std::string png =
        "\x89PNG\r\n\x1a\n" + bytesOf<std::uint8_t>(0, 0, 0, 13) + "IHDR" +
        bytesOf<std::uint8_t>(0, 0, 64, 0, 0, 0, 64, 0, 8, 6, 0, 0, 0, 169, 200, 16, 132) +
        bytesOf<std::uint8_t>(0, 0, 0, 9) + "IDAT";
    std::string scene, library, model = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n";
    Json gltf = Json::parse(gltfOfZeros(3));
    for (int i = 0; i < 8; ++i) {
        const std::string name = fmt::format("{}.png", i);
        folder.write(name, png);
        scene += fmt::format("[[object]]\nmesh = 'cube'\ntexture = '{}'\n", name);
        library += fmt::format("newmtl {}\nmap_Kd {}\n", i, name);
        model += fmt::format("usemtl {}\nf 1 2 3\n", i);
        gltf["images"][i]["uri"] = name;
        gltf["textures"][i]["source"] = i;
    }
    folder.write("a.mtl", library);
    expectRefused("a.toml", scene, {"2147483648 texels", "limit"});
    expectRefused("a.obj", model, {"2147483648 texels", "limit"});
    expectRefused("a.gltf", gltf.dump(), {"2147483648 texels", "limit"});
}

TEST_F(Limits, LightsAreCounted) {
    const std::string cube = "[[object]]\nmesh = 'cube'\n";
    expectRefused("a.toml", cube + timesOver(33, "[[light]]\n"), {"32 lights;"});
    expectRefused("a.toml", cube + timesOver(9, "[[light]]\nshadows = true\n"),
                  {"have 8 lights with shadows"});
}

}  // namespace
}  // namespace raster::test
