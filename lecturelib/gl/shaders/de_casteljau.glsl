// De Casteljau's algorithm. mix(a, b, t) is GLSL's name for (1 - t) a + t b.
vec3 evaluateCubicBezier(vec3 p0, vec3 p1, vec3 p2, vec3 p3, float t) {
    vec3 r0 = mix(p0, p1, t);
    vec3 r1 = mix(p1, p2, t);
    vec3 r2 = mix(p2, p3, t);
    vec3 s0 = mix(r0, r1, t);
    vec3 s1 = mix(r1, r2, t);
    return mix(s0, s1, t);
}

// GLSL has no templates, so other sizes are overloads. Coordinates do not affect each other.
vec2 evaluateCubicBezier(vec2 p0, vec2 p1, vec2 p2, vec2 p3, float t) {
    vec2 r1 = mix(p1, p2, t);
    return mix(mix(mix(p0, p1, t), r1, t), mix(r1, mix(p2, p3, t), t), t);
}

vec4 evaluateCubicBezier(vec4 p0, vec4 p1, vec4 p2, vec4 p3, float t) {
    vec4 r1 = mix(p1, p2, t);
    return mix(mix(mix(p0, p1, t), r1, t), mix(r1, mix(p2, p3, t), t), t);
}
