// The formulas of the fixed-function stages, in the order in which they are used. They are written
// for whichever `Float` the including file defines: one float (scalar.h), or one in each SIMD lane
// (lanes-inl.h). splat(c) is the constant c in every lane, and fma(a, b, c) is a × b + c with a
// single rounding. The textbook form of each formula stands above it.

struct WindowVertex {
    Float x, y;      // whole subpixels
    Float depth;     // 0 at the near plane, 1 at the far plane
    Float inverseW;  // kept for perspective-correct interpolation
};

// The perspective divide and the viewport transform, which reference/viewport.cpp spells out:
//
//   x = round(centre.x + clip.x / clip.w × width / 2), in subpixels, and likewise y
//   depth = (clip.z / clip.w + 1) / 2, if the depth range is the usual 0 to 1
//
// It expects w > 0, so clipping comes first.
RASTER_INLINE WindowVertex toWindow(Vec4 clip, const Viewport& viewport) {
    const Float inverseW = splat(1) / clip.w;
    const auto snapped = [&](Float coordinate, int axis) {
        const float centre = viewport.centre()[axis];
        const float guardBand = guardBandPixels * subpixelsPerPixel;
        const Float exact =
            fma(coordinate * inverseW, splat(viewport.halfSize()[axis]), splat(centre));
        // Rounding can leave a clipped vertex just beyond the guard band.
        return roundToEven(min(max(exact, splat(centre - guardBand)), splat(centre + guardBand)));
    };
    return {
        .x = snapped(clip.x, 0),
        .y = snapped(clip.y, 1),
        .depth = fma(clip.z * inverseW, splat(viewport.halfDepth()), splat(viewport.middleDepth())),
        .inverseW = inverseW};
}

// Returns twice the triangle's area in subpixels, which is positive if it is counter-clockwise:
//
//   doubleArea = (x1 - x0) × (y2 - y0) - (x2 - x0) × (y1 - y0)
//
// The products need 48 bits, so an FMA recovers what rounding takes from one of them (Kahan's
// method for a determinant). The sign is then exact, and so is zero.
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

//   value = atAnchor + perX × offsetX + perY × offsetY
//
// The offsets are in subpixels. A value is always found from the anchor, and never stepped from a
// neighbouring pixel, so it does not depend on the order in which pixels are visited.
RASTER_INLINE Float evaluate(const Plane& plane, Float offsetX, Float offsetY) {
    return fma(plane.perX, offsetX, fma(plane.perY, offsetY, plane.atAnchor));
}

// Perspective shrinks what is far, so an attribute is not linear on the screen. The attribute
// divided by w is, and so are 1/w and depth (OpenGL 3.3 core, 3.6.1).
struct TrianglePlanes {
    Plane depth;
    Plane inverseW;
    // A barycentric weight is the attribute that is 1 at one vertex and 0 at the other two.
    Plane weight1OverW;
    Plane weight2OverW;
};

// With the screen-space barycentric weights s0, s1 and s2, a value that is linear on the screen is
//
//   value = s0 × at0 + s1 × at1 + s2 × at2 = at0 + s1 × (at1 - at0) + s2 × (at2 - at0)
//
// Each weight is an edge function divided by twice the area, so its slopes along x and y are
// constants. This function finds those once, and from them the slopes of each value.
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

// Polygon offset (OpenGL 3.3 core, 3.6.4):
//
//   depth += slopeOffset × max(|∂depth/∂x|, |∂depth/∂y|) + stepOffset × step
//
// The slopes are per pixel. The step is 2⁻²³, or two steps of a 24-bit buffer, as in llvmpipe.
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

// Compares two depths without a branch, for the depth test and for a shadow sampler. The value of a
// Compare has one bit each for less, equal and greater, and this looks up the one that applies.
// NaN counts as greater. reference/depth_test.h has the same test as plain comparisons.
RASTER_INLINE Mask passes(Compare test, Float ours, Float stored) {
    const auto bit = [&](Compare which) {
        return splat(static_cast<float>(static_cast<int>(test) & static_cast<int>(which)));
    };
    return select(ours < stored, bit(Compare::Less),
                  select(ours == stored, bit(Compare::Equal), bit(Compare::Greater))) > splat(0);
}

// Barycentric weights. The weight of vertex 0 is 1 - ofVertex1 - ofVertex2.
struct Weights {
    Float ofVertex1, ofVertex2;
};

// Perspective-correct weights, from the weights s0, s1 and s2 on the screen:
//
//   weight1 = (s1 / w1) / (s0 / w0 + s1 / w1 + s2 / w2), and likewise weight2
//
// The numerator and the denominator are both linear on the screen, so each is a Plane.
RASTER_INLINE Weights perspectiveWeights(const TrianglePlanes& planes, Float offsetX,
                                         Float offsetY) {
    const Float w = splat(1) / evaluate(planes.inverseW, offsetX, offsetY);
    return {evaluate(planes.weight1OverW, offsetX, offsetY) * w,
            evaluate(planes.weight2OverW, offsetX, offsetY) * w};
}

// With multisampling, a triangle may cover some of a pixel's samples but not its centre, where a
// varying would then be extrapolated. A `centroid` varying is taken inside the triangle instead: at
// the centre if all samples are inside, and otherwise at the first one that is.
RASTER_INLINE Weights centroidWeights(const TrianglePlanes& planes, Float offsetX, Float offsetY) {
    // A sample's score is its most negative weight, or 0 if it is inside.
    Float best = splat(-HUGE_VALF), worst = splat(0), bestX = offsetX, bestY = offsetY;
    for (int sample = 0; sample < maxSamples; ++sample) {
        const glm::vec2 shift = sampleOffset(sample, maxSamples);
        const Float x = offsetX + splat(shift.x), y = offsetY + splat(shift.y);
        const Float of1 = evaluate(planes.weight1OverW, x, y),
                    of2 = evaluate(planes.weight2OverW, x, y);
        const Float score =
            min(min(of1, of2), min(evaluate(planes.inverseW, x, y) - of1 - of2, splat(0)));
        bestX = select(score > best, x, bestX);
        bestY = select(score > best, y, bestY);
        best = max(score, best);
        worst = min(score, worst);
    }
    return perspectiveWeights(planes, select(worst < splat(0), bestX, offsetX),
                              select(worst < splat(0), bestY, offsetY));
}

//   value = weight0 × at0 + weight1 × at1 + weight2 × at2
//
// This form takes towards1 = at1 - at0 and towards2 = at2 - at0. It needs no weight0, and a value
// that is the same at all three vertices comes out exactly.
RASTER_INLINE Float interpolate(Float at0, Float towards1, Float towards2, Weights weights) {
    return fma(weights.ofVertex1, towards1, fma(weights.ofVertex2, towards2, at0));
}
