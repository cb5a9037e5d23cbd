// Makes a program's calls to OpenGL come to our handlers. A program finds a function by linking to
// it, or by glXGetProcAddress() or eglGetProcAddress(), or by dlsym(). This library is loaded
// before all others, so it can stand in for each of those.

#include <dlfcn.h>

#include <atomic>
#include <tuple>
#include <utility>

#include "glcheck/preload/call.h"

#define EXPORTED extern "C" __attribute__((visibility("default")))
#define ANY_PARAMETERS                                                                        \
    Word w0, Word w1, Word w2, Word w3, Word w4, Word w5, Word w6, Word w7, Word w8, Word w9, \
        Word w10, Word w11, Word w12, Word w13, Word w14, Word w15, double f0, double f1,     \
        double f2, double f3, double f4, double f5, double f6, double f7

namespace glcheck::preload {

using AnyFunction = Word(ANY_PARAMETERS);

Word Call::forward() const {
    return std::apply(reinterpret_cast<AnyFunction*>(function), std::tuple_cat(words, floats));
}

namespace {

using Dlsym = void*(void*, const char*);
using GetProcAddress = void*(const char*);

// dlvsym() is the one way to ask for the real dlsym() without calling our own.
Dlsym* realDlsym() {
    static std::atomic<void*> found = nullptr;
    for (const char* version : {"GLIBC_2.34", "GLIBC_2.17", "GLIBC_2.2.5"}) {
        found = found != nullptr ? found.load() : dlvsym(RTLD_NEXT, "dlsym", version);
    }
    return reinterpret_cast<Dlsym*>(found.load());
}

// A plug-in may have loaded OpenGL's libraries privately, and RTLD_NEXT does not look in those.
void* exportedByOpenGl(const char* name) {
    void* found = realDlsym()(RTLD_NEXT, name);
    for (const char* file :
         {"libGL.so.1", "libOpenGL.so.0", "libGLX.so.0", "libEGL.so.1", "libGLESv2.so.2"}) {
        void* library = found == nullptr ? dlopen(file, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
        found = library != nullptr ? realDlsym()(library, name) : found;
    }
    return found;
}

struct Hook {
    const char* name;
    Handler* handler;
    AnyFunction* own;
    std::atomic<void*> real = nullptr;
};

// Our handlers call OpenGL too, and those calls go straight to the driver.
thread_local bool isInHandler = false;

Word dispatch(Hook& hook, Call call) {
    hook.real = hook.real != nullptr ? hook.real.load() : exportedByOpenGl(hook.name);
    call.name = hook.name;
    call.function = hook.real;
    if (isInHandler) {
        return call.forward();
    }
    isInHandler = true;
    const Word result = hook.handler(call);
    isInHandler = false;
    return result;
}

}  // namespace

#define HOOK(name, handler)                                                                      \
    EXPORTED Word name(ANY_PARAMETERS);                                                          \
    constinit Hook name##Hook{#name, handler, name};                                             \
    EXPORTED Word name(ANY_PARAMETERS) {                                                         \
        return dispatch(name##Hook, {.words = {w0, w1, w2, w3, w4, w5, w6, w7, w8, w9, w10, w11, \
                                               w12, w13, w14, w15},                              \
                                     .floats = {f0, f1, f2, f3, f4, f5, f6, f7}});               \
    }
#include "glcheck/preload/hooked_functions.h"
#undef HOOK

EXPORTED void* glXGetProcAddress(const char* name);
EXPORTED void* glXGetProcAddressARB(const char* name);
EXPORTED void* eglGetProcAddress(const char* name);

namespace {

constinit Hook* const hooks[] = {
#define HOOK(name, handler) &name##Hook,
#include "glcheck/preload/hooked_functions.h"  // NOLINT(readability-duplicate-include)
#undef HOOK
};

// Returns what the program should get for a name, given what the real lookup has found.
void* standInFor(const char* name, void* found) {
    const auto replacedBy = [&](auto* function) {
        void* own = reinterpret_cast<void*>(function);
        found = found == own ? exportedByOpenGl(name) : found;
        return found != nullptr ? own : nullptr;
    };
    const std::string_view wanted = name;
    for (Hook* hook : hooks) {
        if (wanted == hook->name) {
            void* own = replacedBy(hook->own);
            hook->real = hook->real != nullptr ? hook->real.load() : found;
            return own;
        }
    }
    return wanted == "glXGetProcAddress"      ? replacedBy(glXGetProcAddress)
           : wanted == "glXGetProcAddressARB" ? replacedBy(glXGetProcAddressARB)
           : wanted == "eglGetProcAddress"    ? replacedBy(eglGetProcAddress)
                                              : found;
}

void* lookUpBy(const char* lookup, std::atomic<void*>& real, const char* name) {
    real = real != nullptr ? real.load() : exportedByOpenGl(lookup);
    return real != nullptr && name != nullptr
               ? standInFor(name, reinterpret_cast<GetProcAddress*>(real.load())(name))
               : nullptr;
}

}  // namespace

EXPORTED void* glXGetProcAddressARB(const char* name) {
    static std::atomic<void*> real = nullptr;
    return lookUpBy("glXGetProcAddressARB", real, name);
}

EXPORTED void* glXGetProcAddress(const char* name) {
    return glXGetProcAddressARB(name);
}

EXPORTED void* eglGetProcAddress(const char* name) {
    static std::atomic<void*> real = nullptr;
    return lookUpBy("eglGetProcAddress", real, name);
}

}  // namespace glcheck::preload

// RTLD_NEXT means the library after the caller's, so the last line must be compiled as a jump. The
// real function then sees the program as its caller.
EXPORTED void* dlsym(void* handle, const char* name) noexcept {
    using namespace glcheck::preload;
    const std::string_view wanted = name;
    if (handle != RTLD_NEXT && (wanted.starts_with("gl") || wanted.starts_with("egl"))) {
        return standInFor(name, realDlsym()(handle, name));
    }
    return reinterpret_cast<void* (*)(void*, const char*) noexcept>(realDlsym())(handle, name);
}
