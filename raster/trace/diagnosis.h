// Why a pixel, or a whole image, is black or empty, and what else is wrong with it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "raster/trace/story.h"

namespace raster::trace {

struct Finding {
    std::string cause;  // for scripts; docs/explain.md lists them
    std::string text;
};

// The normal that a fragment was lit with, and each light's direction there.
struct Incidence {
    struct OfLight {
        std::size_t number;  // in the scene
        Light light;         // in world space
        glm::dvec3 toLight;
        double cosine;
    };

    glm::dvec3 position, normal;
    std::vector<OfLight> lights;
    glm::vec3 ambient;
};

// Nothing where the scene's lights play no part.
std::optional<Incidence> incidenceOf(const Subject& subject, const FragmentStory& fragment);

class Diagnostician {
public:
    explicit Diagnostician(const Subject& subject) : subject_(subject) {}

    // Empty for a pixel that is neither black nor empty, and whose shaders met no problem.
    std::vector<Finding> findingsOf(const PixelStory& story);

    // For a triangle that reaches no pixel.
    std::vector<Finding> findingsOf(std::span<const ShaderRun> vertexRuns, std::size_t draw) const;

private:
    void explainEmpty(const PixelStory& story, std::vector<Finding>& findings) const;
    void explainBlack(const FragmentStory& fragment, std::vector<Finding>& findings);
    void explainUnlit(const FragmentStory& fragment, const Incidence& incidence,
                      std::vector<Finding>& findings);
    std::vector<std::string> unsetUniformsOf(std::size_t draw) const;
    bool isInside(std::size_t draw, const Incidence::OfLight& light);

    const Subject& subject_;
    std::map<std::pair<std::size_t, std::size_t>, bool> isInside_;  // by draw and light
};

// The draw must have an origin.
bool isInsideObject(const Subject& subject, std::size_t draw, const glm::dvec3& point);

bool isBlack(Rgba8 color);

}  // namespace raster::trace
