// Decides how finely to cut each patch: a level for each edge, and two for the inside.
layout(vertices = 16) out;
in vec3 point[];
out vec3 control[];
uniform float tolerance;

#define P(i, j) point[4 * (i) + (j)]

void main() {
    control[gl_InvocationID] = point[gl_InvocationID];
    if (gl_InvocationID != 0) return;

    vec2 bend = vec2(0.0);  // bounds on |q_uu| and |q_vv|
    float twist = 0.0;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 2; j++)
            bend = max(bend, 6.0 * vec2(length(P(j, i) - 2.0 * P(j + 1, i) + P(j + 2, i)),
                                        length(P(i, j) - 2.0 * P(i, j + 1) + P(i, j + 2))));
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            twist = max(twist, 9.0 * length(P(i + 1, j + 1) - P(i + 1, j) - P(i, j + 1) + P(i, j)));
    vec2 inner = sqrt((bend + twist) / (4.0 * tolerance));
    gl_TessLevelInner[0] = inner.x;
    gl_TessLevelInner[1] = inner.y;

    // In OpenGL's order: u = 0, v = 0, u = 1, v = 1. A level of zero would discard the patch.
    vec4 outer = vec4(edgeLevel(P(0, 0), P(0, 1), P(0, 2), P(0, 3), inner.y, tolerance),
                      edgeLevel(P(0, 0), P(1, 0), P(2, 0), P(3, 0), inner.x, tolerance),
                      edgeLevel(P(3, 0), P(3, 1), P(3, 2), P(3, 3), inner.y, tolerance),
                      edgeLevel(P(0, 3), P(1, 3), P(2, 3), P(3, 3), inner.x, tolerance));
    for (int k = 0; k < 4; k++) gl_TessLevelOuter[k] = max(outer[k], 1.0);
}
