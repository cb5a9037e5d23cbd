#include "glcheck/preload/contexts.h"

#include <dlfcn.h>
#include <epoxy/egl.h>

#include <map>
#include <mutex>

namespace glcheck::preload {
namespace {

struct ShareGroups {
    std::mutex mutex;
    std::map<Word, int> ofContext;
    int count = 0;
};

// This is never destroyed, since a program may still call OpenGL while it exits.
ShareGroups& shareGroups() {
    static auto* const groups = new ShareGroups;
    return *groups;
}

}  // namespace

CurrentContext& currentContext() {
    static thread_local CurrentContext current;
    return current;
}

void noteNewContext(Word context, Word sharesWith) {
    ShareGroups& groups = shareGroups();
    const std::scoped_lock lock(groups.mutex);
    groups.ofContext[context] = sharesWith != 0 ? groups.ofContext[sharesWith] : ++groups.count;
}

int currentShareGroup() {
    const std::scoped_lock lock(shareGroups().mutex);
    return shareGroups().ofContext[currentContext().context];
}

// GLX's functions are looked up by name, so that building needs none of X11's headers.
raster::Size windowSize() {
    const CurrentContext& current = currentContext();
    raster::Size size{};
    if (current.window != 0 && current.isEgl) {
        eglQuerySurface(eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW), EGL_WIDTH,
                        &size.width);
        eglQuerySurface(eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW), EGL_HEIGHT,
                        &size.height);
    } else if (current.window != 0) {
        constexpr int glxWidth = 0x801d, glxHeight = 0x801e;
        void* const glx = dlopen("libGL.so.1", RTLD_LAZY);
        void* const display = reinterpret_cast<void* (*)()>(dlsym(glx, "glXGetCurrentDisplay"))();
        const auto query =
            reinterpret_cast<void (*)(void*, Word, int, int*)>(dlsym(glx, "glXQueryDrawable"));
        query(display, current.window, glxWidth, &size.width);
        query(display, current.window, glxHeight, &size.height);
    }
    return size;
}

}  // namespace glcheck::preload
