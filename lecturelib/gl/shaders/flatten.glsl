float distanceToChord(vec3 x, vec3 a, vec3 b) {
    float along = dot(x - a, b - a) / max(dot(b - a, b - a), 1e-37);
    return length(x - a - clamp(along, 0.0, 1.0) * (b - a));
}

// GLSL has no recursion. So go down from the whole curve to the flat piece that begins at
// `start`, and return where that piece ends: its point and its t.
vec4 nextVertex(vec3 p[4], float start, float tolerance, int maxDepth) {
    float low = 0.0, high = 1.0;
    for (int depth = 0; depth < maxDepth; depth++) {
        float d = max(distanceToChord(p[1], p[0], p[3]), distanceToChord(p[2], p[0], p[3]));
        if (0.75 * d < tolerance) break;
        vec3 left[4], right[4];
        splitCubic(p, 0.5, left, right);
        float middle = 0.5 * (low + high);
        if (start < middle) { p = left; high = middle; } else { p = right; low = middle; }
    }
    return vec4(p[3], high);
}
