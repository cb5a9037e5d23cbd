// Runs the reference pipeline for one render pass, and copies out the result.

#include "raster/reference/host/draw_pass.h"

#include <cstring>

#include "raster/reference/host/endless_loops.h"

namespace raster::reference {
namespace {

void copyBuffer(const RenderPass& pass, const Framebuffer& framebuffer, int buffer, int wordCount,
                const PixelRows& rows) {
    const bool resolves = buffer < pass.colorCount && rows.sampleCountOf(pass) < pass.samples;
    const auto [first, last] = framebuffer.scissor();
    for (int sample = 0; wordCount > 0 && sample < rows.sampleCountOf(pass); ++sample) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const TexelWords words = resolves ? TexelWords{std::bit_cast<std::int32_t>(
                                                        framebuffer.resolvedColorOf({x, y}))}
                                                  : framebuffer.wordsOf({{x, y}, sample}, buffer);
                for (int word = 0; word < wordCount; ++word) {
                    std::memcpy(rows.planeOf(word, sample).addressOf({x, y}), &words[word], 4);
                }
            }
        }
    }
}

}  // namespace

void drawPass(const RenderPass& pass, const PassRows& rows) {
    Framebuffer target(pass, Scissor::allOf(pass.size));
    EndlessLoopWatch watch(pass, target);
    Pipeline(pass, target, watch).drawAll();
    watch.throwIfAnyIsLeft();
    copyPixels(pass, target, rows);
}

void copyPixels(const RenderPass& pass, const Framebuffer& framebuffer, const PassRows& rows) {
    pass.forEachBuffer([&](const PassBuffer& buffer, int index) {
        const PixelRows& own = rows.buffers[index];
        copyBuffer(pass, framebuffer, index, own.wordCountOf(buffer), own);
    });
}

}  // namespace raster::reference
