// Watches the key F12, whichever window has the keyboard. Only X11 lets a program do that, and its
// library is loaded by name, so that Litness does not depend on it.
#pragma once

#include <dlfcn.h>

#include <array>

#include "raster/error.h"

namespace litness {

class CaptureKey {
public:
    CaptureKey()
        : library_(dlopen("libX11.so.6", RTLD_LAZY)),
          display_(library_ != nullptr ? call<void*>("XOpenDisplay", nullptr) : nullptr) {
        if (display_ == nullptr) {
            throw raster::Error(
                "--on-key needs an X11 display; use --frame or --after in its place");
        }
    }
    CaptureKey(const CaptureKey&) = delete;
    CaptureKey& operator=(const CaptureKey&) = delete;
    ~CaptureKey() { call<int>("XCloseDisplay", display_); }

    bool isDown() const {
        constexpr unsigned long keySymbolOfF12 = 0xffc9;
        const unsigned code = call<unsigned char>("XKeysymToKeycode", display_, keySymbolOfF12);
        std::array<char, 32> keys{};
        call<int>("XQueryKeymap", display_, keys.data());
        return (keys[code / 8] >> code % 8 & 1) != 0;
    }

private:
    template <class Result, class... Arguments>
    Result call(const char* name, Arguments... arguments) const {
        return reinterpret_cast<Result (*)(Arguments...)>(dlsym(library_, name))(arguments...);
    }

    void *library_, *display_;
};

}  // namespace litness
