// The Edit tab, which takes the Scene tab's place for a captured frame. It changes the uniforms and
// the shaders of one draw's program.
#include <fmt/format.h>

#include "apps/litness/viewer/panels.h"
#include "apps/litness/viewer/widgets.h"

namespace litness {
namespace {

// Shows a row of numbers for each column of a matrix. Returns whether the user has changed one.
bool editNumbers(const std::string& path, const raster::GlslUniform& uniform,
                 std::vector<double>& numbers) {
    const bool isFloat = uniform.scalar == raster::GlslUniform::Scalar::Float;
    bool isChanged = false;
    for (int column = 0; column < uniform.columns; ++column) {
        const std::string label = uniform.columns == 1 ? path : fmt::format("{}[{}]", path, column);
        isChanged |= ImGui::DragScalarN(label.c_str(), ImGuiDataType_Double,
                                        &numbers[static_cast<std::size_t>(column) * uniform.rows],
                                        uniform.rows, isFloat ? 0.01f : 0.1f, nullptr, nullptr,
                                        isFloat ? "%.3f" : "%.0f");
    }
    return isChanged;
}

void editUniforms(Workbench& workbench, raster::DrawPlace place) {
    const raster::GlslShader shader = workbench.editor()->shaderAt(place);
    for (const raster::GlslUniform& uniform : shader.uniforms()) {
        const bool isArray = uniform.length > 1;
        if (uniform.scalar == raster::GlslUniform::Scalar::Texture ||
            (isArray && !ImGui::TreeNode(uniform.name.c_str()))) {
            continue;
        }
        for (int element = 0; element < uniform.length; ++element) {
            const std::string path =
                isArray ? fmt::format("{}[{}]", uniform.name, element) : uniform.name;
            if (std::vector<double> numbers = shader.get(path);
                editNumbers(path, uniform, numbers)) {
                workbench.edit(
                    [&](raster::FrameEditor& editor) { editor.setUniform(place, path, numbers); });
            }
        }
        if (isArray) {
            ImGui::TreePop();
        }
    }
}

// ImGui calls this when the text has outgrown its buffer.
int growText(ImGuiInputTextCallbackData* data) {
    std::string& text = *static_cast<std::string*>(data->UserData);
    text.resize(data->BufTextLen);
    data->Buf = text.data();
    return 0;
}

}  // namespace

void DrawEditor::editText(Workbench& workbench, raster::DrawPlace place, const std::string& part) {
    std::string& text = drafts_.try_emplace(part, workbench.editor()->textOf(part)).first->second;
    bool isWanted = ImGui::Button("Draw with this text");
    tooltip("Ctrl and Enter");
    isWanted |= ImGui::InputTextMultiline("##text", text.data(), text.capacity() + 1, {-1, -1},
                                          ImGuiInputTextFlags_CallbackResize |
                                              ImGuiInputTextFlags_EnterReturnsTrue |
                                              ImGuiInputTextFlags_AllowTabInput,
                                          growText, &text);
    if (isWanted) {
        workbench.edit([&](raster::FrameEditor& editor) { editor.setText(place, part, text); });
    }
}

void DrawEditor::show(Workbench& workbench, raster::DrawPlace place) {
    const raster::manifest::ProgramEntry* program = workbench.editor()->programAt(place);
    if (program == nullptr) {
        return quietText("Click a pixel, or choose a draw in the Passes tab, to edit its program.");
    }
    wrappedText(fmt::format("Draw {} of pass {} uses {}. R undoes every edit.", place.draw,
                            place.pass, program->label));
    ImGui::BeginTabBar("stages");
    if (ImGui::BeginTabItem("Uniforms")) {
        ImGui::BeginChild("uniforms");
        ImGui::PushItemWidth(-12 * ImGui::GetFontSize());
        editUniforms(workbench, place);
        ImGui::PopItemWidth();
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
    for (const auto& [name, part] : {std::pair("Vertex", &program->vertex),
                                     {"Geometry", &program->geometry},
                                     {"Fragment", &program->fragment}}) {
        if (!part->empty() && ImGui::BeginTabItem(name)) {
            ImGui::PushID(part->c_str());
            editText(workbench, place, *part);
            ImGui::PopID();
            ImGui::EndTabItem();
        }
    }
    ImGui::EndTabBar();
}

}  // namespace litness
