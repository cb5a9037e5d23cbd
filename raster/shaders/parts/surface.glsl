// ---- The surface: what a material is made of, before any light falls on it ----------------------
//
// Litness compiles a material once for each stage, with VERTEX_SHADER defined or not, and once for
// each set of features that it meets. A feature is a macro, so one that is absent costs nothing.
// A branch under a MISTAKE_ macro is wrong on purpose: a scene's [mistakes] table turns it on.

varying vec3 worldPosition, worldNormal;
varying vec4 worldTangent, vertexColor;
varying vec2 texcoords0, texcoords1;

uniform vec4 baseColor = vec4(1.0);  // the material's colour
uniform vec4 tint = vec4(1.0);  // the object's colour times the instance's
uniform vec3 emissive = vec3(0.0);
uniform vec4 eye = vec4(0.0, 0.0, 1.0, 0.0);  // with w = 0, the direction to an orthographic camera

struct Surface {
    vec3 position, normal, toEye;
    vec3 meshNormal;  // before the normal map
    vec4 color;
    vec3 emitted;
    float occlusion;  // the share of ambient light that arrives
    vec3 specular;
    float metallic, roughness;
};

// normalize() leaves a zero vector undefined; this keeps it zero.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }

Surface plainSurface(vec3 position, vec3 normal) {
    return Surface(position, normal, unit(eye.xyz - position * eye.w), normal, vec4(1.0), emissive,
                   1.0, vec3(1.0), 1.0, 1.0);
}

#ifdef VERTEX_SHADER

in vec3 position, normal;
in vec4 tangent, color;
in vec2 texcoord, texcoord1;

uniform mat4 modelToClip, modelToWorld;
uniform mat3 normalToWorld;

#include "parts/pose.glsl"

void placeVertex() {
#if defined(MORPH_TARGET_COUNT) || defined(JOINT_COUNT)
    // Inputs cannot be changed, so copies of the same names stand in for them from here on.
    vec3 position = position, normal = normal;
    vec4 tangent = tangent;
#endif
#ifdef MORPH_TARGET_COUNT
    morph(position, normal, tangent.xyz);
#endif
#ifdef JOINT_COUNT
    skin(position, normal, tangent);
#endif
    gl_Position = modelToClip * vec4(position, 1.0);
    worldPosition = vec3(modelToWorld * vec4(position, 1.0));
#if defined(MISTAKE_NORMALS_WITH_W1)
    worldNormal = unit(vec3(modelToWorld * vec4(normal, 1.0)));
#elif defined(MISTAKE_NORMALS_BY_MODEL_MATRIX)
    worldNormal = unit(mat3(modelToWorld) * normal);
#else
    worldNormal = unit(normalToWorld * normal);
#endif
    // A mirror swaps left and right, and so the side on which the bitangent lies.
    worldTangent = vec4(unit(mat3(modelToWorld) * tangent.xyz),
                        determinant(normalToWorld) < 0.0 ? -tangent.w : tangent.w);
    vertexColor = color;
    texcoords0 = texcoord;
    texcoords1 = texcoord1;
}

#else

layout(location = 0) out vec4 fragmentColor;

// A map's macro, such as COLOR_MAP, expands to the texture coordinates that the map is read with.
uniform sampler2D colorMap, opacityMap, normalMap, metallicRoughnessMap, occlusionMap, emissiveMap,
    specularMap;
uniform mat3x2 colorMapTransform, opacityMapTransform, normalMapTransform,
    metallicRoughnessMapTransform, occlusionMapTransform, emissiveMapTransform, specularMapTransform;
uniform float normalScale = 1.0, occlusionStrength = 1.0, alphaCutoff = 0.5;

vec4 readMap(sampler2D map, mat3x2 transform, vec2 texcoords) {
#ifndef NO_MAP_TRANSFORMS
    texcoords = transform * vec3(texcoords, 1.0);
#endif
    return texture(map, texcoords);
}

bool showsItsBack() {
#ifdef TWO_SIDED
    return !gl_FrontFacing;
#else
    return false;
#endif
}

vec4 colorHere() {
    vec4 color = baseColor * tint;
#ifdef VERTEX_COLORS
    color *= vertexColor;
#endif
#ifdef COLOR_MAP
    color *= readMap(colorMap, colorMapTransform, COLOR_MAP);
#endif
#ifdef OPACITY_MAP
    color.a *= readMap(opacityMap, opacityMapTransform, OPACITY_MAP).r;
#endif
    return color;
}

// A normal map holds a normal in tangent space, with each component mapped from -1..1 to 0..1.
vec3 bumped(vec3 normal, vec3 texel, float scale) {
    vec3 bump = texel * 2.0 - 1.0;
    vec3 tangent = unit(worldTangent.xyz - normal * dot(normal, worldTangent.xyz));
    vec3 bitangent = cross(normal, tangent) * (worldTangent.w < 0.0 ? -1.0 : 1.0);
    return unit((tangent * bump.x + bitangent * bump.y) * scale + normal * bump.z);
}

Surface surfaceHere() {
#if defined(BENT_FLAT_FACES)
    // A vertex cannot know how its face has been bent. The steps to the next pixels lie in the face.
    vec3 across = cross(unit(dFdx(worldPosition)), unit(dFdy(worldPosition)));
    Surface surface = plainSurface(worldPosition, unit(across));
    surface.normal *= (dot(surface.normal, surface.toEye) > 0.0) == gl_FrontFacing ? 1.0 : -1.0;
    surface.meshNormal = surface.normal;
#elif defined(MISTAKE_NO_RENORMALIZATION)
    Surface surface = plainSurface(worldPosition, worldNormal);
#else
    // Interpolating unit vectors gives a shorter one, so the fragment must normalize again.
    Surface surface = plainSurface(worldPosition, unit(worldNormal));
#endif
#ifdef NORMAL_MAP
    vec3 bump = readMap(normalMap, normalMapTransform, NORMAL_MAP).xyz;
    surface.normal = bumped(surface.normal, bump, normalScale);
#endif
    if (showsItsBack()) {
        surface.normal = -surface.normal;
        surface.meshNormal = -surface.meshNormal;
    }
    surface.color = colorHere();
#ifdef EMISSIVE_MAP
    surface.emitted *= readMap(emissiveMap, emissiveMapTransform, EMISSIVE_MAP).rgb;
#endif
#ifdef SPECULAR_MAP
    surface.specular = readMap(specularMap, specularMapTransform, SPECULAR_MAP).rgb;
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    vec4 texel = readMap(metallicRoughnessMap, metallicRoughnessMapTransform, METALLIC_ROUGHNESS_MAP);
    surface.roughness = texel.g;
    surface.metallic = texel.b;
#endif
#if defined(OCCLUSION_IN_METALLIC_ROUGHNESS_MAP)
    surface.occlusion = mix(1.0, texel.r, occlusionStrength);
#elif defined(OCCLUSION_MAP)
    float open = readMap(occlusionMap, occlusionMapTransform, OCCLUSION_MAP).r;
    surface.occlusion = mix(1.0, open, occlusionStrength);
#endif
    return surface;
}

// Call this last: a quad's derivatives are undefined once one of its fragments is discarded.
void emit(vec3 light, float alpha) {
#ifdef CUT_OUT
    if (alpha < alphaCutoff) {
        discard;
    }
#endif
#ifdef BLENDED
    fragmentColor = vec4(light, alpha);
#else
    fragmentColor = vec4(light, tint.a);
#endif
}

#endif
