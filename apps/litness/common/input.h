// Loads the INPUT that a command is given, applying the flags that all commands share.
#pragma once

#include <string>
#include <vector>

#include "apps/litness/common/frame_source.h"
#include "raster/io/scene/scene_file.h"
#include "raster/renderer.h"

namespace litness {

struct Options {
    std::vector<std::string> settings;  // Each is a KEY=VALUE, from --set or --size.
    int threads = 0;                    // 0 means one thread for each core.
    bool json = false;
    // If a frame has just been captured, it stands for the INPUT, which is only its name.
    std::shared_ptr<const raster::CapturedFrame> captured{};
};

void warnOfUnsupported(const raster::CapturedFrame& captured);
void printWarning(const std::string& message);

// load() reads a scene, model or shader. prepared() builds the meshes of a scene that is already in
// memory. Both print warnings as they arise, and throw raster::Error.
FrameSource load(const std::string& input, const Options& options,
                 raster::FilesRead* filesRead = nullptr);
LoadedScene prepared(raster::Scene scene, const raster::Warn& warn = printWarning);

// Adds to `files` the paths that load() would read. It prints no warning and throws no
// raster::Error, since load() will do both later.
void addFilesOf(const std::string& input, const Options& options, raster::FilesRead& files);

// Throws raster::Error if a shader of the frame has an endless loop. Such a loop can hang an OpenGL
// driver, so a frame whose shaders have loops is first drawn on the CPU, which detects it.
void checkLoopsEnd(const raster::Frame& frame, raster::Renderer& cpu);

}  // namespace litness
