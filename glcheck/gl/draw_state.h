// Sets OpenGL's fixed-function state for a draw.
#pragma once

#include "raster/render_pass.h"

namespace glcheck {

// Sets the rarely used state only if this draw or the last one uses any, as a program would. A
// driver may take each call as a change, which would slow it down in the benchmarks.
class DrawState {
public:
    void set(const raster::DrawCall& draw, const raster::RenderPass& pass);

private:
    bool isPlain_ = false;  // The last draw had none of the rarely used settings.
};

}  // namespace glcheck
