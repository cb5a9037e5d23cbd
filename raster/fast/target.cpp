// Lists the words that a render pass keeps for each sample, and reserves the memory for its tiles.

#include "raster/fast/target.h"

#include <bit>
#include <cmath>

#include "raster/fast/prefetch.h"

namespace raster::fast {
namespace {

// A render pass with only one batch never touches most of this memory, so the operating system
// reserves addresses for it but no physical pages.
template <class Value>
void reserveUntouched(std::unique_ptr<Value[]>& values, std::size_t& capacity, std::size_t count) {
    if (count > capacity) {
        values = std::make_unique_for_overwrite<Value[]>(count);
        capacity = count;
    }
}

}  // namespace

void Target::listWords(const RenderPass& renderPass, const PassRows& rows) {
    colorWords_.clear();
    storedRows_.clear();
    stencilWord_.reset();
    renderPass.forEachBuffer([&](const PassBuffer& buffer, int number) {
        const FormatInfo& format = infoOf(buffer.format);
        const TexelWords first = buffer.firstWordsAt({0, 0}, 0);
        for (int index = 0; index < format.wordCount(); ++index) {
            const PixelRows& own = rows.buffers[number];
            const bool isStored = index < own.wordCountOf(buffer);
            const Word word{&buffer,
                            index,
                            first[index],
                            buffer.keepsWord(index),
                            isStored ? own : PixelRows(),
                            isStored ? own.sampleCountOf(renderPass) : 0};
            for (int sample = 0; sample < word.storedSamples; ++sample) {
                storedRows_.push_back(own.planeOf(index, sample));
            }
            if (!format.isDepth) {
                colorWords_.push_back(word);
            } else if (index == 0) {
                depthWord_ = word;
            } else {
                stencilWord_ = word;
            }
        }
    });
}

void Target::reset(const RenderPass& renderPass, const PassRows& rows, int threads) {
    listWords(renderPass, rows);
    const PixelRows& main = mainWord().rows;
    isSimple_ = !mainWord().isKept && main.pixelsToNextSample == 0 &&
                (colorWords_.empty() ? !stencilWord_ : colorWords_.size() == 1 && !storesDepths());

    // An image that is too large to stay in the cores' caches is written with streaming stores.
    // Those bypass the cache, so the old contents need not be read first. They need each row to
    // start on a cache line.
    constexpr std::size_t cachedBytesPerThread = std::size_t{2} << 20;
    const auto starts =
        reinterpret_cast<std::uintptr_t>(main.bottomLeft) | main.pixelsToRowAbove * sizeof(Rgba8);
    isStreamed_ = isSimple_ && starts % cacheLineBytes == 0 &&
                  renderPass.size.pixelCount() * sizeof(Rgba8) > cachedBytesPerThread * threads;

    const auto cleared = std::bit_cast<float>(depthWord_.clear);
    firstDepths_ =
        depthWord_.isKept ? DepthRange{-HUGE_VALF, HUGE_VALF} : DepthRange{cleared, cleared};
    samples_ = renderPass.samples;
    started_.assign(TileGrid{renderPass.size}.tileCount(), 0);
    depthRanges_.resize(started_.size());
    planesPerTile_ = static_cast<std::size_t>(stencilPlane() - (stencilWord_ ? 0 : 1)) * samples_;
    reserveUntouched(kept_, keptCapacity_, started_.size() * samples_);
    reserveUntouched(planes_, planeCapacity_, (started_.size() + threads) * planesPerTile_);
}

}  // namespace raster::fast
