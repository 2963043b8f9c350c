// A patch of degrees M and N. Whoever includes this defines controlPoint.
vec3 controlPoint(int i, int j);

// Blending function i of degree n, and zero if there is none.
float blend(int n, int i, float t) {
    float weight = i < 0 || i > n ? 0.0 : 1.0;
    for (int k = 0; k < n; k++)
        weight *= k < i ? t * float(n - k) / float(k + 1) : 1.0 - t;
    return weight;
}

// The same function with its first and second derivatives.
vec3 blends(int n, int i, float t) {
    float slope = blend(n - 1, i - 1, t) - blend(n - 1, i, t);
    float bend = blend(n - 2, i - 2, t) - 2.0 * blend(n - 2, i - 1, t) + blend(n - 2, i, t);
    return vec3(blend(n, i, t), float(n) * slope, float(n * (n - 1)) * bend);
}

vec3 patchPoint(vec2 uv) {
    vec3 q = vec3(0.0);
    for (int i = 0; i <= M; i++) {
        vec3 row = vec3(0.0);
        for (int j = 0; j <= N; j++) row += blend(N, j, uv.y) * controlPoint(i, j);
        q += blend(M, i, uv.x) * row;
    }
    return q;
}

// q_u x q_v, or where that is lost in rounding, its rate of change on the way into the patch.
vec3 normalDirection(vec2 uv, vec2 inward, float size) {
    vec3 qu = vec3(0.0), qv = qu, quu = qu, quv = qu, qvv = qu;
    for (int i = 0; i <= M; i++) {
        vec3 a = blends(M, i, uv.x);
        for (int j = 0; j <= N; j++) {
            vec3 b = blends(N, j, uv.y), p = (controlPoint(i, j) - controlPoint(0, 0)) / size;
            qu += a[1] * b[0] * p;   qv += a[0] * b[1] * p;
            quu += a[2] * b[0] * p;  quv += a[1] * b[1] * p;  qvv += a[0] * b[2] * p;
        }
    }
    vec3 n = cross(qu, qv);
    if (length(n) > 1e-4 * (dot(qu, qu) + dot(qv, qv))) return n;
    vec3 rate = cross(inward.x * quu + inward.y * quv, qv) + cross(qu, inward.x * quv + inward.y * qvv);
    return length(n) > 1e-4 * length(rate) && length(n) > 1e-9 ? n : rate;
}

vec3 patchNormal(vec2 uv) {
    vec3 extent = vec3(1e-30);
    for (int i = 0; i <= M; i++)
        for (int j = 0; j <= N; j++)
            extent = max(extent, abs(controlPoint(i, j) - controlPoint(0, 0)));
    float size = max(extent.x, max(extent.y, extent.z));
    vec2 inward = vec2(0.5, 0.51) - uv;
    vec3 n = normalDirection(uv, inward, size);
    if (length(n) < 1e-6)  // two rows have collapsed: settle for the normal close by
        n = normalDirection(uv + 0.05 * inward, inward, size);
    return length(n) > 1e-12 ? normalize(n) : vec3(0.0);
}
