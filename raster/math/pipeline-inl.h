// The formulas of the fixed-function stages, for whichever `Float` the including file defines:
// one float (scalar.h), or one in each lane (lanes-inl.h). In the order in which they are used.

struct WindowVertex {
    Float x, y;      // whole subpixels
    Float depth;     // 0 at the near plane, 1 at the far plane
    Float inverseW;  // kept for perspective-correct interpolation
};

// Perspective divide, viewport transform, and snapping to the subpixel grid.
// Expects w > 0: clipping comes first.
RASTER_INLINE WindowVertex toWindow(Vec4 clip, Size size) {
    const Float inverseW = splat(1) / clip.w;
    const auto snapped = [&](Float coordinate, int pixels) {
        const float centre = 0.5f * static_cast<float>(pixels * subpixelsPerPixel);
        const float guardBand = guardBandPixels * subpixelsPerPixel;
        const Float exact = fma(coordinate * inverseW, splat(centre), splat(centre));
        // Rounding can leave a clipped vertex just beyond the guard band.
        return roundToEven(min(max(exact, splat(centre - guardBand)), splat(centre + guardBand)));
    };
    return {.x = snapped(clip.x, size.width),
            .y = snapped(clip.y, size.height),
            .depth = fma(clip.z * inverseW, splat(0.5f), splat(0.5f)),
            .inverseW = inverseW};
}

// Twice the triangle's area in subpixels, positive if it is counter-clockwise. The products need
// 48 bits, so what rounding takes from one is recovered with an FMA (Kahan's determinant). The
// sign is then exact, and so is zero.
RASTER_INLINE Float doubleArea(const WindowVertex& v0, const WindowVertex& v1,
                               const WindowVertex& v2) {
    const Float x1 = v1.x - v0.x, y1 = v1.y - v0.y;
    const Float x2 = v2.x - v0.x, y2 = v2.y - v0.y;
    const Float product = x2 * y1;
    const Float roundedAway = fnma(x2, y1, product);
    return fma(x1, y2, splat(0) - product) + roundedAway;
}

// A quantity that changes linearly across the screen, anchored at a triangle's first vertex.
struct Plane {
    Float atAnchor, perX, perY;
};

// Always from the anchor, never stepped from a neighbour: a pixel's value then does not depend on
// the order in which pixels are visited. The offsets are in subpixels.
RASTER_INLINE Float evaluate(const Plane& plane, Float offsetX, Float offsetY) {
    return fma(plane.perX, offsetX, fma(plane.perY, offsetY, plane.atAnchor));
}

// Perspective shrinks what is far, so an attribute is not linear on the screen. The attribute
// divided by w is, and so are 1/w and depth (OpenGL 3.3 core, 3.6.1).
struct TrianglePlanes {
    Plane depth;
    Plane inverseW;
    Plane weight1OverW;  // a weight is the attribute that is 1 at one vertex and 0 at the others
    Plane weight2OverW;
};

RASTER_INLINE TrianglePlanes planesOf(const WindowVertex& v0, const WindowVertex& v1,
                                      const WindowVertex& v2) {
    const Float scale = splat(1) / doubleArea(v0, v1, v2);
    // How the screen-space barycentric weights of vertices 1 and 2 change from sample to sample.
    const Float weight1PerX = (v2.y - v0.y) * scale, weight1PerY = (v0.x - v2.x) * scale;
    const Float weight2PerX = (v0.y - v1.y) * scale, weight2PerY = (v1.x - v0.x) * scale;

    const auto planeThrough = [&](Float at0, Float at1, Float at2) -> Plane {
        return {.atAnchor = at0,
                .perX = fma(weight1PerX, at1 - at0, weight2PerX * (at2 - at0)),
                .perY = fma(weight1PerY, at1 - at0, weight2PerY * (at2 - at0))};
    };
    return {.depth = planeThrough(v0.depth, v1.depth, v2.depth),
            .inverseW = planeThrough(v0.inverseW, v1.inverseW, v2.inverseW),
            .weight1OverW = {splat(0), weight1PerX * v1.inverseW, weight1PerY * v1.inverseW},
            .weight2OverW = {splat(0), weight2PerX * v2.inverseW, weight2PerY * v2.inverseW}};
}

// Polygon offset (OpenGL 3.3 core, 3.6.4). A step is two of a 24-bit buffer's, as in llvmpipe.
RASTER_INLINE Plane withOffset(Plane depth, const DepthState& state) {
    if (state.slopeOffset == 0 && state.stepOffset == 0) {
        return depth;
    }
    const auto magnitude = [](Float value) { return max(value, splat(0) - value); };
    const Float slope = max(magnitude(depth.perX), magnitude(depth.perY));
    depth.atAnchor = depth.atAnchor + fma(slope, splat(state.slopeOffset * subpixelsPerPixel),
                                          splat(state.stepOffset * 0x1p-23f));
    return depth;
}

// The depth test, and a shadow sampler's. NaN counts as greater.
RASTER_INLINE Mask passes(Compare test, Float ours, Float stored) {
    const auto bit = [&](Compare which) {
        return splat(static_cast<float>(static_cast<int>(test) & static_cast<int>(which)));
    };
    return select(ours < stored, bit(Compare::Less),
                  select(ours == stored, bit(Compare::Equal), bit(Compare::Greater))) > splat(0);
}

// Barycentric weights. That of vertex 0 is what the other two leave of 1.
struct Weights {
    Float ofVertex1, ofVertex2;
};

RASTER_INLINE Weights perspectiveWeights(const TrianglePlanes& planes, Float offsetX,
                                         Float offsetY) {
    const Float w = splat(1) / evaluate(planes.inverseW, offsetX, offsetY);
    return {evaluate(planes.weight1OverW, offsetX, offsetY) * w,
            evaluate(planes.weight2OverW, offsetX, offsetY) * w};
}

// An attribute from its value at vertex 0 and its changes towards the other two. In this form, one
// that is the same at all three comes out exactly.
RASTER_INLINE Float interpolate(Float at0, Float towards1, Float towards2, Weights weights) {
    return fma(weights.ofVertex1, towards1, fma(weights.ofVertex2, towards2, at0));
}
