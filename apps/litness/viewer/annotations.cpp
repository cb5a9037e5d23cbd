// Draws the inspector's marks over the picture: the pixel grid, the edges of triangles, and arrows
// for the surface normal N and the direction to the light L.
#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <set>

#include "apps/litness/viewer/panels.h"
#include "apps/litness/viewer/widgets.h"
#include "raster/trace/survey.h"

namespace litness {
namespace {

using namespace raster::trace;

constexpr ImU32 shadowColor = IM_COL32(0, 0, 0, 200), normalColor = IM_COL32(70, 230, 100, 255);

// Converts a point from the pipeline's pixel coordinates, where y points up, to the window's.
glm::vec2 inWindow(glm::vec2 point, const Lens& lens, raster::Size picture) {
    return lens.toWindow({point.x, static_cast<float>(picture.height) - point.y});
}

// Clips the line to the window before drawing it, because the ends of a magnified edge can be too
// far away for SDL's integer coordinates.
void drawLine(glm::dvec2 from, glm::dvec2 to, ImU32 color, float width) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    double start = 0, end = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const double along = to[axis] - from[axis], side = axis == 0 ? size.x : size.y;
        const double atZero = -from[axis] / along, atSide = (side - from[axis]) / along;
        start = std::max(start, std::min(atZero, atSide));
        end = std::min(end, std::max(atZero, atSide));
    }
    if (start < end) {
        // ImGui adds half a pixel to each end, so we subtract it.
        ImGui::GetBackgroundDrawList()->AddLine(toIm(glm::mix(from, to, start) - 0.5),
                                                toIm(glm::mix(from, to, end) - 0.5), color, width);
    }
}

void drawEdges(const Outlines& outlines, const Lens& lens, raster::Size picture, ImU32 color,
               float width) {
    for (const std::array<glm::vec2, 3>& corners : outlines) {
        for (int i = 0; i < 3; ++i) {
            drawLine(inWindow(corners[i], lens, picture),
                     inWindow(corners[(i + 1) % 3], lens, picture), color, width);
        }
    }
}

float strokeWidth() {
    return ImGui::GetFontSize() / 8;
}

void drawArrow(glm::vec2 foot, glm::vec2 way, const std::string& label, ImU32 color) {
    const float em = ImGui::GetFontSize();
    const glm::vec2 tip = foot + way,
                    along = glm::length(way) > 1 ? glm::normalize(way) : glm::vec2(0, -1),
                    across(along.y, -along.x);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const auto& [stroke, width] :
         {std::pair(shadowColor, 2 * strokeWidth()), {color, strokeWidth()}}) {
        drawLine(foot, tip, stroke, width);
        drawLine(tip, tip - (along * 0.6f + across * 0.3f) * em, stroke, width);
        drawLine(tip, tip - (along * 0.6f - across * 0.3f) * em, stroke, width);
    }
    const ImVec2 size = ImGui::CalcTextSize(label.c_str());
    const glm::vec2 corner = glm::round(tip + along * em - glm::vec2(size.x, size.y) / 2.0f);
    list.AddRectFilled(toIm(corner - glm::vec2(3, 1)),
                       toIm(corner + glm::vec2(size.x + 3, size.y + 1)), shadowColor);
    list.AddText(toIm(corner), color, label.c_str());
}

// Projects a world-space direction, which starts at `position`, onto the screen. A unit vector that
// is parallel to the screen gets length 1, and one that points at the camera gets length 0.
glm::vec2 seenFrom(const FrameInspector& frameInspector, const glm::dvec3& position,
                   const glm::dvec3& direction) {
    const raster::CameraMatrices& camera = frameInspector.camera();
    const glm::dmat4 worldToClip = camera.eyeToClip * camera.worldToEye;
    const glm::dvec4 at = worldToClip * glm::dvec4(position, 1);
    const raster::Size size = frameInspector.renderPass().size;
    const auto change = [&](const glm::dvec3& way) {
        const glm::dvec4 step = worldToClip * glm::dvec4(way, 0);
        return (glm::dvec2(step) - glm::dvec2(at) * step.w / at.w) *
               glm::dvec2(size.width, -size.height);
    };
    return change(direction) /
           glm::length(change(glm::normalize(glm::dvec3(glm::inverse(camera.worldToEye)[0]))));
}

}  // namespace

raster::Scissor regionSeen(const Lens& lens, raster::Size picture, raster::Size window) {
    const glm::ivec2 last(picture.width - 1, picture.height - 1);
    return {glm::clamp(flipped(lens.pixelAt({0, window.height}), picture), {0, 0}, last),
            glm::clamp(flipped(lens.pixelAt({window.width, 0}), picture), {0, 0}, last)};
}

