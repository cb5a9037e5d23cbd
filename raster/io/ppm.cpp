#include "raster/io/ppm.h"

#include <fmt/format.h>

#include "raster/error.h"
#include "raster/io/lines.h"
#include "raster/text.h"

namespace raster {
namespace {

class PpmReader {
public:
    PpmReader(const std::filesystem::path& name, std::string_view bytes)
        : name_(name), rest_(withoutByteOrderMark(bytes)) {}

    Image read() {
        const char kind = rest_[1];
        rest_.remove_prefix(2);
        isText_ = kind <= '3';
        const std::size_t channels = kind == '3' || kind == '6' ? 3 : 1;
        const Size size{number(), number()};
        greatest_ = number();
        if (!size.isDrawable() || greatest_ < 1 || greatest_ > 65535) {
            fail(fmt::format(
                "its sides must be from 1 to {} pixels, and its greatest value from 1 to 65535",
                maxImageSide));
        }
        const std::size_t needed =
            size.pixelCount() * channels * (!isText_ && greatest_ > 255 ? 2 : 1);
        // One blank ends the header. A program on Windows may have made two of it.
        rest_.remove_prefix(isText_ || rest_.empty()                                  ? 0
                            : rest_.starts_with("\r\n") && rest_.size() == needed + 2 ? 2
                                                                                      : 1);
        if (rest_.size() < needed) {
            fail("the file ends too soon; save it again");
        }
        if (!isText_ && rest_.size() > needed + 2) {
            fail("it has more bytes than its size needs; on Windows, open the file in binary mode");
        }
        Image image;
        image.resize(size);
        for (Rgba8& pixel : image.pixels) {
            const std::uint8_t first = level();
            pixel = channels == 1 ? Rgba8{first, first, first, 255}
                                  : Rgba8{first, level(), level(), 255};
        }
        return image;
    }

private:
    [[noreturn]] void fail(std::string_view problem) const {
        throw Error(fmt::format("{}: {}", name_.string(), problem));
    }

    // Bytes may follow, so it leaves the blank after the number.
    int number() {
        while (!rest_.empty() && (isBlank(rest_[0]) || rest_[0] == '#')) {
            rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find('\n'), rest_.size()) : 1);
        }
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\r\n#"));
        rest_.remove_prefix(word.size());
        const std::optional<int> value = numberIn<int>(word);
        if (!value) {
            fail(word.empty() ? "the file ends too soon; save it again"
                              : fmt::format(R"("{}" is not a whole number; correct it)",
                                            word.substr(0, 20)));
        }
        return *value;
    }

    std::uint8_t level() {
        int value = isText_ ? number() : 0;
        for (int i = 0; !isText_ && i < (greatest_ > 255 ? 2 : 1); ++i) {
            value = value << 8 | static_cast<std::uint8_t>(rest_[0]);
            rest_.remove_prefix(1);
        }
        if (value < 0 || value > greatest_) {
            fail(fmt::format(
                "it has the value {}, outside 0 to {}; clamp colours before you write them", value,
                greatest_));
        }
        return static_cast<std::uint8_t>((255 * value + greatest_ / 2) / greatest_);
    }

    const std::filesystem::path& name_;
    std::string_view rest_;
    bool isText_ = false;
    int greatest_ = 0;
};

}  // namespace

bool isPpm(std::string_view bytes) {
    bytes = withoutByteOrderMark(bytes);
    return bytes.size() > 2 && bytes[0] == 'P' &&
           std::string_view("2356").find(bytes[1]) != std::string_view::npos && isBlank(bytes[2]);
}

Image decodePpm(const std::filesystem::path& name, std::string_view bytes) {
    return PpmReader(name, bytes).read();
}

}  // namespace raster
