// The tab that edits the scene. Each control is labelled with the scene key that it sets.
#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "apps/litness/viewer/panels.h"
#include "apps/litness/viewer/widgets.h"
#include "raster/scene/material_shader.h"

namespace litness {
namespace {

using Change = Workbench::Change;

constexpr ImGuiColorEditFlags colorFlags = ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR;

bool dragged(const char* label, glm::dvec3& vector, double speed) {
    return ImGui::DragScalarN(label, ImGuiDataType_Double, &vector.x, 3, static_cast<float>(speed),
                              nullptr, nullptr, "%.3g");
}

bool draggedDirection(const char* label, glm::dvec3& direction) {
    glm::dvec3 next = direction;
    const bool isChanged = dragged(label, next, 0.01) && next != glm::dvec3(0);
    direction = isChanged ? next : direction;
    return isChanged;
}

bool editLight(raster::Light& light, double sceneRadius, bool hasRoomForShadow) {
    using enum raster::LightType;
    bool isChanged = choice("type", light.type, raster::lightTypeNames);
    isChanged |= ImGui::ColorEdit3("color", &light.color.x, colorFlags);
    if (light.type == Directional) {
        isChanged |= draggedDirection("to_light", light.toLight);
    }
    if (light.type == Point || light.type == Spot) {
        isChanged |= dragged("position", light.position, sceneRadius / 100);
    }
    if (light.type == Spot) {
        isChanged |= draggedDirection("direction", light.direction);
        glm::vec2 cone(light.innerDegrees, light.outerDegrees);
        if (ImGui::DragFloat2("cone", &cone.x, 0.2f, 0, 180, "%.1f°",
                              ImGuiSliderFlags_AlwaysClamp)) {
            light.outerDegrees = std::max(cone.y, 0.1f);
            light.innerDegrees = std::min<double>(cone.x, light.outerDegrees);
            isChanged = true;
        }
    }
    if (light.type != Ambient) {
        isChanged |= choice("space", light.space, lightSpaceNames);
    }
    light.castsShadows = light.castsShadows && light.type != Ambient;
    if (light.type != Ambient && (light.castsShadows || hasRoomForShadow)) {
        isChanged |= ImGui::Checkbox("shadows", &light.castsShadows);
    }
    return isChanged;
}

void editLights(Workbench& workbench) {
    std::vector<raster::Light>& lights = workbench.scene().lights;
    bool isChanged = false;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (ImGui::TreeNodeEx(fmt::format("light {}", i).c_str(),
                              i == 0 ? ImGuiTreeNodeFlags_DefaultOpen : 0)) {
            isChanged |= editLight(lights[i], workbench.sphere().radius,
                                   std::ranges::count(lights, true, &raster::Light::castsShadows) <
                                       raster::maxShadows);
            ImGui::TreePop();
        }
    }
    if (std::ssize(lights) < raster::maxLights && ImGui::SmallButton("Add a light")) {
        lights.push_back({.toLight = {-1, 0.3, 0.5}, .color = {0.2, 0.3, 0.6}});
        isChanged = true;
    }
    if (isChanged) {
        workbench.lightsChanged();
    }
}

class ObjectEditor {
public:
    ObjectEditor(Workbench& workbench, int number)
        : workbench_(workbench), number_(number), object_(workbench.scene().objects[number]) {}

    void editMaterial() {
        if (ImGui::ColorEdit3("color", &object_.color.x, colorFlags)) {
            changed("color", listOf({glm::value_ptr(object_.color), 4}), Change::Style);
        }
        if (object_.shader || object_.materials.empty()) {
            return;
        }
        raster::Material first = object_.materials.front();
        if (!object_.materialShader && choice("shader", first.shading, raster::shadingNames)) {
            setInAll(&raster::Material::shading, first.shading, "shader",
                     std::string(raster::shadingNames[static_cast<int>(first.shading)]));
        }
        using enum raster::Shading;
        if (first.shading == Gouraud || first.shading == Phong || first.shading == BlinnPhong) {
            glm::vec3 specular =
                first.specular.value_or(glm::vec3(first.shading == Gouraud ? 0 : 0.5f));
            if (ImGui::ColorEdit3("specular", &specular.x, colorFlags)) {
                setInAll(&raster::Material::specular, specular, "specular",
                         listOf({&specular.x, 3}));
            }
            slide("shininess", &raster::Material::shininess, 32, 256);
        } else if (first.shading == Pbr) {
            slide("metallic", &raster::Material::metallic, 0, 1);
            slide("roughness", &raster::Material::roughness, 0.5f, 1);
        }
    }

