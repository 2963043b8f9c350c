// The Bernstein form: four weights, then a weighted sum.
vec3 evaluateCubicBezier(vec3 p0, vec3 p1, vec3 p2, vec3 p3, float t) {
    float s = 1.0 - t, both = 3.0 * s * t;
    return (s * s * s) * p0 + (both * s) * p1 + (both * t) * p2 + (t * t * t) * p3;
}
