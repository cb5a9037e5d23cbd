#pragma once

#include "apps/litness/json.h"
#include "glcheck/report/html.h"

namespace litness {

// For XML, which refuses a whole file that is not UTF-8. A file's name may be in any encoding.
inline std::string markupOf(const std::string& text) {
    return glcheck::escaped(Json::parse(jsonTextOf(text)).get<std::string>());
}

}  // namespace litness
