layout(local_size_x = GROUP) in;
layout(std430, binding = 0) buffer Total { uint total; };
layout(std430, binding = 1) buffer Spans { uvec2 spans[]; };
layout(std430, binding = 2) buffer Vertices { vec4 vertices[]; };
uniform samplerBuffer pointTable;
uniform float tolerance;

void main() {
    int curve = int(gl_GlobalInvocationID.x);
    if (4 * curve >= textureSize(pointTable)) return;
    vec3 p[4];
    for (int i = 0; i < 4; i++) p[i] = texelFetch(pointTable, 4 * curve + i).xyz;

    // Curves run side by side, so each counts its vertices and then claims that much room.
    uint count = 1u;
    for (float t = 0.0; t < 1.0; count++) t = nextVertex(p, t, tolerance, MAX_DEPTH).w;
    uint first = atomicAdd(total, count);
    spans[curve] = uvec2(first, first + count);
    if (first + count > uint(vertices.length())) return;

    vec4 vertex = vec4(p[0], 0.0);
    vertices[first] = vertex;
    for (uint k = 1u; k < count; k++) {
        vertex = nextVertex(p, vertex.w, tolerance, MAX_DEPTH);
        vertices[first + k] = vertex;
    }
}
