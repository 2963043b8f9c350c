// Position and unit tangent. Where q' vanishes, the tangent is along q'', or else q'''.
float largest(vec3 v) { return max(abs(v.x), max(abs(v.y), abs(v.z))); }

void evaluateCubicBezierWithTangent(vec3 p0, vec3 p1, vec3 p2, vec3 p3, float t,
                                    out vec3 position, out vec3 tangent) {
    vec3 r1 = mix(p1, p2, t);
    position = mix(mix(mix(p0, p1, t), r1, t), mix(r1, mix(p2, p3, t), t), t);

    // Subtract first: far from the origin, s1 - s0 would have lost most of its digits.
    vec3 d0 = p1 - p0, d1 = p2 - p1, d2 = p3 - p2;
    float s = 1.0 - t, w0 = s * s, w1 = 2.0 * s * t, w2 = t * t;
    vec3 v = w0 * d0 + w1 * d1 + w2 * d2;
    if (largest(v) <= 1e-6 * (w0 * largest(d0) + abs(w1) * largest(d1) + w2 * largest(d2))) {
        v = (s * (d1 - d0) + t * (d2 - d1)) * (t == 1.0 ? -1.0 : 1.0);  // at the end, arriving
        if (largest(v) <= 1e-6 * (largest(d0) + largest(d1) + largest(d2)))
            v = d0 - 2.0 * d1 + d2;
    }
    tangent = largest(v) > 0.0 ? normalize(v / largest(v)) : vec3(0.0);
}
