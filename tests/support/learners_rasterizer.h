// A learner's rasterizer. It shares no code with Litness, and knows only what `litness export`
// wrote.
#pragma once

#include <string>

namespace raster::test {

struct Habits {
    bool roundsVertices = false;  // to whole pixels
    bool samplesCorners = false;
    bool writesBottomRowFirst = false;
    bool truncates = false;
    bool negatesLight = false, takesAbsoluteValue = false;
    double lightLength = 1;
    bool shrinksViewport = false, stopsShortOfBox = false, dropsTinyTriangles = false;
    bool keepsFarthest = false;
    int movesLeft = 0;  // pixels
};

// Lambert under directional lights, as a PPM in text.
std::string drawExported(const std::string& folder, const Habits& habits);

}  // namespace raster::test
