// Could a conforming OpenGL have given this pixel that value? The judge works out all that one may
// give there: which triangles cover each sample, which win the depth test, and what their shaders
// may compute. It grants one freedom after another until the value is among them.
#pragma once

#include <map>
#include <mutex>

#include "glcheck/judge/hearing.h"

namespace glcheck {

// Threads may share one. Pixels are in window coordinates, with y up.
class Judge {
public:
    // It keeps a reference to the subject. Throws raster::Error.
    Judge(const raster::trace::Subject& subject, const Precision& precision);
    ~Judge();

    // Its cause is Unexplained if no right renderer gives that value.
    Blame explain(glm::ivec2 pixel, raster::Rgba8 value) const;

    // Whether it is what the nearest level may be. The above also allows the level next to that.
    bool isRoundedRightly(glm::ivec2 pixel, raster::Rgba8 value) const;

private:
    struct Pass;

    Hearing hearingOf(glm::ivec2 pixel, bool movesLines = false) const;

    std::optional<Range<glm::vec4>> doubtOfTexel(std::uint32_t draw, int sampler,
                                                 glm::ivec2 texel) const;

    const raster::trace::Subject& subject_;
    Precision precision_;
    raster::trace::PrimitiveIndex index_;
    std::map<const raster::detail::Program*, std::shared_ptr<const raster::detail::Program>>
        probed_;
    std::map<const raster::Texture*, std::unique_ptr<Pass>> passes_;
};

}  // namespace glcheck
