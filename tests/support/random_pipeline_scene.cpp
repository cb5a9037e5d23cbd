#include <algorithm>
#include <utility>
#include <vector>

#include "raster/render_state.h"
#include "tests/support/random_scene.h"
#include "tests/support/scene_text.h"

namespace raster::test {
namespace {

class PipelineSceneWriter : SceneText {
public:
    PipelineSceneWriter(unsigned seed, Features features)
        : SceneText{Random(seed)}, features_(features) {}

    std::map<std::string, std::string> write(const std::string& name) {
        size_.width = 60 + random.below(140);
        size_.height = 50 + random.below(90);
        samples_ = oneIn(3) && features_ == Features::Full ? 4 : 1;
        if (oneIn(2)) {
            addImage();
            addContent();
            return {{name + ".toml", text}};
        }
        const std::string inset = fmt::format("insets/{}.toml", name);
        addInset();
        const std::string insetText = std::exchange(text, "");
        addScreen(inset);
        return {{name + ".toml", text}, {inset, insetText}};
    }

private:
    void addImage() {
        text += fmt::format("[image]\nsize = [{}, {}]\nsamples = {}\n", size_.width, size_.height,
                            samples_);
        set("background", listOf(random.color() * 0.5f));
        set("srgb", oneIn(4) && features_ == Features::Full);
    }

    void addInset() {
        addImage();
        std::vector<FormatInfo> colors, depths;
        for (const FormatInfo& info : texelFormats()) {
            // OpenGL 3.3 does not require drivers to draw into formats of three equal channels.
            if ((info.channelCount() != 3 || info.bits[0] == 11) &&
                info.format != TexelFormat::Srgb8) {
                (info.isDepth ? depths : colors).push_back(info);
            }
        }
        const bool wantsIntegers = oneIn(6);
        std::erase_if(colors,
                      [&](const FormatInfo& info) { return info.isInteger() != wantsIntegers; });
        const FormatInfo first = colors[random.below(static_cast<int>(colors.size()))];
        const FormatInfo second = colors[random.below(static_cast<int>(colors.size()))];
        number_ = first.number;
        hasTwoOutputs_ = !wantsIntegers && oneIn(3);
        set("format", hasTwoOutputs_ ? fmt::format("['{}', '{}']", first.name, second.name)
                                     : fmt::format("'{}'", first.name));
        set("depth_format",
            fmt::format("'{}'", depths[random.below(static_cast<int>(depths.size()))].name));
        set("mipmaps", oneIn(4));
        addContent();
    }

    // Adds a full-screen object that shows the inset.
    void addScreen(const std::string& inset) {
        text +=
            fmt::format("time = 0.05\n[image]\nsize = [{}, {}]\n[[object]]\nfullscreen = true\n",
                        size_.width, size_.height);
        const bool isOfIntegers = number_ >= FormatInfo::Number::Int;
        const std::string kind = number_ == FormatInfo::Number::Int ? "integers"
                                 : isOfIntegers                     ? "unsigned"
                                 : samples_ > 1 && oneIn(3)         ? "samples"
                                 : oneIn(8)                         ? "shadow"
                                                                    : "floats";
        set("fragment_shader", stateShader(fmt::format("show_{}.frag", kind)));
        set("uniforms.zoom", random.oneOf({1.0, 1.0, 0.4, 3.0}));
        set("uniforms.source.image", fmt::format("'{}'", inset));
        set("uniforms.source.previous", kind != "samples" && oneIn(8));
        if (kind == "floats") {
            set("uniforms.source.output", oneIn(6)                     ? "'depth'"
                                          : hasTwoOutputs_ && oneIn(2) ? "1"
                                                                       : "0");
        }
        setWord("uniforms.source.filter", {"nearest", "bilinear", "trilinear"});
    }

