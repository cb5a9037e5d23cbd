// The Passes tab lists a frame's render passes, with pictures of their targets, and their draws.
// Choosing a draw shows its pass as it stood just after that draw.
#include <fmt/format.h>

#include "apps/litness/viewer/panels.h"
#include "apps/litness/viewer/widgets.h"
#include "raster/base/text.h"
#include "raster/trace/pass_pictures.h"

namespace litness {
namespace {

// The pictures lie in the square cells of one texture.
constexpr int cellSide = 96, cellsInRow = 20;

glm::ivec2 cornerOfCell(std::size_t cell) {
    return glm::ivec2(cell % cellsInRow, cell / cellsInRow) * cellSide;
}

raster::Image sheetOf(const std::vector<raster::Image>& pictures) {
    raster::Image sheet;
    sheet.resize({cellsInRow * cellSide, cornerOfCell(pictures.size() - 1).y + cellSide});
    for (std::size_t cell = 0; cell < pictures.size(); ++cell) {
        const raster::Image& picture = pictures[cell];
        const glm::ivec2 corner = cornerOfCell(cell);
        for (int row = 0; row < picture.size.height; ++row) {
            std::transform(&picture.at(0, row), &picture.at(0, row) + picture.size.width,
                           &sheet.at(corner.x, corner.y + row), [](raster::Rgba8 pixel) {
                               return raster::Rgba8{pixel.r, pixel.g, pixel.b, 255};
                           });
        }
    }
    return sheet;
}

std::string lineOfDraw(const raster::RenderPass& pass, std::size_t number,
                       const raster::CapturedFrame* captured) {
    const raster::DrawCall& draw = pass.draws[number];
    const raster::manifest::DrawEntry* entry =
        captured != nullptr ? captured->entryOf(pass.number, number) : nullptr;
    if (entry != nullptr && entry->clear) {
        return fmt::format("draw {}: {}", number, entry->call);
    }
    return fmt::format(
        "draw {}: {}{}{}{}", number,
        raster::counted(draw.mesh->primitiveCount(), nounOf(draw.mesh->primitive())),
        draw.instances.count != 1 ? fmt::format(" × {}", draw.instances.count) : "",
        entry != nullptr ? ", " + captured->manifest.programs[entry->program].label : "",
        entry != nullptr && !entry->label.empty() ? ", in " + entry->label : "");
}

}  // namespace

void PassList::add(const raster::RenderPass& pass, const raster::CapturedFrame* captured) {
    Row& row = rows_.emplace_back();
    row.target = {pass.source != nullptr ? std::optional(pass.number) : std::nullopt,
                  pass.layer.value_or(0)};
    const std::string label = pass.source != nullptr ? pass.source->label : "the image";
    row.title = fmt::format("pass {}{}: {}{}x{}", pass.number,
                            pass.layer ? fmt::format(", layer {}", *pass.layer) : "",
                            label.empty() ? "" : label + ", ", pass.size.width, pass.size.height);
    std::size_t primitives = 0;
    for (std::size_t i = 0; i < pass.draws.size(); ++i) {
        primitives += pass.draws[i].mesh->primitiveCount();
        row.draws.push_back({lineOfDraw(pass, i, captured), primitives});
    }
}

void PassList::fill(Painter& painter, Window& window, const raster::CapturedFrame* captured) {
    const raster::Frame frame = painter.wholeFrame();
    std::vector<raster::Image> pictures;
    const auto addPicture = [&](int buffer, std::string_view format, raster::Image picture) {
        rows_.back().pictures.push_back({buffer, format, pictures.size(), picture.size});
        pictures.push_back(std::move(picture));
    };
    raster::trace::forEachDrawnPass(
        frame, painter.renderer(), [&](const raster::RenderPass& pass, const auto& pictureOf) {
            add(pass, captured);
            pass.forEachBuffer([&](const raster::PassBuffer& buffer, int index) {
                if (buffer.texture && pictures.size() < mostPictures) {
                    addPicture(index, raster::infoOf(buffer.format).name,
                               pictureOf(index, cellSide));
                }
            });
            return true;
        });
    add(raster::renderPassesOf(frame).back(), captured);
    addPicture(0, "colours", raster::trace::shrunk(painter.renderer().render(frame), cellSide));
    const raster::Image sheet = sheetOf(pictures);
    sheet_ = window.textureOf(sheet, Window::Slot::Thumbnails);
    sheetSize_ = {sheet.size.width, sheet.size.height};
}

void PassList::showSlider(Showing& showing) const {
    std::vector<std::pair<const Row*, std::size_t>> stops;
    int chosen = 0;
    for (const Row& row : rows_) {
        for (std::size_t draw = 0; draw < row.draws.size(); ++draw) {
            stops.emplace_back(&row, draw);
            chosen = row.isShown(showing) && draw == row.drawShown(showing)
                         ? static_cast<int>(stops.size())
                         : chosen;
        }
    }
    const int before = chosen, count = static_cast<int>(stops.size());
    chosen -= ImGui::Button("Back") ? 1 : 0;
    ImGui::SameLine();
    chosen += ImGui::Button("Next") ? 1 : 0;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##draws", &chosen, std::min(count, 1), count,
                     fmt::format("%d of {}", raster::counted(stops.size(), "draw")).c_str());
    if (chosen != before && count > 0) {
        const auto [row, draw] = stops[std::clamp(chosen, 1, count) - 1];
        row->choose(draw, showing);
    }
}

