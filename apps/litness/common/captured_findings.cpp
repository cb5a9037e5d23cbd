#include "apps/litness/common/captured_findings.h"

#include <fmt/core.h>

#include <set>

namespace litness {

using raster::trace::Finding;

namespace {

// A program that draws into targets of two sizes must set the viewport for each.
std::vector<Finding> forgottenViewportsOf(const raster::Frame& frame) {
    const std::vector<raster::RenderPass> passes = raster::renderPassesOf(frame);
    std::vector<Finding> findings;
    for (const raster::RenderPass& pass : passes) {
        const auto isOfAnother = [&](const raster::DrawCall& draw) {
            const raster::PixelRect view = draw.viewport.value_or(raster::PixelRect());
            const raster::Size size{view.width, view.height};
            return view.x == 0 && view.y == 0 && size != pass.size &&
                   std::ranges::count(passes, size, &raster::RenderPass::size) > 0;
        };
        if (!pass.draws.empty() && pass.layer.value_or(0) == 0 &&
            std::ranges::all_of(pass.draws, isOfAnother)) {
            findings.push_back(
                {"viewport",
                 fmt::format("Pass {} draws into {}x{} pixels, but its viewport is {}x{}, the size "
                             "of another pass. Call glViewport after glBindFramebuffer.",
                             pass.number, pass.size.width, pass.size.height,
                             pass.draws[0].viewport->width, pass.draws[0].viewport->height)});
        }
    }
    return findings;
}

}  // namespace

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
    for (const Finding& finding : forgottenViewportsOf(captured->frame)) {
        add(finding.cause, finding.text);
    }
    // A program that did not link leaves its draws with none, which needs no second message.
    for (const std::string& sentence :
         counts.contains("not linked") ? std::vector<std::string>() : captured->unsupported) {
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
