// Records a draw's indices and attributes. Only the range of vertices that the draw uses is read,
// and each attribute is stored with its elements side by side, wherever the program keeps it.
#pragma once

#include "glcheck/preload/call.h"
#include "glcheck/preload/programs.h"

namespace glcheck::preload {

// The arguments of any of OpenGL's functions that draw.
struct DrawRange {
    GLenum mode = GL_TRIANGLES;
    int first = 0, count = 0;  // With indices, `first` is added to each of them.
    GLenum indexType = GL_NONE;
    Word indices = 0;  // an address, or an offset into the element buffer
    int instances = 1, firstInstance = 0;
};

// A call such as glMultiDrawArrays() has several ranges.
std::vector<DrawRange> rangesOf(const Call& call);

// Throws Unsupported.
void readVertices(const DrawRange& range, const LinkedProgram& program, Parts& parts,
                  raster::manifest::DrawEntry& draw);

}  // namespace glcheck::preload
