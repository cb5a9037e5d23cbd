// ---- Transmission: glass lets light through, where other dielectrics scatter it -----------------

#ifdef TRANSMISSION
uniform float transmissionFactor;
// Glass with a thickness bends the light, and absorbs it: white turns to attenuationColor over
// attenuationDistance.
uniform float thicknessFactor = 0.0, attenuationDistance = 1e30, meshScale = 1.0;
uniform vec3 attenuationColor = vec3(1.0);
uniform sampler2D transmissionTexture, thicknessTexture;
uniform mat3x2 transmissionTextureTransform, thicknessTextureTransform;

// An earlier pass has drawn the scene without its glass. Each mip level is more blurred.
uniform sampler2D backdrop;
uniform mat4 worldToClip;

struct Glass {
    float share, thickness;
    vec3 tint;
    float roughness;  // as it blurs what lies behind; with an index of 1, nothing is bent or blurred
};
Glass glass;

void findGlass(Surface surface) {
    glass = Glass(transmissionFactor, thicknessFactor * meshScale, surface.color.rgb,
                  surface.roughness * clamp(2.0 * ior - 2.0, 0.0, 1.0));
#ifdef TRANSMISSION_TEXTURE
    glass.share *= readMap(transmissionTexture, transmissionTextureTransform, TRANSMISSION_TEXTURE).r;
#endif
#ifdef THICKNESS_TEXTURE
    glass.thickness *= readMap(thicknessTexture, thicknessTextureTransform, THICKNESS_TEXTURE).g;
#endif
    glass.tint *= pow(max(attenuationColor, 1e-30), vec3(glass.thickness / attenuationDistance));
}

// A light behind the glass shows as the highlight that its mirror image would make in front.
vec3 lightThroughGlass(Surface surface, vec3 toLight) {
    float behind = max(-dot(surface.normal, toLight), 0.0);
    return glass.tint * behind *
           highlight(surface.normal, surface.toEye, reflect(toLight, surface.normal), glass.roughness);
}

// We follow the bent ray through the glass, and read the backdrop at the place where it comes out.
vec3 sceneThroughGlass(Surface surface) {
    vec3 bent = refract(-surface.toEye, surface.normal, 1.0 / max(ior, 1.0));
    vec4 exit = worldToClip * vec4(surface.position + bent * glass.thickness, 1.0);
    float level = glass.roughness * log2(float(textureSize(backdrop, 0).x));
    return glass.tint * textureLod(backdrop, exit.xy / max(exit.w, 1e-30) * 0.5 + 0.5, level).rgb;
}
#endif
