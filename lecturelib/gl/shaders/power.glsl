// The power form, p0 + b t + c t^2 + d t^3, by Horner's rule.
vec3 evaluateCubicBezier(vec3 p0, vec3 p1, vec3 p2, vec3 p3, float t) {
    vec3 b = 3.0 * (p1 - p0);
    vec3 c = 3.0 * (p2 - p1) - b;
    vec3 d = p3 - p0 - b - c;
    return p0 + t * (b + t * (c + t * d));
}
