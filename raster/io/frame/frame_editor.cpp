#include "raster/io/frame/frame_editor.h"

#include <fmt/core.h>

#include "raster/error.h"

namespace raster {

FrameEditor::FrameEditor(std::shared_ptr<const CapturedFrame> captured)
    : captured_(std::move(captured)), programs_(*captured_->programs), frame_(captured_->frame) {}

const manifest::ProgramEntry* FrameEditor::programAt(DrawPlace place) const {
    const manifest::DrawEntry* entry = captured_->entryOf(place.pass, place.draw);
    return entry != nullptr && !entry->clear ? &captured_->manifest.programs[entry->program]
                                             : nullptr;
}

GlslShader FrameEditor::shaderAt(DrawPlace place) {
    const manifest::DrawEntry* entry = captured_->entryOf(place.pass, place.draw);
    const auto edited = editedEntries_.find(entry);
    const std::size_t colorTargets =
        place.pass < frame_.passes.size() ? frame_.passes[place.pass].colors.size() : 1;
    std::variant<GlslShader, std::string> made = programs_.shaderOf(
        edited != editedEntries_.end() ? edited->second : *entry, static_cast<int>(colorTargets));
    if (const std::string* reason = std::get_if<std::string>(&made)) {
        throw Error(fmt::format("draw {} of pass {} {}", place.draw, place.pass, *reason));
    }
    return std::get<GlslShader>(std::move(made));
}

std::vector<DrawPlace> FrameEditor::drawsOfSameProgram(DrawPlace place) const {
    std::vector<DrawPlace> places;
    for (std::size_t pass = 0; pass < captured_->drawEntries.size(); ++pass) {
        for (std::size_t draw = 0; draw < captured_->drawEntries[pass].size(); ++draw) {
            if (programAt({pass, draw}) == programAt(place)) {
                places.push_back({pass, draw});
            }
        }
    }
    return places;
}

void FrameEditor::remake(std::span<const DrawPlace> places) {
    Frame frame = frame_;
    for (const DrawPlace place : places) {
        std::vector<DrawCall>& draws =
            place.pass < frame.passes.size() ? frame.passes[place.pass].draws : frame.draws;
        draws[place.draw].shader = shaderAt(place).shader();
    }
    frame.validate();
    frame_ = std::move(frame);
    hasChanges_ = true;
}

void FrameEditor::setText(DrawPlace place, const std::string& part, const std::string& text) {
    const StoredPrograms before = programs_;
    programs_.setText(part, text);
    try {
        remake(drawsOfSameProgram(place));
    } catch (const Error&) {
        programs_ = before;
        throw;
    }
}

void FrameEditor::setUniform(DrawPlace place, const std::string& path,
                             const std::vector<double>& value) {
    GlslShader shader = shaderAt(place);
    const std::vector<double> before = shader.get(path);
    shader.set(path, value);  // This throws if the value does not fit.
    std::vector<DrawPlace> places = drawsOfSameProgram(place);
    std::erase_if(places, [&](DrawPlace other) {
        const bool isSame = other.pass == place.pass && other.draw == place.draw;
        return !isSame && shaderAt(other).get(path) != before;
    });
    for (const DrawPlace each : places) {
        const manifest::DrawEntry* entry = captured_->entryOf(each.pass, each.draw);
        editedEntries_.try_emplace(entry, *entry).first->second.uniforms[path] = value;
    }
    remake(places);
}

}  // namespace raster