void PassList::showRow(const Row& row, Showing& showing) const {
    for (const Thumbnail& picture : row.pictures) {
        const glm::vec2 corner = cornerOfCell(picture.cell),
                        size(picture.size.width, picture.size.height);
        const bool isChosen = row.isShown(showing) && showing.target.buffer == picture.buffer;
        if (ImGui::GetContentRegionAvail().x < size.x) {
            ImGui::NewLine();
        }
        ImGui::Image(sheet_, toIm(size), toIm(corner / sheetSize_),
                     toIm((corner + size) / sheetSize_), {1, 1, 1, 1},
                     ImColor(isChosen ? accentColor : IM_COL32(90, 90, 90, 255)));
        tooltip(picture.format);
        if (ImGui::IsItemClicked()) {
            showing.primitives = row.isShown(showing) ? showing.primitives : std::nullopt;
            showing.target = {row.target.pass, row.target.layer, picture.buffer};
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(row.draws.size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            if (ImGui::Selectable(
                    row.draws[i].text.c_str(),
                    row.isShown(showing) && std::cmp_equal(i, row.drawShown(showing)))) {
                row.choose(i, showing);
            }
        }
    }
}

bool PassList::show(Painter& painter, Window& window, const raster::CapturedFrame* captured,
                    Showing& showing) {
    if (rows_.empty() && painter.frameInspector() != nullptr) {
        fill(painter, window, captured);
    }
    const Showing before = showing;
    quietText("Choose a target or a draw, and then click its pixels.");
    showSlider(showing);
    ImGui::BeginChild("passes");
    for (const Row& row : rows_) {
        ImGui::PushID(&row);
        if (ImGui::CollapsingHeader(row.title.c_str(), ImGuiTreeNodeFlags_DefaultOpen)) {
            showRow(row, showing);
        }
        ImGui::PopID();
    }
    ImGui::EndChild();
    return showing != before;
}

bool PassList::Row::isShown(const Showing& showing) const {
    return showing.target.pass == target.pass && showing.target.layer == target.layer;
}

std::size_t PassList::Row::drawShown(const Showing& showing) const {
    const auto found = std::ranges::lower_bound(draws, showing.primitives.value_or(SIZE_MAX), {},
                                                &DrawLine::primitivesSoFar);
    return std::min<std::size_t>(found - draws.begin(), draws.size() - 1);
}

void PassList::Row::choose(std::size_t draw, Showing& showing) const {
    showing.target = isShown(showing) ? showing.target : target;
    showing.primitives =
        draw + 1 < draws.size() ? std::optional(draws[draw].primitivesSoFar) : std::nullopt;
}

}  // namespace litness
