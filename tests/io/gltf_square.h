// A small glTF file for tests to change: a unit square with texture coordinates and an unlit
// material.
#pragma once

#include <nlohmann/json.hpp>

#include "raster/io/image/png.h"
#include "tests/support/bytes.h"
#include "tests/support/scenes.h"
#include "tests/support/temp_folder.h"

namespace raster::test {

using nlohmann::json;

class GltfSquare : public testing::Test {
protected:
    GltfSquare() {
        primitive()["attributes"] = {
            {"POSITION", add("VEC3", 5126, 4, corners)},
            {"TEXCOORD_0", add("VEC2", 5126, 4, bytesOf<float>(0, 1, 1, 1, 0, 0, 1, 0))}};
        writePng(folder.pathOf("four colors.png"), {{2, 2}, {red, green, blue, white}});
    }

    json& primitive() { return file["meshes"][0]["primitives"][0]; }
    json& material() { return file["materials"][0]; }
    json& colorTexture() { return material()["pbrMetallicRoughness"]["baseColorTexture"]; }

    std::size_t addView(const std::string& bytes) {
        file["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        return file["bufferViews"].size() - 1;
    }

    std::size_t add(const char* type, int componentType, int count, const std::string& bytes,
                    bool isNormalized = false) {
        file["accessors"].push_back({{"bufferView", addView(bytes)},
                                     {"type", type},
                                     {"count", count},
                                     {"componentType", componentType},
                                     {"normalized", isNormalized}});
        return file["accessors"].size() - 1;
    }

    template <class... Numbers>
    std::size_t addFloats(const std::string& type, Numbers... numbers) {
        const int width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        return add(type.c_str(), 5126, sizeof...(numbers) / width, bytesOf<float>(numbers...));
    }

    Loaded loaded(const Strings& settings = {}) {
        folder.write("a.bin", buffer);
        return load(folder.write("a.gltf", file.dump()), settings);
    }

    // The colours are in the order top left, top right, bottom left, bottom right.
    std::vector<Rgba8> quarters() {
        const Image image = loaded().image();
        return {image.at(11, 11), image.at(21, 11), image.at(11, 21), image.at(21, 21)};
    }

    const std::string corners = bytesOf<float>(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    TempFolder folder;
    std::string buffer;
    json file = json::parse(R"({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "buffers": [{"uri": "a.bin"}],
        "meshes": [{"primitives": [{"mode": 5, "material": 0}]}],
        "materials": [{"extensions": {"KHR_materials_unlit": {}}}],
        "images": [{"uri": "four%20colors.png"}], "samplers": [{"magFilter": 9728}],
        "textures": [{"source": 0, "sampler": 0}]})");
};

}  // namespace raster::test
