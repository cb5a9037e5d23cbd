#pragma once

#include "glcheck/report/findings.h"

namespace glcheck {

// One file, with its pictures inside.
std::string pageOf(const Findings& findings, const raster::Image& causes);

// As text in HTML or XML, within an element or an attribute's quotes.
std::string escaped(std::string_view text);

}  // namespace glcheck
