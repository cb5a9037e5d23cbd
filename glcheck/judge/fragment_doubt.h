// The colours that a right renderer may give one fragment, as far as the trials so far have shown.
#pragma once

#include "glcheck/judge/blame.h"
#include "raster/trace/subject.h"

namespace glcheck {

// What a fragment is made from. It points to all of these.
struct FragmentSource {
    const raster::trace::Subject& subject;
    raster::trace::PrimitiveId id;
    std::shared_ptr<const raster::detail::Program> probedProgram;  // null for a shader in C++
    TexelDoubt texelDoubt;
    glm::ivec2 pixel;
};

class FragmentDoubt {
public:
    FragmentDoubt(const Candidate& candidate, FragmentSource source)
        : candidate(candidate), source_(std::move(source)) {}

    // Makes the trials of every freedom up to this one, that it has not made yet.
    void grant(Freedom freedom);

    // From 0 to 1.
    Range<glm::vec4> colors() const;
    bool mayBeKept = false, mayBeDiscarded = false;
    Range<double> writtenDepth{1, 0};  // by a shader that writes its own

    // For the trial that went furthest toward this colour.
    Blame blameFor(glm::vec4 color);

    const raster::DrawCall& draw() const {
        return source_.subject.drawing().draws[source_.id.draw];
    }

    raster::trace::PrimitiveId id() const { return source_.id; }

    Candidate candidate;

private:
    bool isWorthTrying(Freedom freedom) const;
    bool changesVertices(const Trial& trial) const;
    void include(const Trial& trial);
    raster::reference::ShadedFragment shade(const Trial& trial, const raster::Shader& shader,
                                            bool shadesVertices) const;

    FragmentSource source_;
    int granted_ = -1;
    std::vector<std::pair<const Trial*, raster::reference::ShadedFragment>> results_;
    Range<glm::vec4> colors_{glm::vec4(1), glm::vec4(0)};
    std::optional<Blame> undefined_;
    Scatter scatter_;
};

}  // namespace glcheck
