// A side is what the judge knows about one of the two renderers, and about the render pass that it
// drew.
#pragma once

#include "glcheck/judge/step_scale.h"
#include "glcheck/judge/texture_hook.h"
#include "glcheck/profile/profile.h"
#include "glcheck/trial/trial_shaders.h"
#include "raster/render_pass.h"

namespace glcheck {

struct Side {
    // The pass's draws read the textures that this renderer read, if we have those.
    raster::RenderPass renderPass;
    Profile profile;
    TrialShaders* shaders;  // made for that profile

    // Our own renderers must run each shader exactly as the interpreter does, bit for bit, so they
    // are allowed no errors in it.
    bool isOurs = false;

    // Our renderers and the OpenGL twin start every variable at zero. In any other renderer, an
    // unset variable may hold anything.
    bool zeroesVariables = false;

    // This is set if the textures of the renderer's earlier passes could not be read back.
    TexelBounds texelBounds{};

    View view{};

    bool isOfColors() const { return view.buffer < renderPass.colorCount; }
    const raster::PassBuffer& buffer() const {
        return isOfColors() ? renderPass.colorBuffers[view.buffer] : renderPass.depth;
    }
};

// The errors that a renderer is allowed in shading a fragment. Each tolerance adds to those before
// it, and the judge stops at the first that explains a pixel.
enum class Tolerance {
    Exact,          // The inputs are interpolated and the textures filtered exactly.
    Interpolation,  // The vertices move within the subpixel precision.
    Texturing,      // Trials approximate texture reads and derivatives.
    Arithmetic,     // Trials make errors in arithmetic.
    Undefined,      // Trials make all those errors, and vary the results of undefined operations.
    PassTexels,     // The texels of earlier passes move within their bounds.
    MoreTrials,
    Arbitrary,  // Any colour passes if it depends on a value that could be anything.
    ManyTrials,
};

}  // namespace glcheck
