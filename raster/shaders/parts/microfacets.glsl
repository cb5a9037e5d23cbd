// ---- Microfacets: a surface is made of tiny mirrors, less aligned the rougher it is -------------

// Schlick's approximation of the Fresnel term: more light is reflected towards a grazing angle.
vec3 fresnel(vec3 headOn, vec3 grazing, float cosine) {
    float slant = 1.0 - cosine, squared = slant * slant;
    return mix(headOn, grazing, squared * squared * slant);
}

// Returns how much light the microfacets send to the eye if they are perfect mirrors. This is glTF's
// formula times pi, so that a white light makes a white surface white, as in Lambert.
float highlight(vec3 normal, vec3 toEye, vec3 toLight, float roughness) {
    float alpha = max(roughness * roughness, 0.002), alpha2 = alpha * alpha;
    float lit = abs(dot(normal, toLight)), seen = abs(dot(normal, toEye));

    // The GGX distribution says how many microfacets face halfway between the light and the eye. In
    // a sharp highlight, 1 - cos^2 would lose its precision, so the sine comes from a cross product.
    vec3 across = cross(normal, unit(toLight + toEye));
    float spread = mix(alpha2, 1.0, dot(across, across));
    // Smith's height-correlated term accounts for those that others hide from the light or the eye.
    float hiding = 2.0 * (seen * sqrt(mix(alpha2, 1.0, lit * lit)) +
                          lit * sqrt(mix(alpha2, 1.0, seen * seen)));
    return alpha2 / max(spread * spread * hiding, 1e-30);
}

// A dielectric is any material that is not a metal. It mirrors a little light, and scatters the rest
// diffusely. The parts below can change these values.
struct Dielectric {
    vec3 headOn;  // the share that it mirrors when it is seen head-on
    float strength;  // a factor for that share at all angles
    vec3 matte;
};
Dielectric dielectric;
