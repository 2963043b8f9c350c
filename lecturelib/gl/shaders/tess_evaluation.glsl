// Runs once for each (u, v) that the tessellator makes.
layout(quads, equal_spacing, ccw) in;
in vec3 control[];
out vec4 resultPosition;
out vec4 resultNormal;

vec3 controlPoint(int i, int j) { return control[4 * i + j]; }

// A neighbour may run along this edge the other way. Written so, the sum has the same bits
// when the points are reversed and s and t are swapped; `precise` forbids regrouping it.
vec3 edgePoint(int first, int stride, float t) {
    vec3 a = control[first], b = control[first + stride];
    vec3 c = control[first + 2 * stride], d = control[first + 3 * stride];
    if (a == b && b == c && c == d) return a;
    precise float s = 1.0 - t, both = 3.0 * (s * t);
    precise vec3 q = ((s * s * s) * a + (t * t * t) * d) + ((both * s) * b + (both * t) * c);
    return q;
}

void main() {
    vec2 uv = gl_TessCoord.xy;
    vec3 q;
    if (uv.x == 0.0 || uv.x == 1.0) q = edgePoint(12 * int(uv.x), 1, uv.y);
    else if (uv.y == 0.0 || uv.y == 1.0) q = edgePoint(3 * int(uv.y), 4, uv.x);
    else q = patchPoint(uv);
    resultPosition = vec4(q, 1.0);
    resultNormal = vec4(patchNormal(uv), 0.0);
}
