// The lit sphere's two shaders, for whichever `Float` the including file defines. Compare them
// line by line with lambert.vert and lambert.frag, which OpenGL runs.

RASTER_INLINE Vec4 lambertClipPosition(const Lambert& uniforms, Vec3 modelPosition) {
    return transformPoint(uniforms.modelToClip, modelPosition);
}

// Normalized here so that, however the object is scaled, all three corners count equally.
RASTER_INLINE Vec3 lambertWorldNormal(const Lambert& uniforms, Vec3 modelNormal) {
    return normalize(transformDirection(uniforms.normalToWorld, modelNormal));
}

RASTER_INLINE Vec3 lambertColor(glm::vec3 color, std::span<const Lambert::Light> lights,
                                Vec3 worldNormal) {
    // A blend of unit vectors is shorter than 1, so the fragment must normalize again.
    const Vec3 normal = normalize(worldNormal);
    Vec3 reflected = splat(glm::vec3(0));
    for (const Lambert::Light& light : lights) {
        const Float litness = max(dot(normal, splat(light.worldToLight)), splat(0));
        reflected = fma(splat(color * light.color), litness, reflected);
    }
    return reflected;
}
