// De Casteljau's algorithm. GLSL has no templates, so each size of vector is an overload.
vec2 evaluateCubicBezier(vec2 p0, vec2 p1, vec2 p2, vec2 p3, float t) {
    vec2 r0 = mix(p0, p1, t), r1 = mix(p1, p2, t), r2 = mix(p2, p3, t);
    vec2 s0 = mix(r0, r1, t), s1 = mix(r1, r2, t);
    return mix(s0, s1, t);
}

vec3 evaluateCubicBezier(vec3 p0, vec3 p1, vec3 p2, vec3 p3, float t) {
    vec3 r0 = mix(p0, p1, t), r1 = mix(p1, p2, t), r2 = mix(p2, p3, t);
    vec3 s0 = mix(r0, r1, t), s1 = mix(r1, r2, t);
    return mix(s0, s1, t);
}

vec4 evaluateCubicBezier(vec4 p0, vec4 p1, vec4 p2, vec4 p3, float t) {
    vec4 r0 = mix(p0, p1, t), r1 = mix(p1, p2, t), r2 = mix(p2, p3, t);
    vec4 s0 = mix(r0, r1, t), s1 = mix(r1, r2, t);
    return mix(s0, s1, t);
}
