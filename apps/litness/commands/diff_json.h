// Turns the findings of `litness diff` into JSON.
#pragma once

#include "apps/litness/common/json.h"
#include "glcheck/report/findings.h"

namespace litness {

// Returns what `diff --json` says about one scene.
Json jsonOf(const glcheck::Findings& findings);

}  // namespace litness
