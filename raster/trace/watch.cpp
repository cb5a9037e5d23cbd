#include "raster/trace/watch.h"

#include <glm/gtc/type_ptr.hpp>

#include "raster/base/derived_cache.h"
#include "raster/base/text.h"
#include "raster/glsl/ir/operators.h"
#include "raster/glsl/link.h"
#include "raster/glsl/lower/listener.h"
#include "raster/glsl/program.h"
#include "raster/glsl/run/bindings.h"
#include "raster/stages/draw_state.h"
#include "raster/texture/unit.h"
#include "raster/trace/shading_cost.h"

namespace raster::trace {
namespace {

using glsl::Note;
using glsl::Op;
using glsl::Type;
using glsl::Value;
using glsl::Values;

// These bits mark a pixel with no value. As a float they are a NaN that no arithmetic produces, and
// as a colour they are white, like the background.
constexpr int noValueBits = -1;

// Adds code to a shader that saves the watched value in four words of each lane's memory, and
// outputs one of them as the colour. An extra uniform, at `componentWord`, says which one.
class Watcher : public glsl::Listener {
public:
    Watcher(const Watched& watched, int componentWord)
        : watched_(watched), componentWord_(componentWord) {}

    void start(glsl::Builder& builder) override {
        builder_ = &builder;
        firstWord_ = builder.addArray(4);
        for (int i = 0; i < 4; ++i) {
            keep(i, builder.integer(noValueBits), builder.boolean(true));
        }
    }

    Values onNote(const Note& note, const Values& values, Value when) override {
        if (note.kind == Note::Kind::TextureRead && watched_.name.empty()) {
            hearTexture(note, values, when);
        } else if (note.kind <= Note::Kind::Result && !note.name.empty()) {
            hearVariable(note, values, when);
        }
        return values;
    }

    void finish(Values& color) override {
        const Value bits =
            kept(builder_->emit(Op::Uniform, Type::Int, {builder_->integer(componentWord_)}));
        for (int i = 0; i < 4; ++i) {
            color[i] = signedToFloat(unsignedShiftRight(bits, 8 * i) & 0xff) / 255;
        }
    }

    WatchedValues found;

private:
    // Returns those of the note's values that are watched, and a mask of the lanes in which they
    // are.
    std::pair<Values, Value> watchedOf(const Note& note, Values values, Value when) const {
        std::string_view wanted = watched_.name, name = note.name;
        for (; name.find("{}") != std::string_view::npos; values.erase(values.begin())) {
            const std::size_t bracket = name.find("{}");
            if (!wanted.starts_with(name.substr(0, bracket))) {
                return {};
            }
            wanted.remove_prefix(bracket);
            when = when & equal(values[0], numberIn<int>(takeUntil(wanted, ']')).value_or(-1));
            name.remove_prefix(bracket + 3);
        }
        if (wanted == name) {
            return {values, when};
        }
        const bool isComponent =
            wanted.size() == name.size() + 2 && wanted.starts_with(std::string(name) + '.');
        const std::size_t letter = isComponent
                                       ? std::string_view("xyzwrgbastpq").find(wanted.back())
                                       : std::string_view::npos;
        return {letter != std::string_view::npos && letter % 4 < values.size()
                    ? Values{values[letter % 4]}
                    : Values(),
                when};
    }

    void hearVariable(const Note& note, const Values& all, Value lanes) {
        found.otherNames.insert(replaced(note.name, "[{}]", "[0]"));
        const auto [values, when] = watchedOf(note, all, lanes);
        if (values.empty() || (watched_.line != 0 && note.line != watched_.line)) {
            return;
        }
        const int count = std::min(static_cast<int>(values.size()), 4);
        found.components = std::max(found.components, count);
        found.isBool = note.type == Type::Bool;
        for (int i = 0; i < 4; ++i) {
            const Value value = i < count ? values[i] : builder_->number(0);
            const Value number = value.type() == Type::Float  ? value
                                 : value.type() == Type::Bool ? select(value, 1, 0)
                                 : note.isUnsigned            ? unsignedToFloat(value)
                                                              : signedToFloat(value);
            keep(i, select(isNan(number), 0x7fc00000, reinterpret(number, Type::Int)), when);
        }
    }

    // The uniforms that follow `componentWord_` hold the last mip level of each sampler.
    void hearTexture(const Note& note, const Values& rows, Value when) {
        const auto call = std::bit_cast<TextureCall>(note.textureCall);
        if (call.kind == TextureCall::ByDerivatives) {
            found.components = 1;
            const Value last = builder_->emit(
                Op::Uniform, Type::Float, {builder_->integer(componentWord_ + 1 + call.sampler)});
            keep(0, reinterpret(min(max(rows[TextureRequest::Level], 0), last), Type::Int),
                 when & equal(kept(builder_->integer(0)), noValueBits));
        }
    }

