// Four vertices in, eight out. Only this kind of primitive has four vertices.
layout(lines_adjacency) in;
layout(points, max_vertices = 8) out;
in vec3 point[];
out vec4 result;
uniform float t;

void main() {
    vec3 left[4], right[4];
    splitCubic(vec3[4](point[0], point[1], point[2], point[3]), t, left, right);
    for (int i = 0; i < 4; i++) { result = vec4(left[i], 1.0); EmitVertex(); }
    for (int i = 0; i < 4; i++) { result = vec4(right[i], 1.0); EmitVertex(); }
}
