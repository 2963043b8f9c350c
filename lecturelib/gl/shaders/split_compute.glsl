// One invocation for each curve. It reads and writes arrays, and draws nothing.
layout(local_size_x = GROUP) in;
layout(std430, binding = 0) buffer Halves { vec4 halves[]; };
uniform samplerBuffer pointTable;
uniform float t;

void main() {
    int curve = int(gl_GlobalInvocationID.x);
    if (4 * curve >= textureSize(pointTable)) return;  // the last group may have spare places
    vec3 p[4], left[4], right[4];
    for (int i = 0; i < 4; i++) p[i] = texelFetch(pointTable, 4 * curve + i).xyz;
    splitCubic(p, t, left, right);
    for (int i = 0; i < 4; i++) {
        halves[8 * curve + i] = vec4(left[i], 1.0);
        halves[8 * curve + 4 + i] = vec4(right[i], 1.0);
    }
}
