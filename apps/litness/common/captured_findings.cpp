#include "apps/litness/common/captured_findings.h"

#include <set>

namespace litness {

using raster::trace::Finding;

std::vector<Finding> findingsOfCapture(const raster::CapturedFrame* captured) {
    constexpr std::size_t mostOfOneCause = 5;
    std::vector<Finding> findings;
    if (captured == nullptr) {
        return findings;
    }
    std::map<std::string, std::size_t> counts;
    const auto add = [&](const std::string& cause, const std::string& text) {
        if (++counts[cause] <= mostOfOneCause) {
            findings.push_back({cause, text});
        }
    };
    for (const auto& [cause, text] : captured->notes) {
        add(cause, text);
    }
    for (const std::string& sentence : captured->unsupported) {
        add("unsupported", "Litness cannot draw all of this frame: " + sentence + ".");
    }
    return findings;
}

std::vector<Finding> findingsOfPixel(const raster::trace::FrameInspector& inspector,
                                     const raster::trace::PixelStory& story,
                                     const raster::CapturedFrame* captured) {
    const raster::trace::FragmentStory* shown = story.mainFragment();
    const bool isBlank = shown == nullptr || !shown->shows() || raster::trace::isBlack(story.color);
    std::vector<Finding> findings = findingsOfCapture(isBlank ? captured : nullptr);
    std::set<std::string> said;
    for (const raster::trace::FragmentStory& fragment : story.fragments) {
        const raster::manifest::DrawEntry* entry =
            captured != nullptr && !isBlank && fragment.shows()
                ? captured->entryOf(inspector.renderPass().number, fragment.id.draw)
                : nullptr;
        for (std::size_t i = 0; entry != nullptr && i < entry->notes.size(); ++i) {
            if (const auto& [cause, text] = entry->notes[i]; said.insert(text).second) {
                findings.push_back(
                    {cause, "In draw " + std::to_string(fragment.id.draw) + ", " + text});
            }
        }
    }
    std::ranges::move(raster::trace::PixelDiagnoser(inspector).findingsOf(story),
                      std::back_inserter(findings));
    return findings;
}

}  // namespace litness
