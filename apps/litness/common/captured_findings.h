// Adds what was noticed while a frame was captured to what Litness finds by drawing it. Those notes
// name the program's own calls, so they come first.
#pragma once

#include "raster/io/frame/captured_frame.h"
#include "raster/trace/diagnosis.h"

namespace litness {

// Returns the notes on the whole frame, and on each of its draws. `captured` may be null.
std::vector<raster::trace::Finding> findingsOfCapture(const raster::CapturedFrame* captured);

// Diagnoses one pixel, with the notes on the draws that reach it. A pixel that is black or empty
// may be so because of any draw, so it gets all the notes. `captured` may be null.
std::vector<raster::trace::Finding> findingsOfPixel(const raster::trace::FrameInspector& inspector,
                                                    const raster::trace::PixelStory& story,
                                                    const raster::CapturedFrame* captured);

}  // namespace litness
