// Runs once for each (u, v) that the tessellator makes.
layout(quads, equal_spacing, ccw) in;
in vec3 control[];
out vec4 resultPosition;
out vec4 resultNormal;

vec3 controlPoint(int i, int j) { return control[4 * i + j]; }

vec3 onEdge(int k, int stride, float t) {
    return edgePoint(control[k], control[k + stride], control[k + 2 * stride],
                     control[k + 3 * stride], t);
}

void main() {
    vec2 uv = gl_TessCoord.xy;
    vec3 q;
    if (uv.x == 0.0 || uv.x == 1.0) q = onEdge(12 * int(uv.x), 1, uv.y);
    else if (uv.y == 0.0 || uv.y == 1.0) q = onEdge(3 * int(uv.y), 4, uv.x);
    else q = patchPoint(uv);
    resultPosition = vec4(q, 1.0);
    resultNormal = vec4(patchNormal(uv), 0.0);
}