Outlines outlinesIn(const FrameInspector& frameInspector, raster::Scissor region) {
    std::set<PrimitiveId> seen;
    Outlines all;
    for (const SurveyedPixel& pixel : surveyOf(frameInspector, region)) {
        if (pixel.last && seen.insert(*pixel.last).second) {
            std::ranges::copy(outlinesOf(frameInspector, *pixel.last), std::back_inserter(all));
        }
    }
    return all;
}

void drawGrid(const raster::RenderPass& renderPass, const Outlines& outlines, const Lens& lens,
              raster::Size window) {
    constexpr ImU32 lineColor = IM_COL32(128, 128, 128, 90),
                    sampleColor = IM_COL32(255, 70, 70, 255);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto [first, last] = regionSeen(lens, renderPass.size, window);
    const auto at = [&](int x, int y) { return inWindow(glm::vec2(x, y), lens, renderPass.size); };
    for (int x = first.x; x <= last.x + 1; ++x) {
        list.AddRectFilled(toIm(at(x, last.y + 1)), toIm(at(x, first.y) + glm::vec2(1, 0)),
                           lineColor);
    }
    for (int y = first.y; y <= last.y + 1; ++y) {
        list.AddRectFilled(toIm(at(first.x, y)), toIm(at(last.x + 1, y) + glm::vec2(0, 1)),
                           lineColor);
    }
    drawEdges(outlines, lens, renderPass.size, IM_COL32(60, 170, 255, 255), strokeWidth() * 0.7f);
    const float radius = std::max(1.0f, static_cast<float>(lens.zoom) / 24);
    for (int y = first.y; lens.zoom >= 16 && y <= last.y; ++y) {
        for (int i = 0; i < (last.x - first.x + 1) * renderPass.samples; ++i) {
            const glm::vec2 place =
                raster::centreOfPixel({first.x + i / renderPass.samples, y}) +
                raster::sampleOffset(i % renderPass.samples, renderPass.samples);
            const glm::vec2 point =
                inWindow(place / float{raster::subpixelsPerPixel}, lens, renderPass.size);
            list.AddRectFilled(toIm(glm::round(point - radius)), toIm(glm::round(point + radius)),
                               sampleColor);
        }
    }
}

void drawOutline(const FrameInspector& frameInspector, PrimitiveId id, const Lens& lens) {
    const Outlines outlines = outlinesOf(frameInspector, id);
    drawEdges(outlines, lens, frameInspector.renderPass().size, shadowColor, 2 * strokeWidth());
    drawEdges(outlines, lens, frameInspector.renderPass().size, IM_COL32(255, 110, 210, 255),
              strokeWidth());
}

void drawSelection(const Selection& selection, const Lens& lens) {
    constexpr std::size_t mostLights = 4;
    const FrameInspector& frameInspector = selection.frameInspector;
    const glm::vec2 centre =
        inWindow(glm::vec2(selection.story.pixel) + 0.5f, lens, frameInspector.renderPass().size);
    if (const FragmentStory* fragment = selection.fragment();
        fragment != nullptr && !fillsScreen(frameInspector.renderPass().draws[fragment->id.draw])) {
        drawOutline(frameInspector, fragment->id, lens);
        const float length = 7 * ImGui::GetFontSize();
        if (const std::optional<Incidence> incidence = incidenceOf(frameInspector, *fragment)) {
            for (const Incidence::OfLight& light :
                 std::span(incidence->lights)
                     .first(std::min(incidence->lights.size(), mostLights))) {
                drawArrow(centre,
                          length * seenFrom(frameInspector, incidence->position, light.toLight),
                          incidence->lights.size() == 1 ? "L" : fmt::format("L{}", light.number),
                          accentColor);
            }
            drawArrow(centre,
                      length * seenFrom(frameInspector, incidence->position, incidence->normal),
                      "N", normalColor);
        } else if (const std::optional<Origin> origin = frameInspector.originOf(fragment->id.draw);
                   origin && !origin->part->isFullScreen()) {
            const SurfacePoint point = surfaceAt(*origin, fragment->id.index, fragment->weights);
            drawArrow(centre, length * seenFrom(frameInspector, point.position, point.normal), "N",
                      normalColor);
        }
    }
    const float reach = std::max(static_cast<float>(lens.zoom) / 2, 2.5f) + 1;
    ImGui::GetBackgroundDrawList()->AddRect(toIm(centre - reach - 1.0f),
                                            toIm(centre + reach + 1.0f), shadowColor);
    ImGui::GetBackgroundDrawList()->AddRect(toIm(centre - reach), toIm(centre + reach),
                                            IM_COL32_WHITE);
}

}  // namespace litness