    void keep(int component, Value bits, Value when) {
        builder_->emit(Op::StoreArray, Type::None,
                       {builder_->integer(firstWord_ + component), bits, when});
    }

    Value kept(Value component) {
        return builder_->emit(Op::LoadArray, Type::Int, {component + firstWord_});
    }

    const Watched& watched_;
    int componentWord_, firstWord_ = 0;
    glsl::Builder* builder_ = nullptr;
};

// A C++ shader cannot be recompiled, so the GLSL version that it carries for OpenGL is used.
Shader asGlsl(const Shader& shader, std::optional<GlslShader>& twin) {
    const detail::Program& program = *shader.program;
    if (program.linked) {
        return shader;
    }
    if (!twin) {
        twin.emplace(GlslSources{{{"lambert.vert", program.glsl->vertex}},
                                 {"lambert.frag", program.glsl->fragment}});
    }
    program.setGlslUniforms(
        shader.uniforms.get(), [&](std::string_view name, std::span<const float> value) {
            if (twin->find(name)) {
                twin->set(name, std::vector<double>(value.begin(), value.end()));
            }
        });
    return twin->shader();
}

struct Variant {
    Watched watched{};
    std::optional<GlslShader> twin{};
    std::shared_ptr<const detail::Program> program{};
    WatchedValues found{};
};

// Compiled variants are cached, because the viewer asks for the same value in every frame and
// compiling takes longer than drawing. The cache is never destroyed, since LLVM's own static
// objects may be gone first.
std::pair<Shader, const WatchedValues*> watching(const Shader& original, const Watched& watched) {
    thread_local auto& variants = *new DerivedCache<detail::Program, Variant>;
    Variant& variant =
        variants.get(original.program, [](const auto& /*program*/) { return Variant(); });
    const Shader shader = asGlsl(original, variant.twin);
    glsl::Bindings bindings = glsl::bindingsOf(shader);
    if (!variant.program || variant.watched != watched) {
        variants.dropUnused();
        Watcher watcher(watched, static_cast<int>(bindings.words.size()));
        const glsl::Linked& linked = *shader.program->linked;
        variant.program = std::make_shared<const detail::Program>(glsl::programOf(
            std::make_shared<const glsl::Linked>(watched.isCost
                                                     ? countingInstructions(linked)
                                                     : glsl::lowered(linked, nullptr, &watcher))));
        variant.watched = watched;
        variant.found = watched.isCost ? WatchedValues{.components = 1} : std::move(watcher.found);
    }
    bindings.program = variant.program->linked;
    bindings.words.push_back(0);
    for (const Sampler& sampler : bindings.samplers) {
        bindings.words.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(
            sampler.mip == MipFilter::None ? 0 : sampler.texture->levelCount() - 1)));
    }
    return {{variant.program, glsl::shared(std::move(bindings)), original.modelToClip},
            &variant.found};
}

void chooseComponent(Shader& shader, int component) {
    glsl::Bindings bindings = glsl::bindingsOf(shader);
    bindings.words[bindings.words.size() - bindings.samplers.size() - 1] = component;
    shader.uniforms = glsl::shared(std::move(bindings));
}

}  // namespace

WatchedValues watch(const FrameInspector& inspector, const Watched& watched) {
    WatchedValues all;
    std::vector<DrawCall> draws(inspector.renderPass().draws.begin(),
                                inspector.renderPass().draws.end());
    for (DrawCall& draw : draws) {
        const auto [shader, found] = watching(draw.shader, watched);
        draw.shader = shader;
        replaceFirstColor(draw);
        all.components = std::max(all.components, found->components);
        all.isBool = all.isBool || found->isBool;
        all.otherNames.insert(found->otherNames.begin(), found->otherNames.end());
    }
    RenderPass renderPass = inspector.renderPass().withPlainColor(glm::vec4(1));
    renderPass.samples = 1;
    renderPass.draws = draws;
    all.values.resize(renderPass.size.pixelCount());
    for (int component = 0; component < std::min(all.components, 3); ++component) {
        for (DrawCall& draw : draws) {
            chooseComponent(draw.shader, component);
        }
        const Image image = inspector.imageOf(renderPass);
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            if (std::bit_cast<int>(image.pixels[i]) != noValueBits) {
                (all.values[i] ? *all.values[i] : all.values[i].emplace(0))[component] =
                    std::bit_cast<float>(image.pixels[i]);
            }
        }
    }
    return all;
}

}  // namespace raster::trace
