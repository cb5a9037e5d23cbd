#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace raster {

// In pixels, for each side. OpenGL drivers stop at about the same size.
inline constexpr int maxImageSide = 16384;

struct Size {
    int width = 0;
    int height = 0;

    bool isDrawable() const {
        return width >= 1 && height >= 1 && width <= maxImageSide && height <= maxImageSide;
    }
    std::size_t pixelCount() const { return static_cast<std::size_t>(width) * height; }
    bool operator==(const Size&) const = default;
};

struct alignas(4) Rgba8 {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    bool operator==(const Rgba8&) const = default;
};

// Rows run from the top, as in image files, with no padding between them.
struct Image {
    Size size{};
    std::vector<Rgba8> pixels{};

    void resize(Size newSize) {
        pixels.resize(newSize.pixelCount());
        size = newSize;
    }
    Rgba8& at(int x, int row) { return pixels[static_cast<std::size_t>(row) * size.width + x]; }
    const Rgba8& at(int x, int row) const {
        return pixels[static_cast<std::size_t>(row) * size.width + x];
    }
    bool operator==(const Image&) const = default;
};

}  // namespace raster
