// Colour formulas in double precision, straight from the specifications. The files in this folder
// share no arithmetic with the renderers, so that a fault in a renderer's formulas cannot pass the
// diff by being repeated here.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "raster/frame.h"

namespace glcheck::exact {

// Clamps each channel to the range from 0 to 1. NaN gives 0.
inline glm::dvec4 saturated(glm::dvec4 color) {
    for (int channel = 0; channel < 4; ++channel) {
        color[channel] = color[channel] > 0 ? std::min(color[channel], 1.0) : 0;
    }
    return color;
}

inline glm::dvec4 stepsOf(raster::Rgba8 pixel) {
    return {pixel.r, pixel.g, pixel.b, pixel.a};
}

// Converts a linear colour to 8-bit steps from 0 to 255, not yet rounded (OpenGL 3.3 core, 4.1.8).
inline glm::dvec4 stepsOf(glm::dvec4 light, bool isSrgb) {
    light = saturated(light);
    for (int channel = 0; isSrgb && channel < 3; ++channel) {
        double& value = light[channel];
        value = value < 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
    }
    return light * 255.0;
}

// Converts 8-bit steps back to a linear colour (3.8.17).
inline glm::dvec4 lightOf(glm::dvec4 steps, bool isSrgb) {
    glm::dvec4 light = steps / 255.0;
    for (int channel = 0; isSrgb && channel < 3; ++channel) {
        double& value = light[channel];
        value = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    }
    return light;
}

}  // namespace glcheck::exact