    void addContent() {
        text += "[camera]\nnear = 1\n";
        set("eye", listOf(4.0f * random.direction()));
        set("far", random.oneOf({4.2, 8.0, 8.0}));
        text += "[[light]]\ntype = 'point'\n";
        set("position", listOf(3.0f * random.direction()));
        set("shadows", oneIn(4));
        set("shadow_size", random.oneOf({32, 128}));
        text += "[[light]]\ntype = 'ambient'\ncolor = [0.2, 0.2, 0.2]\n";
        for (int count = 1 + random.below(4); count > 0; --count) {
            text += "[[object]]\n";
            addShading(addGeometry());
            addOutputState(addRasterState());
        }
    }

    // Returns the kind of primitive.
    std::string addGeometry() {
        set("rotate", listOf(random.inCube(180)));
        set("translate", listOf(random.inCube(0.8f)));
        const glm::vec4 color = 0.2f + 0.8f * random.color();
        set("color", fmt::format("[{}, {}, {}, {}]", color.r, color.g, color.b, color.a));
        setWord("cull", {"none", "none", "back"});
        if (!oneIn(3)) {
            setWord("mesh", {"sphere", "torus", "cube", "plane"});
            set("detail", random.oneOf({"[4, 6]", "[10, 16]"}));
            return "shape";
        }
        std::vector<std::string> positions(12);
        std::ranges::generate(positions, [&] { return listOf(random.inCube(1.3f)); });
        set("positions", fmt::format("[{}]", fmt::join(positions, ", ")));
        std::string kind =
            random.oneOf({"triangle-strip", "triangle-fan", "line-strip", "line-loop", "points"});
        set("primitive", "'" + kind + "'");
        text += kind != "points" && oneIn(2)
                    ? "indices = [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9, 10, 11]]\n"
                    : "";
        return kind;
    }

    void addShading(const std::string& kind) {
        const bool isOfIntegers = number_ >= FormatInfo::Number::Int;
        if (!isOfIntegers && !hasTwoOutputs_ && kind == "shape" && oneIn(2)) {
            return oneIn(2) ? addTexturedMaterial() : addRareTextures();
        }
        const bool hasTriangles = kind == "shape" || kind.starts_with("triangle");
        set("vertex_shader", stateShader("surface.vert"));
        set("fragment_shader", stateShader(number_ == FormatInfo::Number::Int ? "integers.frag"
                                           : isOfIntegers                     ? "unsigned.frag"
                                           : hasTwoOutputs_                   ? "two_outputs.frag"
                                           : kind == "points"                 ? "sprite.frag"
                                                                              : "surface.frag"));
        const bool isBasic = features_ == Features::Basic;
        if (hasTriangles && oneIn(4) && !isBasic) {
            set("geometry_shader", stateShader("shrink.geom"));
        }
        // Mesa's software drivers clip by every distance if none is turned on, so one always is.
        const glm::vec3 normal = random.direction() * (oneIn(2) && !isBasic ? 1.0f : 0.0f);
        set("uniforms.plane", fmt::format("[{}, {}, {}, 0.4]", normal.x, normal.y, normal.z));
        set("clip_distances", oneIn(4) && !isBasic ? "[0, 1]" : "[0]");
        set("uniforms.stride", listOf(random.inCube(0.4f)));
        std::vector<std::string> instances(1 + random.below(3));
        std::ranges::generate(instances, [&] {
            return fmt::format("{{ attributes.shift = {} }}", listOf(random.inCube(0.4f)));
        });
        set("instances", oneIn(3) && !isBasic ? fmt::format("[{}]", fmt::join(instances, ", "))
                                              : std::to_string(instances.size()));
    }

    void addSamplerSettings(const std::string& key) {
        set(key + ".lod_bias", random.oneOf({0.0, 0.0, -1.0, 1.5}));
        set(key + ".lod_range", random.oneOf({"[-9, 99]", "[-9, 99]", "[1, 2.5]"}));
        setWord(key + ".swizzle", {"rgba", "rgba", "bgr1", "g0ra"});
    }

