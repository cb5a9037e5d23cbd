// In Shadertoy's style: a ball melts into a ring above a floor, drawn with no triangles at all. Each
// ray steps forward by the distance to the nearest surface, until it is close enough.

float smoothMin(float a, float b, float reach) {
    float overlap = max(reach - abs(a - b), 0.0) / reach;
    return min(a, b) - overlap * overlap * reach * 0.25;
}

float distanceToScene(vec3 p) {
    float ball = length(p - vec3(0.9 * sin(iTime + 0.8), 0.25, 0.0)) - 0.55;
    float ring = length(vec2(length(p.xz) - 1.1, p.y + 0.3)) - 0.22;
    return min(smoothMin(ball, ring, 0.4), p.y + 0.8);
}

vec3 normalAt(vec3 p) {
    const vec2 e = vec2(0.01, 0.0);
    return normalize(vec3(distanceToScene(p + e.xyy) - distanceToScene(p - e.xyy),
                          distanceToScene(p + e.yxy) - distanceToScene(p - e.yxy),
                          distanceToScene(p + e.yyx) - distanceToScene(p - e.yyx)));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    const float farthest = 12.0;
    const vec3 eye = vec3(0.0, 0.9, 3.4), sky = vec3(0.55, 0.68, 0.85);
    vec2 onScreen = (fragCoord - 0.5 * iResolution.xy) / iResolution.y;
    vec3 ray = normalize(vec3(onScreen.x, onScreen.y - 0.3, -1.1));

    float travelled = 0.0;
    for (int i = 0; i < 64; ++i) {
        float clearance = distanceToScene(eye + travelled * ray);
        if (clearance < 0.001 || travelled > farthest) {
            break;
        }
        travelled += clearance;
    }

    vec3 color = sky;
    if (travelled < farthest) {
        vec3 normal = normalAt(eye + travelled * ray);
        float litness = max(dot(normal, normalize(vec3(0.6, 0.7, 0.4))), 0.0);
        vec3 lit = vec3(0.95, 0.6, 0.3) * litness + sky * 0.15 * (1.0 + normal.y);
        color = mix(lit, sky, smoothstep(3.0, farthest, travelled));
    }
    fragColor = vec4(color, 1.0);
}
