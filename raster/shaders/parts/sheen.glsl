// ---- Sheen: the fibres of a cloth, which light up where it is seen from the side ----------------

#ifdef SHEEN
uniform vec3 sheenColorFactor;
uniform float sheenRoughnessFactor;
uniform sampler2D sheenColorTexture, sheenRoughnessTexture;
uniform mat3x2 sheenColorTextureTransform, sheenRoughnessTextureTransform;

struct Sheen {
    vec3 color;
    float roughness;
    float albedo;  // the share of light from all sides that white fibres would send to the eye
};
Sheen sheen;

void findSheen(Surface surface) {
    sheen = Sheen(sheenColorFactor, sheenRoughnessFactor, 0.0);
#ifdef SHEEN_COLOR_TEXTURE
    sheen.color *= readMap(sheenColorTexture, sheenColorTextureTransform, SHEEN_COLOR_TEXTURE).rgb;
#endif
#ifdef SHEEN_ROUGHNESS_TEXTURE
    sheen.roughness *=
        readMap(sheenRoughnessTexture, sheenRoughnessTextureTransform, SHEEN_ROUGHNESS_TEXTURE).a;
#endif
    sheen.roughness = max(sheen.roughness, 0.07);
    // This curve is within 0.07 of the integral of withSheen()'s formula, for a roughness over 0.2.
    sheen.albedo = 0.82 * exp(-abs(dot(surface.normal, surface.toEye)) * (0.75 / sheen.roughness + 1.2));
}

// Estevez and Kulla (2017) fitted these numbers to how fibres hide one another.
float fittedHiding(float cosine) {
    float slack = 1.0 - sheen.roughness * sheen.roughness, t = slack * slack;
    float power = pow(max(cosine, 1e-6), mix(0.19823, 0.16801, t));
    return mix(21.5473, 25.3245, t) / (1.0 + mix(3.82987, 3.32435, t) * power) +
           mix(-1.97760, -1.27393, t) * cosine + mix(-4.32054, -4.85967, t);
}

float fibreHiding(float cosine) {
    float fitted = fittedHiding(min(cosine, 1.0 - cosine));
    return exp(cosine < 0.5 ? fitted : 2.0 * fittedHiding(0.5) - fitted);
}

vec3 withSheen(vec3 beneath, Surface surface, vec3 toLight) {
    float lit = dot(surface.normal, toLight), seen = max(abs(dot(surface.normal, surface.toEye)), 1e-3);
    vec3 across = cross(surface.normal, unit(toLight + surface.toEye));
    float sharpness = 1.0 / (sheen.roughness * sheen.roughness);
    float fibres = (1.0 + 0.5 * sharpness) * pow(max(dot(across, across), 1e-30), 0.5 * sharpness);
    float shine = fibres / (4.0 * seen * (1.0 + fibreHiding(seen) + fibreHiding(abs(lit))));
    return sheen.color * (lit > 0.0 ? shine : 0.0) + beneath * (1.0 - greatest(sheen.color) * sheen.albedo);
}

vec3 withAmbientSheen(vec3 beneath, Surface surface) {
    return sheen.color * sheen.albedo * ambientLight(surface) +
           beneath * (1.0 - greatest(sheen.color) * sheen.albedo);
}
#endif
