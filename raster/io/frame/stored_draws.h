// Makes the draws of a captured frame. Draws that have the same vertices share a mesh.
#pragma once

#include "raster/io/frame/archive.h"
#include "raster/io/frame/stored_programs.h"

namespace raster {

class StoredDraws {
public:
    // This keeps both references.
    StoredDraws(StoredPrograms& programs, const ReadPart& readPart)
        : programs_(programs), readPart_(readPart) {}

    // Returns the draw, or a sentence on why Litness cannot make it. Throws Error if the file is
    // damaged.
    std::variant<DrawCall, std::string> drawOf(const manifest::DrawEntry& entry, int colorTargets);

private:
    std::shared_ptr<const Mesh> meshOf(const manifest::DrawEntry& entry);
    std::vector<VertexAttribute> attributesOf(const manifest::DrawEntry& entry, bool ofInstances);

    StoredPrograms& programs_;
    const ReadPart& readPart_;
    std::map<std::string, std::shared_ptr<const Mesh>> meshes_;
    std::map<std::string, std::shared_ptr<const std::vector<std::byte>>> buffers_;
    std::size_t vertexCount_ = 0;
};

}  // namespace raster