    void editMesh() {
        constexpr std::array<std::string_view, 3> wireframes{"none", "over", "only"},
            strokes{"none", "face", "vertex"};
        pick("normals", object_.normals, normalsNames);
        const double least = 0, most = 180;
        if (object_.normals == raster::Normals::Crease &&
            ImGui::SliderScalar("crease_angle", ImGuiDataType_Double, &object_.creaseDegrees,
                                &least, &most, "%.0f°", ImGuiSliderFlags_AlwaysClamp)) {
            changed("crease_angle", fmt::to_string(object_.creaseDegrees), Change::Meshes);
        }
        pick("show_normals", object_.overlays.normals, strokes);
        pick("wireframe", object_.overlays.wireframe, wireframes);
        if (raster::Cull cull =
                object_.materials.empty() ? raster::Cull::None : object_.materials.front().cull;
            choice("cull", cull, raster::cullNames)) {
            setInAll(&raster::Material::cull, cull, "cull",
                     std::string(raster::cullNames[static_cast<int>(cull)]));
        }
    }

    // Shows a control for each uniform that the scene does not set by itself, and that fits on a
    // line.
    void editUniforms() {
        if (!object_.shader && !object_.materialShader) {
            return;
        }
        const raster::UserShader own =
            object_.shader ? *object_.shader : object_.materialShader->prototype();
        raster::GlslShader shader = own.unfed();
        std::set<std::string> taken;
        if (object_.materialShader) {
            object_.materialShader->applyPresets(shader);
            taken = raster::MaterialShader::uniformsSetByScene();
        }
        for (const raster::GlslUniform& uniform : shader.uniforms()) {
            if (uniform.scalar != raster::GlslUniform::Scalar::Texture && uniform.columns == 1 &&
                uniform.length == 1 && !own.feeds(uniform.name) && !taken.contains(uniform.name)) {
                editUniform(uniform, shader.get(uniform.name));
            }
        }
    }

private:
    static std::string listOf(std::span<const float> numbers) {
        return fmt::format("[{}]", fmt::join(numbers, ", "));
    }

    void changed(std::string_view key, const std::string& value, Change change) {
        workbench_.changed(fmt::format("object.{}.{}", number_, key), value, change);
    }

    template <class Field, class Value>
    void setInAll(Field raster::Material::* field, const Value& value, std::string_view key,
                  const std::string& text) {
        for (raster::Material& material : object_.materials) {
            material.*field = value;
        }
        changed(key, text, Change::Style);
    }

    void slide(const char* key, std::optional<float> raster::Material::* field, float byDefault,
               float most) {
        if (float value = (object_.materials.front().*field).value_or(byDefault);
            ImGui::SliderFloat(key, &value, 0, most, "%.3g", ImGuiSliderFlags_AlwaysClamp)) {
            setInAll(field, value, key, fmt::to_string(value));
        }
    }

    template <class Enum>
    void pick(const char* key, Enum& value, std::span<const std::string_view> names) {
        if (choice(key, value, names)) {
            changed(key, std::string(names[static_cast<int>(value)]), Change::Meshes);
        }
    }

