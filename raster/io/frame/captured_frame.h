// A frame that was captured from an OpenGL program, together with what its driver made of it.
#pragma once

#include "raster/io/frame/archive.h"
#include "raster/io/frame/stored_programs.h"

namespace raster {

struct CapturedFrame {
    manifest::Manifest manifest;
    Frame frame;

    // For each of the frame's passes and then for its image, the entries that its draws come from.
    // The list is empty or has a null where Litness has made draws itself, as it does for a blit.
    std::vector<std::vector<const manifest::DrawEntry*>> drawEntries;

    const manifest::DrawEntry* entryOf(std::size_t pass, std::size_t draw) const {
        return pass < drawEntries.size() && draw < drawEntries[pass].size()
                   ? drawEntries[pass][draw]
                   : nullptr;
    }

    std::optional<StoredPrograms> programs;  // This always has a value once the frame is read.

    // A sentence for each thing that the frame leaves out. Frame::notDrawn has them too.
    std::vector<std::string> unsupported;
    std::vector<manifest::Note> notes;  // Each says which draw it is about.

    // These are the driver's image and its profile, which is empty if it could not be measured.
    Image pixels;
    std::string profile;

    // For each render pass but the last, what the driver left in each of its buffers, in the order
    // of RenderPass::forEachBuffer(). A texture is null if it was not recorded.
    std::vector<std::vector<std::shared_ptr<const Texture>>> passImages;
};

bool isCapturedFrameFile(const std::filesystem::path& path);

// Throws Error if there are any settings of the form KEY=VALUE for this captured frame.
void refuseSettings(const std::string& input, const std::vector<std::string>& settings);

// Both throw Error. A draw that Litness cannot make is no error, and is listed as unsupported.
std::shared_ptr<const CapturedFrame> readCapturedFrame(const std::filesystem::path& path);
std::shared_ptr<const CapturedFrame> capturedFrameOf(const ReadPart& readPart);

}  // namespace raster
