// An X server of the test's own, with a keyboard, a mouse and a camera pointed at its screen.
#pragma once

#include "tests/support/expect.h"
#include "tests/support/process.h"

namespace raster::test {

class VirtualDesktop {
public:
    // Whether Xvfb, xdotool and xwd are there.
    static bool isAvailable();

    VirtualDesktop();

    // What a program needs to open its windows here.
    Strings environment() const;

    // Waits for a window with this in its title, gives it the keyboard, and returns its number.
    std::string focus(const std::string& title) const;

    // Throws if xdotool fails.
    void xdotool(Strings arguments) const;

    // Has no pixels if the window is gone, or changed its size at that moment.
    Image screenshot(const std::string& window) const;

private:
    Process server_;
    std::string display_;
};

}  // namespace raster::test
