#version 330 core

// Khronos's PBR Neutral tone mapping. Dim colours keep their hue and saturation. Bright ones are
// squeezed under 1, and fade towards white.

#ifdef VERTEX_SHADER

in vec2 position;

void main() { gl_Position = vec4(position, 0.0, 1.0); }

#else

#if SAMPLES > 1
uniform sampler2DMS scene;
#else
uniform sampler2D scene;
#endif
uniform vec4 background;
layout(location = 0) out vec4 fragmentColor;

vec3 neutral(vec3 light) {
    // Take away the 4% that every dielectric mirrors, which would make its colour look pale.
    const float mirrored = 0.04;
    float least = min(min(light.r, light.g), min(light.b, 2.0 * mirrored));
    light -= least - least * least / (4.0 * mirrored);

    const float knee = 0.8 - mirrored;  // Colours up to this brightness are left alone.
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float squeezed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float saturation = 1.0 / (0.15 * (peak - squeezed) + 1.0);
    return squeezed * mix(vec3(1.0), light / peak, saturation);
}

void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        vec4 texel = texelFetch(scene, ivec2(gl_FragCoord.xy), i);
        // The background keeps the colour that it was given. A 16-bit float may have overflowed.
        sum += texel == background ? texel : vec4(neutral(clamp(texel.rgb, 0.0, 65504.0)), texel.a);
    }
    fragmentColor = sum / float(SAMPLES);
}

#endif
