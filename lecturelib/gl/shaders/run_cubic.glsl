// The vertex shader that calls a kernel: one instance for each curve, one vertex for each t.
// POINT is the kernel's vector type, and TANGENT says which of the two signatures it has.
uniform samplerBuffer pointTable;
uniform samplerBuffer parameterTable;
out vec4 resultPosition;
out vec4 resultTangent;

POINT fetchPoint(int i) { return POINT(texelFetch(pointTable, 4 * gl_InstanceID + i)); }

vec4 widened(vec2 v) { return vec4(v, 0.0, 0.0); }
vec4 widened(vec3 v) { return vec4(v, 0.0); }
vec4 widened(vec4 v) { return v; }

void main() {
    float t = texelFetch(parameterTable, gl_VertexID).x;
    POINT p0 = fetchPoint(0), p1 = fetchPoint(1), p2 = fetchPoint(2), p3 = fetchPoint(3);
#if TANGENT
    POINT position, tangent;
    evaluateCubicBezierWithTangent(p0, p1, p2, p3, t, position, tangent);
    resultPosition = widened(position);
    resultTangent = widened(tangent);
#else
    resultPosition = widened(evaluateCubicBezier(p0, p1, p2, p3, t));
#endif
}
