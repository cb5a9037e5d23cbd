// ---- Clear coat: a thin layer of varnish, with a highlight of its own ---------------------------

#ifdef CLEARCOAT
uniform float clearcoatFactor, clearcoatRoughnessFactor, clearcoatNormalScale = 1.0;
uniform sampler2D clearcoatTexture, clearcoatRoughnessTexture, clearcoatNormalTexture;
uniform mat3x2 clearcoatTextureTransform, clearcoatRoughnessTextureTransform,
    clearcoatNormalTextureTransform;

struct Coat {
    vec3 normal;
    float roughness;
    float share;  // It mirrors this share of the light, and lets the rest through.
};
Coat coat;

void findCoat(Surface surface) {
    coat = Coat(surface.meshNormal, clearcoatRoughnessFactor, clearcoatFactor);
#ifdef CLEARCOAT_TEXTURE
    coat.share *= readMap(clearcoatTexture, clearcoatTextureTransform, CLEARCOAT_TEXTURE).r;
#endif
#ifdef CLEARCOAT_ROUGHNESS_TEXTURE
    coat.roughness *= readMap(clearcoatRoughnessTexture, clearcoatRoughnessTextureTransform,
                              CLEARCOAT_ROUGHNESS_TEXTURE).g;
#endif
#ifdef CLEARCOAT_NORMAL_TEXTURE
    vec3 bump =
        readMap(clearcoatNormalTexture, clearcoatNormalTextureTransform, CLEARCOAT_NORMAL_TEXTURE).xyz;
    coat.normal = bumped(unit(worldNormal), bump, clearcoatNormalScale) * (showsItsBack() ? -1.0 : 1.0);
#endif
    coat.share *= fresnel(vec3(0.04), vec3(1.0), abs(dot(coat.normal, surface.toEye))).r;
}

vec3 coated(vec3 beneath, Surface surface, vec3 toLight) {
    float mirrored = highlight(coat.normal, surface.toEye, toLight, coat.roughness);
    return mix(beneath, vec3(mirrored * max(dot(coat.normal, toLight), 0.0)), coat.share);
}

vec3 coatedAmbient(vec3 beneath, Surface surface) {
    vec3 image = environmentAlong(reflect(-surface.toEye, coat.normal), coat.roughness);
    return mix(beneath, (image + ambientColor) * surface.occlusion, coat.share);
}
#endif
