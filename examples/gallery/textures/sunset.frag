#version 330 core

// A panorama: longitude across, latitude up. Hills, a low sun, and a chequered plain.

uniform vec2 resolution;
out vec4 color;

void main() {
    vec2 angles = (gl_FragCoord.xy / resolution - 0.5) * radians(vec2(360.0, 180.0));
    vec3 ahead = vec3(vec2(sin(angles.x), -cos(angles.x)) * cos(angles.y), sin(angles.y)).xzy;

    vec3 sky = mix(vec3(1.0, 0.75, 0.55), vec3(0.25, 0.45, 0.8), sqrt(max(ahead.y, 0.0)));
    sky += smoothstep(0.25, 0.05, distance(ahead, normalize(vec3(1.0, 0.4, 0.7))));
    float ridge = 0.06 + 0.03 * sin(5.0 * angles.x) + 0.02 * sin(13.0 * angles.x + 1.0);
    vec3 above = mix(vec3(0.4, 0.35, 0.45), sky, smoothstep(-0.006, 0.006, ahead.y - ridge));

    vec2 waves = sin(3.0 * ahead.xz / max(-ahead.y, 0.01));
    float chequer = clamp(12.0 * waves.x * waves.y, -1.0, 1.0) * smoothstep(0.15, 0.6, -ahead.y);
    vec3 below = vec3(0.42, 0.37, 0.33) * (1.0 + 0.35 * chequer);
    color = vec4(mix(below, above, smoothstep(-0.01, 0.01, ahead.y)), 1.0);
}
