// ---- The environment: the light that comes from far away, by direction --------------------------
//
// Directions are laid on an octahedron, which is cut open at the bottom and unfolded into a square.
// Texels hold square roots, which spends more of their 8 bits on the dark. Each mip level is the
// environment as a rougher surface mirrors it.

uniform sampler2D environmentMap;
uniform float environmentScale = 1.0;

vec3 environmentAlong(vec3 direction, float roughness) {
    vec3 p = direction / max(dot(abs(direction), vec3(1.0)), 1e-30);
    vec2 side = vec2(p.x < 0.0 ? -1.0 : 1.0, p.z < 0.0 ? -1.0 : 1.0);
    vec2 unfolded = p.y < 0.0 ? (1.0 - abs(p.zx)) * side : p.xz;
    vec3 root = textureLod(environmentMap, unfolded * 0.5 + 0.5, 5.0 * roughness).rgb;
    return root * root * environmentScale;
}
