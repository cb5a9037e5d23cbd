out vec4 color;

void main() { color = vec4(0.3, 0.5, 1.0, 1.0); }
