// Keeps track of the program's OpenGL contexts, and of the window that each thread draws into.
#pragma once

#include "glcheck/preload/call.h"
#include "raster/image.h"

namespace glcheck::preload {

// What a thread has made current. Each value is a handle of GLX's or of EGL's.
struct CurrentContext {
    Word context = 0, window = 0, readWindow = 0;
    bool isEgl = false;

    bool operator==(const CurrentContext&) const = default;
};

// Returns this thread's own.
CurrentContext& currentContext();

// Contexts that share their objects form a share group. A name such as "texture 3" means the same
// object only within one group.
void noteNewContext(Word context, Word sharesWith);
int currentShareGroup();

// Returns an empty size if the current context has no window.
raster::Size windowSize();

}  // namespace glcheck::preload