    void editUniform(const raster::GlslUniform& uniform, std::vector<double> numbers) {
        using enum raster::GlslUniform::Scalar;
        const std::string& name = uniform.name;
        const double least = uniform.scalar == Float ? -1e30
                             : uniform.scalar == Int ? -1e9
                                                     : 0,
                     most = uniform.scalar == Float ? 1e30 : 1e9;
        const auto speed = static_cast<float>(
            std::max(std::abs(numbers[0]) / 100, uniform.scalar == Float ? 0.005 : 0.1));
        ImGui::PushID("uniforms");
        bool isOn = numbers[0] != 0;
        const bool isSwitch = uniform.scalar == Bool && numbers.size() == 1;
        const bool isChanged =
            isSwitch ? ImGui::Checkbox(name.c_str(), &isOn)
                     : ImGui::DragScalarN(name.c_str(), ImGuiDataType_Double, numbers.data(),
                                          uniform.rows, speed, &least, &most,
                                          uniform.scalar == Float ? "%.4g" : "%.0f",
                                          ImGuiSliderFlags_AlwaysClamp);
        ImGui::PopID();
        if (!isChanged) {
            return;
        }
        for (double& number : numbers) {
            number = isSwitch                  ? static_cast<double>(isOn)
                     : uniform.scalar == Float ? number
                                               : std::round(number);
        }
        if (object_.shader) {
            object_.shader =
                std::make_shared<const raster::UserShader>(object_.shader->with(name, numbers));
        } else {
            object_.materialShader = std::make_shared<const raster::MaterialShader>(
                object_.materialShader->with({[=](raster::GlslShader& shader) {
                    raster::setIfDeclared(shader, name, std::span<const double>(numbers));
                }}));
        }
        changed("uniforms." + name, fmt::to_string(fmt::join(numbers, ", ")), Change::Style);
    }

    Workbench& workbench_;
    int number_;
    raster::Object& object_;
};

// The slider spans whole minutes. Its end stays put while it is dragged there.
bool editTime(double start, double& seconds) {
    const double least = 0, most = 60 * std::max(std::ceil((start + seconds) / 60), 1.0);
    double time = start + seconds;
    const bool isMoved =
        ImGui::SliderScalar("time", ImGuiDataType_Double, &time, &least, &most, "%.2f s");
    seconds = isMoved ? time - start : seconds;
    return isMoved;
}

void editMistakes(Workbench& workbench) {
    for (const raster::MistakeKind& kind : raster::mistakeKinds) {
        bool& isMade = workbench.scene().mistakes.*kind.isMade;
        if (ImGui::Checkbox(std::string(kind.key).c_str(), &isMade)) {
            workbench.changed(fmt::format("mistakes.{}", kind.key), fmt::to_string(isMade),
                              Change::Frame);
        }
        tooltip(kind.meaning);
    }
}

}  // namespace

bool showScenePanel(Workbench& workbench, int& object, double& seconds) {
    if (!workbench.hasScene()) {
        quietText("This frame has no scene to change.");
        return false;
    }
    const std::vector<raster::Object>& objects = workbench.scene().objects;
    const auto fillsScreen = [](const raster::Object& each) {
        return each.shader && each.shader->fillsScreen();
    };
    const bool hasGeometry = !std::ranges::all_of(objects, fillsScreen);
    const int objectCount = static_cast<int>(objects.size());
    ImGui::BeginChild("scene");
    ImGui::PushItemWidth(-8 * ImGui::GetFontSize());
    const bool hasMovedTime =
        workbench.isAnimated() && editTime(workbench.scene().seconds, seconds);
    if (hasGeometry && ImGui::CollapsingHeader("Lights", ImGuiTreeNodeFlags_DefaultOpen)) {
        editLights(workbench);
    }
    if (objectCount > 0 && ImGui::CollapsingHeader(hasGeometry ? "Object" : "Uniforms",
                                                   ImGuiTreeNodeFlags_DefaultOpen)) {
        if (objectCount > 1) {
            ImGui::SliderInt("object", &object, 0, objectCount - 1);
        }
        object = std::clamp(object, 0, objectCount - 1);
        ObjectEditor editor(workbench, object);
        if (fillsScreen(objects[object])) {
            editor.editUniforms();
        } else {
            editor.editMaterial();
            editor.editUniforms();
            editor.editMesh();
        }
    }
    if (hasGeometry && ImGui::CollapsingHeader("Mistakes", ImGuiTreeNodeFlags_DefaultOpen)) {
        editMistakes(workbench);
    }
    ImGui::PopItemWidth();
    ImGui::EndChild();
    return hasMovedTime;
}

}  // namespace litness
