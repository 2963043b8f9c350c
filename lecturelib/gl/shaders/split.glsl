// De Casteljau's triangle. Its two sides are the control points of the two parts.
void splitCubic(vec3 p[4], float t, out vec3 left[4], out vec3 right[4]) {
    vec3 r0 = mix(p[0], p[1], t), r1 = mix(p[1], p[2], t), r2 = mix(p[2], p[3], t);
    vec3 s0 = mix(r0, r1, t), s1 = mix(r1, r2, t);
    vec3 t0 = mix(s0, s1, t);
    left = vec3[4](p[0], r0, s0, t0);
    right = vec3[4](t0, s1, r2, p[3]);
}
