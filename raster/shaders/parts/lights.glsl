// ---- Lights and shadows: how much light arrives, and from where ---------------------------------

// Each material defines this. It returns the colour that the eye sees under a white light.
vec3 reflected(Surface surface, vec3 toLight);

struct Light {
    vec4 place;  // a position, or with w = 0 the direction to an infinitely distant light
    vec3 color;
    vec3 attenuation;  // constant, linear and quadratic
    float inverseRange;
    vec3 axis;  // the direction in which a spot light points
    vec2 coneCosines;  // outer and inner; a point light's are below -1
    bool fadesBySquare;
};

// Returns 1 inside a spot light's inner cone, 0 outside its outer one, and a curve between them.
float withinCone(Light light, float cosine) {
    vec2 cone = light.coneCosines;
    float share = clamp((cosine - cone.x) / (cone.y - cone.x), 0.0, 1.0);
    return light.fadesBySquare ? share * share : smoothstep(cone.x, cone.y, cosine);
}

vec3 lightFrom(Light light, Surface surface) {
    vec3 toLight = light.place.xyz;
    float strength = 1.0;
    if (light.place.w != 0.0) {
        toLight -= surface.position;
        float away = length(toLight);
        toLight = unit(toLight);
        float reach = away * light.inverseRange;
        strength = withinCone(light, -dot(toLight, light.axis)) *
                   max(1.0 - reach * reach * reach * reach, 0.0) /
                   max(dot(light.attenuation, vec3(1.0, away, away * away)), 1e-30);
    }
    return light.color * strength * reflected(surface, toLight);
}

// A shadow map holds the depths that a light sees. Anything farther from the light is in shadow.
struct Shadow {
    mat4 worldToMap;
    float worldPerTexel;  // a texel's width in world space, where w is 1
    float halfTexel;
};

float shareOutOfShadow(Shadow shadow, sampler2DShadow map, Light light, Surface surface) {
    // A texel holds one depth for a patch of surface, so a sloping surface would shadow itself in
    // stripes ("shadow acne"). We test a point a little above it, and higher if the slope is steep.
    float cosine = dot(surface.meshNormal, unit(light.place.xyz - surface.position * light.place.w));
    float texel = shadow.worldPerTexel * (shadow.worldToMap * vec4(surface.position, 1.0)).w;
    vec3 lift = surface.meshNormal * (1.5 * texel * sqrt(max(1.0 - cosine * cosine, 0.0)));
    vec4 projected = shadow.worldToMap * vec4(surface.position + lift, 1.0);
    vec3 at = projected.xyz / max(projected.w, 1e-30);

    // Percentage-closer filtering: each read blends four depth tests, and the four span 3x3 texels.
    vec3 rising = vec3(shadow.halfTexel, shadow.halfTexel, 0.0);
    vec3 falling = vec3(shadow.halfTexel, -shadow.halfTexel, 0.0);
    return 0.25 * (textureLod(map, at - rising, 0.0) + textureLod(map, at + rising, 0.0) +
                   textureLod(map, at - falling, 0.0) + textureLod(map, at + falling, 0.0));
}

#if CUBE_SHADOW_COUNT > 0
// A point light's shadow map is a cube map. Each face was drawn by a camera that looks along an axis.
struct CubeShadow {
    vec2 depthTerms;  // At a distance d along that axis, the depth is x + y / d.
    float texelAtOne;  // a texel's width in world space, where d is 1
};

float alongLongestAxis(vec3 v) {
    return max(abs(v.x), max(abs(v.y), max(abs(v.z), 1e-30)));
}

float shareOutOfCubeShadow(CubeShadow shadow, samplerCubeShadow map, Light light, Surface surface) {
    vec3 away = surface.position - light.place.xyz, normal = surface.meshNormal;
    float cosine = dot(normal, unit(away));
    float texel = shadow.texelAtOne * alongLongestAxis(away);
    away += normal * (texel * (0.5 + 1.5 * sqrt(max(1.0 - cosine * cosine, 0.0))));

    // We test four points of the lifted surface, which lie a texel apart.
    vec3 across = texel * unit(cross(normal, vec3(0.36, 0.48, 0.8))), along = cross(normal, across);
    float share = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec3 at = away + (float(i % 2) - 0.5) * across + (float(i / 2) - 0.5) * along;
        share += texture(map, vec4(at, shadow.depthTerms.x + shadow.depthTerms.y / alongLongestAxis(at)));
    }
    return 0.25 * share;
}

uniform CubeShadow cubeShadows[CUBE_SHADOW_COUNT];
uniform samplerCubeShadow cubeShadowMaps[CUBE_SHADOW_COUNT];
#endif

// The lights with a flat shadow map come first, and then those with a cube map.
#if LIGHT_COUNT > 0
uniform Light lights[LIGHT_COUNT];
#endif
#if SHADOW_COUNT > 0
uniform Shadow shadows[SHADOW_COUNT];
uniform sampler2DShadow shadowMaps[SHADOW_COUNT];
#endif

vec3 directLight(Surface surface) {
    vec3 sum = vec3(0.0);
    // GLSL 3.30 can index samplers only by a constant, so FOR_EACH_SHADOW stands in for a loop.
#define ADD_SHADOWED(i) \
    sum += lightFrom(lights[i], surface) * \
           shareOutOfShadow(shadows[i], shadowMaps[i], lights[i], surface);
    FOR_EACH_SHADOW(ADD_SHADOWED)
#define ADD_CUBE_SHADOWED(i) \
    sum += lightFrom(lights[SHADOW_COUNT + i], surface) * \
           shareOutOfCubeShadow(cubeShadows[i], cubeShadowMaps[i], lights[SHADOW_COUNT + i], surface);
    FOR_EACH_CUBE_SHADOW(ADD_CUBE_SHADOWED)
#if LIGHT_COUNT > SHADOW_COUNT + CUBE_SHADOW_COUNT
    for (int i = SHADOW_COUNT + CUBE_SHADOW_COUNT; i < LIGHT_COUNT; ++i) {
        sum += lightFrom(lights[i], surface);
    }
#endif
    return sum;
}

uniform vec3 ambientColor = vec3(0.0);  // the sum of all ambient lights

// The irradiance that a matte surface gets from the environment varies so smoothly with its normal
// that a quadratic polynomial approximates it well (Ramamoorthi and Hanrahan, 2001).
uniform mat3 glowLinear = mat3(0.0), glowSquares = mat3(0.0), glowProducts = mat3(0.0);

vec3 ambientLight(Surface surface) {
    vec3 light = ambientColor;
#ifdef ENVIRONMENT
    vec3 n = surface.normal;
    light += max(glowLinear * n + glowSquares * (n * n) + glowProducts * (n * n.yzx), 0.0);
#endif
    return light * surface.occlusion;
}
