#include "tests/support/random_scene.h"

#include <fmt/format.h>
#include <array>
#include <vector>

#include "tests/support/scene_text.h"

namespace raster::test {
namespace {

class SceneWriter : SceneText {
public:
    explicit SceneWriter(unsigned seed) : SceneText{Random(seed)} {}

    std::string write() {
        addImage();
        addCamera();
        for (int count = 1 + random.below(3); count > 0; --count) {
            addLight();
        }
        for (int count = 1 + random.below(5); count > 0; --count) {
            addObject();
        }
        return text;
    }

private:
    void addImage() {
        text += "[image]\n";
        const int width = 90 + random.below(240);
        set("size", fmt::format("[{}, {}]", width, 70 + random.below(170)));
        set("background", listOf(random.color() * 0.5f));
        set("samples", oneIn(5) ? 4 : 1);
        set("srgb", oneIn(3));
    }

    void addCamera() {
        text += "[camera]\n";
        const float distance = random.oneOf({0.8f, 2.5f, 4.0f, 6.0f});
        set("eye", listOf(distance * random.direction()));
        const bool isOrthographic = oneIn(5);
        set(isOrthographic ? "ortho_height" : "fov_y",
            isOrthographic ? random.between(2, 6) : random.between(25, 100));
        if (oneIn(3)) {
            set("near", distance * random.between(0.01f, 0.9f));
            set("far", distance * random.oneOf({1.2f, 3.0f, 1000.0f}));
        }
    }

    void addLight() {
        text += "[[light]]\n";
        const std::string type =
            random.oneOf({"directional", "directional", "point", "spot", "ambient"});
        set("type", "'" + type + "'");
        set("color", listOf(random.color() * (type == "ambient" ? 0.3f : 1.2f)));
        if (type != "ambient") {
            set(type == "directional" ? "to_light" : "position", listOf(4.0f * random.direction()));
        }
        if ((type == "directional" || type == "spot") && oneIn(3)) {
            set("shadows", true);
            set("shadow_size", random.oneOf({64, 256, 1024}));
        }
    }

    void addObject() {
        text += "[[object]]\n";
        const bool isShape = !oneIn(4);
        isShape ? addShape() : addSoup();
        set("scale", listOf(0.3f + 1.3f * glm::vec3(random.color())));
        set("rotate", listOf(oneIn(5) ? glm::vec3(0) : random.inCube(180)));
        set("translate", listOf(oneIn(4) ? glm::vec3(0) : random.inCube()));
        const bool blends = oneIn(5);
        const glm::vec4 color = 0.2f + 0.8f * random.color();
        set("color",
            fmt::format("[{}, {}, {}, {}]", color.r, color.g, color.b, blends ? color.a : 1));
        if (blends) {
            setWord("blend", {"alpha", "alpha", "add"});
        }
        setWord("cull", {"none", "none", "back", "front"});
        addMaterial(isShape);
    }

    void addShape() {
        setWord("mesh", {"sphere", "torus", "cylinder", "cube", "plane"});
        const int rings = random.oneOf({4, 12, 32, 120});
        set("detail", fmt::format("[{}, {}]", rings, 2 * rings));
        setWord("normals", {"auto", "auto", "flat", "smooth"});
        set("wireframe", rings < 32 && oneIn(8));
    }

    void addSoup() {
        const int corners = random.oneOf({3, 3, 3, 2, 1});
        set("primitive", std::array{"'points'", "'lines'", "'triangles'"}[corners - 1]);
        set(corners == 1 ? "point_size" : "line_width", random.oneOf({1, 1, 2, 5}));
        std::vector<std::string> positions, colors;
        for (int i = 0; i < 12; ++i) {
            const glm::vec3 centre = random.inCube(1.5f), along = random.inCube(2);
            const float width = random.oneOf({1.0f, 1.0f, 0.01f, 0.0001f});
            for (int corner = 0; corner < corners; ++corner) {
                positions.push_back(
                    listOf(centre + along * static_cast<float>(corner - 1) + random.inCube(width)));
                colors.push_back(listOf(random.color()));
            }
        }
        set("positions", fmt::format("[{}]", fmt::join(positions, ", ")));
        set("colors", fmt::format("[{}]", fmt::join(colors, ", ")));
    }

    void addMaterial(bool hasTexcoords) {
        if (hasTexcoords && oneIn(12)) {
            set("vertex_shader", example("toon.vert"));
            return set("fragment_shader", example("toon.frag"));
        }
        const std::string shader =
            random.oneOf({"lambert", "lambert", "unlit", "gouraud", "phong", "blinn-phong", "pbr"});
        set("shader", "'" + shader + "'");
        if (shader == "pbr") {
            set("metallic", random.between(0, 1));
            set("roughness", random.between(0.05f, 1));
        } else if (shader.ends_with("phong")) {
            set("shininess", random.oneOf({4, 32, 500}));
        }
        if (hasTexcoords && oneIn(3)) {
            const bool hasHoles = oneIn(4);
            set("texture.image",
                example(hasHoles ? "gallery/textures/lattice.png" : "gallery/textures/bricks.png"));
            setWord("texture.filter", {"trilinear", "trilinear", "bilinear", "nearest"});
            setWord("texture.wrap", {"repeat", "repeat", "mirror", "clamp"});
            set("texture.repeat", random.oneOf({0.1f, 1.0f, 4.0f}));
            text += hasHoles ? "alpha_cutoff = 0.3\n" : "";
        }
        if (hasTexcoords && shader != "unlit" && shader != "gouraud" && oneIn(6)) {
            set("normal_map", example("gallery/textures/bricks_normals.png"));
        }
    }
};

}  // namespace

std::string randomScene(unsigned seed) {
    return SceneWriter(seed).write();
}

}  // namespace raster::test
