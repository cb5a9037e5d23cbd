#include "glcheck/judge/trial_images.h"

#include <algorithm>
#include <cmath>

#include "glcheck/judge/sampling.h"

namespace glcheck {
namespace {

using namespace raster;

constexpr int trialTileSide = 16;

// The sample is an eighth of the image, but no fewer pixels than this.
constexpr std::size_t leastPixelsSampled = 20'480;

using TrialValues = std::array<Rgba8, TrialImages::count>;

glm::ivec4 channelsOfPixel(Rgba8 pixel) {
    return {pixel.r, pixel.g, pixel.b, pixel.a};
}

// The trials' range gets a margin of a quarter of its width, and a step for rounding.
bool isAmong(const TrialValues& trials, Rgba8 value, std::size_t leftOut = SIZE_MAX) {
    Range<glm::ivec4> range{glm::ivec4(255), glm::ivec4(0)};
    for (std::size_t i = 0; i < trials.size(); ++i) {
        if (i != leftOut) {
            range.include(channelsOfPixel(trials[i]));
        }
    }
    const glm::ivec4 margin = 1 + (range.high - range.low) / 4;
    return glm::clamp(channelsOfPixel(value), range.low - margin, range.high + margin) ==
           channelsOfPixel(value);
}

void placeAtNearPlane(const detail::Packet& packet) {
    std::copy_n(packet.inputs, 2 * packet.stride, packet.outputs);
    std::fill_n(packet.outputs + 2 * packet.stride, packet.count, -1);
    std::fill_n(packet.outputs + 3 * packet.stride, packet.count, 1);
}

void shadeBlack(const detail::Packet& packet) {
    std::fill_n(packet.outputs, 4 * packet.stride, 0);
}

// Returns a draw of rectangles on the near plane. The fast renderer shades nothing that is hidden,
// so they spare it the tiles that they cover.
DrawCall occluderOf(const std::vector<Range<glm::vec2>>& rectangles) {
    Mesh mesh;
    for (const auto& [low, high] : rectangles) {
        const auto first = static_cast<unsigned>(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(),
                              {{low, 0}, {high.x, low.y, 0}, {high, 0}, {low.x, high.y, 0}});
        mesh.triangles.insert(mesh.triangles.end(),
                              {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
    }
    const detail::Program program{.stagesFor = [](InstructionSet /*set*/) {
        return detail::Stages{placeAtNearPlane, shadeBlack};
    }};
    return {std::make_shared<const Mesh>(std::move(mesh)),
            {std::make_shared<const detail::Program>(program), std::make_shared<const int>()}};
}

}  // namespace

TrialImages::TrialImages(const Side& side, const Picture& own,
                         const std::vector<std::size_t>& differing, FastRenderer& renderer,
                         const std::function<void(double)>& advance)
    : own_(own.image), slots_(own_.pixels.size(), notDiffering) {
    const DrawCall occluder = chooseTiles(differing);
    const auto keep = [&](const Image& image, std::size_t trial) {
        for (std::size_t pixel = 0; pixel < slots_.size(); ++pixel) {
            if (wasDrawnAt(pixel)) {
                values_[slots_[pixel]][trial] = image.pixels[pixel];
            }
        }
    };
    keep(own_, count - 1);

    // The image is 2 wide in normalized device coordinates.
    const glm::vec2 shift = std::ldexp(2.0f, -side.profile.precision.subpixelBits) /
                            glm::vec2(own_.size.width, own_.size.height);
    for (int number = 0; number < int{count} - 1; ++number) {
        const Trial trial = Trial::numbered(number, Trial::Texturing | Trial::Arithmetic |
                                                        (number % 8 < 2 ? 0U : Trial::Undefined));
        std::vector<DrawCall> draws{occluder};
        for (DrawCall draw : side.renderPass.draws) {
            if (const TrialProgram* program = side.shaders->programOf(draw)) {
                draw.shader = side.shaders->shaderOf(draw, trial, number / 2, shift);
                program->noteCompiled();
            }
            draws.push_back(std::move(draw));
        }
        RenderPass renderPass = side.renderPass;
        renderPass.draws = draws;
        keep(own.redrawn(renderPass, renderer).image, number);
        advance((number + 1.0) / (count - 1));
    }
}

// Fills in the slots, and returns a draw that hides the other tiles.
DrawCall TrialImages::chooseTiles(const std::vector<std::size_t>& differing) {
    const auto [width, height] = own_.size;
    const int columns = (width + trialTileSide - 1) / trialTileSide,
              rows = (height + trialTileSide - 1) / trialTileSide;
    const auto tileOf = [columns, width = width](std::size_t pixel) {
        return pixel / width / trialTileSide * columns + pixel % width / trialTileSide;
    };
    std::vector<int> tiles(static_cast<std::size_t>(columns) * rows, notDiffering);
    std::vector<std::size_t> wanted;
    for (const std::size_t pixel : differing) {
        if (std::exchange(tiles[tileOf(pixel)], notSampled) == notDiffering) {
            wanted.push_back(tileOf(pixel));
        }
    }
    std::ranges::sort(wanted);
    const std::vector<std::size_t> sample = sampleOf(
        wanted, std::max(leastPixelsSampled, slots_.size() / 8) / trialTileSide / trialTileSide);
    shareSampled_ = static_cast<double>(sample.size()) / static_cast<double>(wanted.size());
    for (const std::size_t tile : sample) {
        tiles[tile] = 0;
    }

    int slotCount = 0;
    for (std::size_t pixel = 0; pixel < slots_.size(); ++pixel) {
        slots_[pixel] = tiles[tileOf(pixel)] < 0 ? tiles[tileOf(pixel)] : slotCount++;
    }
    values_.resize(slotCount);

    std::vector<Range<glm::vec2>> hidden;
    const glm::vec2 scale = glm::vec2(2, -2) * float{trialTileSide} / glm::vec2(width, height),
                    topLeft(-1, 1);
    for (int tile = 0; tile < columns * rows; ++tile) {
        if (const glm::vec2 corner = glm::ivec2(tile % columns, tile / columns); tiles[tile] < 0) {
            hidden.push_back({topLeft + corner * scale, topLeft + (corner + 1.0f) * scale});
        }
    }
    return occluderOf(hidden);
}

int TrialImages::stepsToNearest(std::size_t pixel, Rgba8 value, std::size_t leftOut) const {
    int nearest = wasDrawnAt(pixel) ? 255 : 0;
    for (std::size_t trial = 0; trial < count && nearest > 0; ++trial) {
        nearest = trial == leftOut ? nearest
                                   : std::min(nearest, stepsBetween(value, valueAt(pixel, trial)));
    }
    return nearest;
}

bool TrialImages::surround(std::size_t pixel, Rgba8 value) const {
    return wasDrawnAt(pixel) && isAmong(values_[slots_[pixel]], value);
}

std::vector<std::size_t> TrialImages::rarePixelsAllowed(const DrawMap& draws) const {
    std::vector<std::size_t> counts(draws.drawCount());
    for (std::size_t pixel = 0; pixel < slots_.size(); ++pixel) {
        for (std::size_t trial = 0; wasDrawnAt(pixel) && trial < count; ++trial) {
            const Rgba8 value = valueAt(pixel, trial);
            // This quick test saves time: a value that another trial shares is never an outlier.
            const bool isRepeated = value == valueAt(pixel, (trial + 1) % count);
            counts[draws.drawAt(pixel)] +=
                isRepeated || isAmong(values_[slots_[pixel]], value, trial) ? 0 : 1;
        }
    }
    // A single pixel's analysis runs about thirty times as many trials as these. We assume that
    // this leaves an eighth as many outliers, and allow three standard deviations of a Poisson
    // count above that.
    for (std::size_t& each : counts) {
        const double perTrial = static_cast<double>(each) / shareSampled_ / count;
        each =
            perTrial < 0.5
                ? 0
                : static_cast<std::size_t>(std::ceil(perTrial / 8 + 3 * std::sqrt(perTrial / 8)));
    }
    return counts;
}

}  // namespace glcheck
