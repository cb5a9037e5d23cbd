// ---- Other ways to say how much a dielectric mirrors --------------------------------------------

uniform float ior = 1.5;  // The index of refraction of 1.5 gives 4%.

#ifdef SPECULAR
uniform float specularFactor;
uniform vec3 specularColorFactor;
uniform sampler2D specularTexture, specularColorTexture;
uniform mat3x2 specularTextureTransform, specularColorTextureTransform;
#endif

#ifdef SPECULAR_GLOSSINESS
uniform vec3 specularFactor;
uniform float glossinessFactor;
uniform sampler2D specularGlossinessTexture;
uniform mat3x2 specularGlossinessTextureTransform;
#endif

float greatest(vec3 v) { return max(v.r, max(v.g, v.b)); }

void findDielectric(inout Surface surface) {
    float root = (ior - 1.0) / (ior + 1.0);
    dielectric = Dielectric(vec3(root * root), 1.0, surface.color.rgb);
#ifdef SPECULAR
#ifdef SPECULAR_TEXTURE
    dielectric.strength = readMap(specularTexture, specularTextureTransform, SPECULAR_TEXTURE).a;
#endif
#ifdef SPECULAR_COLOR_TEXTURE
    dielectric.headOn *=
        readMap(specularColorTexture, specularColorTextureTransform, SPECULAR_COLOR_TEXTURE).rgb;
#endif
    dielectric.strength *= specularFactor;
    dielectric.headOn = min(dielectric.headOn * specularColorFactor, 1.0);
#endif

#ifdef SPECULAR_GLOSSINESS  // This older kind of material has no metals, only dielectrics that shine.
    vec4 shine = vec4(specularFactor, glossinessFactor);
#ifdef SPECULAR_GLOSSINESS_TEXTURE
    shine *= readMap(specularGlossinessTexture, specularGlossinessTextureTransform,
                     SPECULAR_GLOSSINESS_TEXTURE);
#endif
    dielectric = Dielectric(shine.rgb, 1.0, surface.color.rgb * (1.0 - greatest(shine.rgb)));
    surface.roughness *= 1.0 - shine.a;
#endif
}

// Returns the share of the light that a dielectric has left to scatter, given its Fresnel term.
vec3 notMirrored(vec3 share) {
#ifdef SPECULAR
    return vec3(1.0 - dielectric.strength * greatest(share));
#else
    return 1.0 - share;
#endif
}
