#version 330 core
#pragma litness material  // This file is both stages, and is given the scene's lights and maps.

// The metallic-roughness model of glTF 2.0, appendix B. A metal only reflects, in its own colour.
// Any other surface reflects 4% head-on and more at a grazing angle, and scatters the rest
// diffusely. A surface that is partly metal is a mix of those two results.

#define ENVIRONMENT 1  // A metal would be black with nothing to reflect.

#include "parts/surface.glsl"

#ifdef VERTEX_SHADER

void main() { placeVertex(); }

#else

#include "parts/lights.glsl"
#include "parts/environment.glsl"
#include "parts/microfacets.glsl"
#include "parts/specular.glsl"
#include "parts/transmission.glsl"
#include "parts/sheen.glsl"
#include "parts/clearcoat.glsl"

// ---- The material -------------------------------------------------------------------------------

uniform float metallic = 0.0, roughness = 0.5;

// Mixes what a dielectric and what a metal would make of the same light. Both mirror it, so their
// shares of that can be mixed first, but only the dielectric scatters. `cosine` is that of the angle
// at which the mirrors are seen, and `grazing` is how much they reflect at a grazing angle.
vec3 mixed(Surface surface, vec3 scattered, vec3 mirrored, float cosine, float grazing) {
    vec3 headOn = mix(dielectric.strength * dielectric.headOn, surface.color.rgb, surface.metallic);
#ifdef SPECULAR
    float strength = mix(dielectric.strength, 1.0, surface.metallic);
#else
    float strength = 1.0;
#endif
    vec3 kept = notMirrored(fresnel(dielectric.headOn, max(dielectric.headOn, grazing), cosine));
    return scattered * (kept * (1.0 - surface.metallic)) +
           mirrored * fresnel(headOn, max(headOn, strength * grazing), cosine);
}

vec3 reflected(Surface surface, vec3 toLight) {
#ifdef MISTAKE_NO_MAX
    float litness = dot(surface.normal, toLight);
#else
    float litness = max(dot(surface.normal, toLight), 0.0);
#endif
    vec3 scattered = dielectric.matte * litness;
    float mirrored = highlight(surface.normal, surface.toEye, toLight, surface.roughness) * litness;
#ifdef TRANSMISSION
    scattered = mix(scattered, lightThroughGlass(surface, toLight), glass.share);
    vec3 halfway = unit((litness > 0.0 ? toLight : reflect(toLight, surface.normal)) + surface.toEye);
#else
    vec3 halfway = unit(toLight + surface.toEye);
#endif
    vec3 light = mixed(surface, scattered, vec3(mirrored), abs(dot(halfway, surface.toEye)), 1.0);
#ifdef SHEEN
    light = withSheen(light, surface, toLight);
#endif
#ifdef CLEARCOAT
    light = coated(light, surface, toLight);
#endif
    return light;
}

// Returns the light that does not come from the scene's lamps: from all around, or from within.
vec3 otherLight(Surface surface) {
    vec3 scattered = dielectric.matte * ambientLight(surface);
#ifdef TRANSMISSION
    scattered = mix(scattered, sceneThroughGlass(surface), glass.share);
#endif
    vec3 image = environmentAlong(reflect(-surface.toEye, surface.normal), surface.roughness);
    // A rough surface has few microfacets that are seen at a grazing angle, so it reflects less.
    vec3 light = mixed(surface, scattered, (image + ambientColor) * surface.occlusion,
                       abs(dot(surface.normal, surface.toEye)), 1.0 - surface.roughness);
#ifdef SHEEN
    light = withAmbientSheen(light, surface);
#endif
    light += surface.emitted;
#ifdef CLEARCOAT
    light = coatedAmbient(light, surface);
#endif
    return light;
}

void main() {
    Surface surface = surfaceHere();
    surface.metallic *= metallic;
    surface.roughness *= roughness;
    findDielectric(surface);
#ifdef TRANSMISSION
    findGlass(surface);
#endif
#ifdef SHEEN
    findSheen(surface);
#endif
#ifdef CLEARCOAT
    findCoat(surface);
#endif
    emit(directLight(surface) + otherLight(surface), surface.color.a);
}

#endif
