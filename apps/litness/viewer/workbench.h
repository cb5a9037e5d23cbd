// The scene that the window shows, with the edits that the user has made. An edit is applied at
// once. It is also recorded in the KEY=VALUE form of --set, so that it can be applied again after a
// reload, and saved to a scene file.
#pragma once

#include <filesystem>
#include <map>

#include "apps/litness/common/input.h"
#include "raster/io/frame/frame_editor.h"
#include "raster/scene/build_frame.h"

namespace litness {

class Workbench {
public:
    // Says how much must be rebuilt after an edit. Each value includes the ones before it.
    enum class Change : std::uint8_t { None, Frame, Style, Meshes };

    // If one of these throws raster::Error, the scene stays as it was.
    Workbench(std::string input, Options options);
    // This takes an input that is already loaded.
    Workbench(std::string input, FrameSource source);
    void open(const std::string& input);  // This drops the settings of the last input.
    void reload(bool keepsChanges);

    const std::string& input() const { return input_; }
    const raster::FilesRead& files() const { return files_; }

    // Rebuilds whatever the edits have affected, and returns the source of frames. References into
    // the scene's earlier geometry are no longer valid afterwards.
    const FrameSource& upToDateSource();

    raster::Size size() const { return source_.size(); }
    void resize(raster::Size size) { source_.resize(size); }
    bool isAnimated() const { return source_.isAnimated(); }
    bool hasFeedback() const { return hasScene() && source_.loadedScene()->scene.feedback; }
    bool readsKeyboard() const {
        return hasScene() && source_.loadedScene()->scene.keyboardStandIn;
    }
    bool followsPointer() const {
        return hasScene() && source_.loadedScene()->scene.followsPointer();
    }

    // Returns the axes of the camera after it has been moved. With no scene they are the world's.
    glm::dmat3 eyeToWorld(const raster::CameraMove& move) const;

    // These two return null unless the frame was captured from a program.
    const raster::CapturedFrame* captured() const { return source_.captured(); }
    raster::FrameEditor* editor();

    // Changes a captured frame. If that fails, the frame stays as it was, and takeEditError() says
    // why. That gives an empty text after an edit that has worked, and nothing if there was none.
    void edit(const std::function<void(raster::FrameEditor&)>& change);
    std::optional<std::string> takeEditError() { return std::exchange(editError_, std::nullopt); }

    bool hasChanges() const { return !changes_.empty() || (editor_ && editor_->hasChanges()); }
    bool needsRepaint() const { return pending_ != Change::None; }

    // Everything below needs a scene.
    bool hasScene() const { return source_.loadedScene() != nullptr; }

    // Whoever changes the scene must call changed(), with the scene key and its value in TOML.
    raster::Scene& scene() { return source_.loadedScene()->scene; }
    void changed(const std::string& key, const std::string& value, Change change);
    void lightsChanged();

    const raster::BoundingSphere& sphere() const { return source_.loadedScene()->geometry.sphere; }

    // The first changes every object, and the second every light. Both return the new value's name.
    std::string_view toggleFlatNormals();
    std::string_view nextLightSpace();

    // Puts the camera a little to the side and above, as close as it can be with everything in
    // view.
    void fitCamera();

    // Returns the text of a scene file that reproduces the present picture when saved in `folder`.
    std::string asFile(const raster::Pose& pose, const std::filesystem::path& folder);

private:
    std::vector<std::string> settings() const;

    std::string input_;
    Options options_;
    raster::FilesRead files_;
    FrameSource source_;
    std::map<std::string, std::string> changes_;
    std::optional<raster::FrameEditor> editor_;
    std::optional<std::string> editError_;
    Change pending_ = Change::Frame;
};

inline constexpr std::array<std::string_view, 4> normalsNames{"auto", "flat", "smooth", "crease"};
inline constexpr std::array<std::string_view, 3> lightSpaceNames{"world", "model", "view"};

}  // namespace litness
