// Changes the shaders and the uniforms of a captured frame, so that it can be drawn again with
// them. The frame's file is left as it is.
#pragma once

#include "raster/io/frame/captured_frame.h"

namespace raster {

// A draw is known by its pass and by its number there. The image is the last pass.
struct DrawPlace {
    std::size_t pass = 0, draw = 0;
};

class FrameEditor {
public:
    explicit FrameEditor(std::shared_ptr<const CapturedFrame> captured);

    const Frame& frame() const { return frame_; }
    bool hasChanges() const { return hasChanges_; }

    // Returns null for a clear, or for a draw that Litness has made itself. The functions below
    // must not be given such a draw.
    const manifest::ProgramEntry* programAt(DrawPlace place) const;

    GlslShader shaderAt(DrawPlace place);
    const std::string& textOf(const std::string& part) const {
        return programs_.inputs().texts.at(part);
    }

    // If one of these throws Error, the frame stays as it was. A uniform is also changed in the
    // program's other draws, where it has had the same value.
    void setText(DrawPlace place, const std::string& part, const std::string& text);
    void setUniform(DrawPlace place, const std::string& path, const std::vector<double>& value);

private:
    std::vector<DrawPlace> drawsOfSameProgram(DrawPlace place) const;
    void remake(std::span<const DrawPlace> places);

    std::shared_ptr<const CapturedFrame> captured_;
    StoredPrograms programs_;
    Frame frame_;
    std::map<const manifest::DrawEntry*, manifest::DrawEntry> editedEntries_;
    bool hasChanges_ = false;
};

}  // namespace raster
