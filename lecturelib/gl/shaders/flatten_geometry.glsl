layout(lines_adjacency) in;
layout(points, max_vertices = 65) out;  // fixed when compiled: 2^MAX_DEPTH + 1
in vec3 point[];
out vec4 result;
uniform float tolerance;

void main() {
    vec3 p[4] = vec3[4](point[0], point[1], point[2], point[3]);
    vec4 vertex = vec4(p[0], 0.0);
    result = vertex;
    EmitVertex();
    while (vertex.w < 1.0) {
        vertex = nextVertex(p, vertex.w, tolerance, MAX_DEPTH);
        result = vertex;
        EmitVertex();
    }
}
