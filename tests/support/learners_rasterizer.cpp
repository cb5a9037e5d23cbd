#include "tests/support/learners_rasterizer.h"

#include <fmt/format.h>

#include <fstream>
#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

namespace raster::test {
namespace {

using glm::dvec3;

class LearnersRasterizer {
public:
    LearnersRasterizer(const std::string& folder, const Habits& habits)
        : folder_(folder),
          habits_(habits),
          scene_(nlohmann::json::parse(std::ifstream(folder + "/scene.json"))),
          width_(scene_["size"][0]),
          height_(scene_["size"][1]),
          colors_(width_ * height_, glm::make_vec3(numbersOf(scene_["background"]).data())),
          depths_(colors_.size(), habits.keepsFarthest ? -1 : 1) {}

    std::string draw() {
        for (const nlohmann::json& draw : scene_["draws"]) {
            drawMesh(draw);
        }
        std::string text = fmt::format("P3\n# drawn by a test\n{} {}\n255\n", width_, height_);
        for (int i = 0; i < width_ * height_; ++i) {
            const int y = habits_.writesBottomRowFirst ? i / width_ : height_ - 1 - i / width_;
            const glm::ivec3 levels =
                glm::clamp(colors_[y * width_ + i % width_], 0.0, 1.0) * 255.0 +
                (habits_.truncates ? 0 : 0.5);
            text += fmt::format("{} {} {}\n", levels.r, levels.g, levels.b);
        }
        return text;
    }

private:
    struct Corner {
        glm::dvec4 screen;  // x, y, depth and 1/w
        dvec3 normal;
    };

    static std::vector<double> numbersOf(const nlohmann::json& list) { return list; }

    void drawMesh(const nlohmann::json& draw) {
        const glm::dmat4 toClip = glm::make_mat4(numbersOf(draw["model_to_clip"]).data());
        const glm::dmat3 toWorld = glm::make_mat3(numbersOf(draw["normal_to_world"]).data());
        color_ = glm::make_vec3(numbersOf(draw["color"]).data()) *
                 glm::make_vec3(numbersOf(draw["lights"][0]["color"]).data());
        toLight_ = glm::make_vec3(numbersOf(draw["lights"][0]["to_light"]).data()) *
                   (habits_.negatesLight ? -1 : habits_.lightLength);
        std::vector<Corner> corners;
        std::ifstream file(folder_ + '/' + draw["mesh"].get<std::string>());
        for (std::string kind, a, b, c, line; std::getline(file, line);) {
            std::istringstream(line) >> kind >> a >> b >> c;
            if (kind == "v") {
                const glm::dvec4 clip =
                    toClip * glm::dvec4(std::stod(a), std::stod(b), std::stod(c), 1);
                const glm::dvec2 place =
                    (glm::dvec2(clip) / clip.w + 1.0) / 2.0 *
                        (glm::dvec2(width_, height_) - (habits_.shrinksViewport ? 1.0 : 0.0)) -
                    glm::dvec2(habits_.movesLeft, 0);
                corners.push_back({{habits_.roundsVertices ? glm::round(place) : place,
                                    clip.z / clip.w, 1 / clip.w},
                                   {}});
            } else if (kind == "vn") {
                corners.back().normal =
                    glm::normalize(toWorld * dvec3(std::stod(a), std::stod(b), std::stod(c)));
            } else if (kind == "f") {
                drawTriangle(corners[std::stoi(a) - 1], corners[std::stoi(b) - 1],
                             corners[std::stoi(c) - 1]);
            }
        }
    }

    void drawTriangle(const Corner& a, const Corner& b, const Corner& c) {
        const auto area = [](glm::dvec2 p, glm::dvec2 q, glm::dvec2 r) {
            return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
        };
        const double whole = area(a.screen, b.screen, c.screen);
        const glm::ivec2 low = glm::max(glm::min(a.screen, glm::min(b.screen, c.screen)), 0.0),
                         high = glm::ivec2(glm::max(a.screen, glm::max(b.screen, c.screen))) -
                                (habits_.stopsShortOfBox ? 1 : 0);
        for (int y = low.y;
             whole > (habits_.dropsTinyTriangles ? 1 : 0) && y <= std::min(high.y, height_ - 1);
             ++y) {
            for (int x = low.x; x <= std::min(high.x, width_ - 1); ++x) {
                const glm::dvec2 p = glm::dvec2(x, y) + (habits_.samplesCorners ? 0 : 0.5);
                const dvec3 weights =
                    dvec3(area(p, b.screen, c.screen), area(a.screen, p, c.screen),
                          area(a.screen, b.screen, p)) /
                    whole;
                const double depth = glm::dot(weights, {a.screen.z, b.screen.z, c.screen.z});
                if (std::min({weights.x, weights.y, weights.z}) >= 0 &&
                    (depth < depths_[y * width_ + x]) != habits_.keepsFarthest) {
                    const dvec3 normal = weights.x * a.screen.w * a.normal +
                                         weights.y * b.screen.w * b.normal +
                                         weights.z * c.screen.w * c.normal;
                    depths_[y * width_ + x] = depth;
                    const double cosine = glm::dot(glm::normalize(normal), toLight_);
                    colors_[y * width_ + x] =
                        color_ *
                        (habits_.takesAbsoluteValue ? std::abs(cosine) : std::max(0.0, cosine));
                }
            }
        }
    }

    std::string folder_;
    Habits habits_;
    nlohmann::json scene_;
    int width_, height_;
    std::vector<dvec3> colors_;
    std::vector<double> depths_;
    dvec3 color_{}, toLight_{};
};

}  // namespace

std::string drawExported(const std::string& folder, const Habits& habits) {
    return LearnersRasterizer(folder, habits).draw();
}

}  // namespace raster::test
