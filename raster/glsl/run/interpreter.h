// Runs Code one instruction at a time. The reference renderer always uses this, and the fast one
// uses it wherever there is no JIT.
#pragma once

#include "raster/glsl/ir/code.h"
#include "raster/program.h"

namespace raster::glsl {

void interpret(const Code& code, const detail::Packet& packet);

class Hook;
inline constexpr int widestGroup = 64;

// Runs the code with a hook. The packet must hold one lane, one quad, or `widestGroup` lanes.
void interpret(const Code& code, const detail::Packet& packet, Hook& hook);

}  // namespace raster::glsl