    void addTexturedMaterial() {
        setWord("shader", {"lambert", "unlit", "blinn-phong"});
        set("texture.image", example("gallery/textures/bricks.png"));
        set("texture.anisotropy", random.oneOf({1, 1, 4, 16}));
        addSamplerSettings("texture");
    }

    void addRareTextures() {
        const std::string image = example("gallery/textures/bricks.png");
        set("fragment_shader", stateShader("kinds.frag"));
        set("uniforms.kind", random.below(7));
        for (const std::string key : {"uniforms.volume", "uniforms.layers"}) {
            text += fmt::format("{0}.image = {1}\n{0}.layers = 4\n", key, image);
            addSamplerSettings(key);
        }
        text += fmt::format(
            "uniforms.rectangle = {0}\nuniforms.bytes = {0}\nuniforms.cube.image = [{0}, {0}, {0}, "
            "{0}, {0}, {0}]\n",
            image);
        set("uniforms.cube.seamless", oneIn(2));
        text +=
            "uniforms.ramp.values = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0.5, 0.5, 0.5]]\n"
            "uniforms.table.values = [[0.9, 0.1, 0.2], [0.3, 0.8], 0.6]\n";
    }

    std::string anyRectangle() {
        const int x = random.below(size_.width / 2) - 10, y = random.below(size_.height / 2) - 10;
        const int width = 20 + random.below(size_.width);
        return fmt::format("[{}, {}, {}, {}]", x, y, width, 20 + random.below(size_.height));
    }

    // Returns whether triangles are filled.
    bool addRasterState() {
        for (const char* key : {"viewport", "scissor"}) {
            if (oneIn(5)) {
                set(key, anyRectangle());
            }
        }
        const bool isFilled = !oneIn(4) || features_ == Features::Basic;
        if (!isFilled) {
            setWord("polygon_mode", {"line", "point"});
        }
        setWord("provoking_vertex", {"last", "first"});
        set("depth_clamp", oneIn(4));
        set("depth_range", random.oneOf({"[0, 1]", "[0, 1]", "[0.25, 0.75]", "[0.9, 0.1]"}));
        return isFilled;
    }

    void addOutputState(bool isFilled) {
        set("alpha_to_coverage", number_ < FormatInfo::Number::Int && oneIn(8));
        setWord("color_mask", {"rgba", "rgba", "rgba", "rgba", "rgb", "ga", "none"});
        if (oneIn(3)) {
            for (const std::string prefix : {"blend.", "blend.alpha_"}) {
                setName(prefix + "source", std::span(blendFactorNames).subspan(1, 13));
                setName(prefix + "destination", std::span(blendFactorNames).first(14));
                setName(prefix + "equation", blendEquationNames);
            }
            set("blend.constant", listOf(random.color()));
        }
        for (const std::string prefix : {"stencil.", "stencil.back."}) {
            // Mesa's software drivers give the outline of a back face the front's stencil state.
            if (oneIn(2) || (prefix != "stencil." && !isFilled)) {
                return;
            }
            setWord(prefix + "test", {"always", "always", "==", "!=", "<=", ">", ">="});
            set(prefix + "reference", random.below(3));
            for (const char* outcome : {"fail", "depth_fail", "pass"}) {
                setName(prefix + outcome, stencilOpNames);
            }
            set(prefix + "write_mask", random.oneOf({255, 255, 1}));
        }
    }

    Features features_;
    bool hasTwoOutputs_ = false;
    Size size_;
    int samples_ = 1;
    FormatInfo::Number number_ = FormatInfo::Number::Normalized;
};

}  // namespace

std::map<std::string, std::string> randomPipelineScene(unsigned seed, const std::string& name,
                                                       Features features) {
    return PipelineSceneWriter(seed, features).write(name);
}

}  // namespace raster::test
