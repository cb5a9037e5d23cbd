// The whole pixels of a shift are found by trying those near the move of the picture's centroid.
// The fraction is found by the Lucas-Kanade method: a small move changes each pixel by the image's
// gradient times that move, which is solved for by least squares.
#include "glcheck/diff/shift.h"

#include <glm/glm.hpp>

namespace glcheck {
namespace {

using raster::Image;
using raster::Rgba8;

double brightnessAt(const Image& image, glm::ivec2 pixel) {
    const glm::ivec2 inside =
        glm::clamp(pixel, glm::ivec2(0), glm::ivec2(image.size.width, image.size.height) - 1);
    const Rgba8 color = image.at(inside.x, inside.y);
    return color.r + color.g + color.b;
}

// Two renderers may round each channel differently, even in the background, so that much is
// ignored.
double beyondRounding(double difference) {
    return std::max(std::abs(difference) - 3, 0.0);
}

template <class Visit>
void forEachPixel(const Image& image, Visit visit) {
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            visit(glm::ivec2(x, y));
        }
    }
}

glm::dvec2 centroidOf(const Image& image, Rgba8 background) {
    glm::dvec3 sum(0);
    forEachPixel(image, [&](glm::ivec2 pixel) {
        sum += glm::dvec3(pixel, 1) * beyondRounding(brightnessAt(image, pixel) -
                                                     (background.r + background.g + background.b));
    });
    return glm::dvec2(sum) / std::max(sum.z, 1.0);
}

double errorWith(glm::ivec2 shift, const Image& right, const Image& moved) {
    double sum = 0;
    forEachPixel(right, [&](glm::ivec2 pixel) {
        sum += beyondRounding(brightnessAt(moved, pixel) - brightnessAt(right, pixel - shift));
    });
    return sum;
}

// Returns the fraction, and the share of the difference that it explains.
std::pair<glm::dvec2, double> fractionAfter(glm::ivec2 shift, const Image& right,
                                            const Image& moved) {
    glm::dmat2 normal(1e-6);
    glm::dvec2 projection(0);
    double total = 1e-6;
    forEachPixel(right, [&](glm::ivec2 pixel) {
        const auto both = [&](int x, int y) {
            return brightnessAt(right, pixel - shift + glm::ivec2(x, y)) +
                   brightnessAt(moved, pixel + glm::ivec2(x, y));
        };
        const glm::dvec2 gradient =
            glm::dvec2(both(1, 0) - both(-1, 0), both(0, 1) - both(0, -1)) / 4.0;
        const double change = brightnessAt(right, pixel - shift) - brightnessAt(moved, pixel);
        normal += glm::outerProduct(gradient, gradient);
        projection += gradient * change;
        total += beyondRounding(change) > 0 ? change * change : 0;
    });
    const glm::dvec2 fraction = glm::inverse(normal) * projection;
    return {fraction, glm::dot(fraction, projection) / total};
}

}  // namespace

std::optional<glm::dvec2> shiftBetween(const Image& right, const Image& moved, Rgba8 background) {
    const glm::ivec2 guess =
        glm::round(centroidOf(moved, background) - centroidOf(right, background));
    const double unmoved = errorWith(glm::ivec2(0), right, moved);
    glm::ivec2 best(0);
    double least = unmoved;
    // Each round tries the neighbours of the best shift so far.
    for (glm::ivec2 around = guess, last = guess + 1; around != last;
         last = std::exchange(around, best)) {
        for (int i = 0; i < 9; ++i) {
            const glm::ivec2 shift = around + glm::ivec2(i % 3 - 1, i / 3 - 1);
            if (const double error = errorWith(shift, right, moved); error < least) {
                least = error;
                best = shift;
            }
        }
    }
    if (least < 0.05 * unmoved) {
        return best;
    }
    best = least < 0.5 * unmoved ? best : glm::ivec2(0);
    const auto [fraction, explained] = fractionAfter(best, right, moved);
    const glm::dvec2 shift = glm::dvec2(best) + fraction;
    const bool fits =
        explained > (best == glm::ivec2(0) ? 0.35 : 0.2) && glm::length(fraction) < 1.2;
    return fits && glm::length(shift) > 0.2 ? std::optional(shift) : std::nullopt;
}

}  // namespace glcheck
