// De Casteljau's algorithm for a curve of degree DEGREE, each reduction overwriting the last.
uniform samplerBuffer pointTable;
uniform samplerBuffer parameterTable;
out vec4 resultPosition;

void main() {
    float t = texelFetch(parameterTable, gl_VertexID).x;
    vec4 row[DEGREE + 1];
    for (int i = 0; i <= DEGREE; i++)
        row[i] = texelFetch(pointTable, (DEGREE + 1) * gl_InstanceID + i);
    for (int last = DEGREE; last > 0; last--)
        for (int i = 0; i < last; i++)
            row[i] = mix(row[i], row[i + 1], t);
    resultPosition = row[0];
}
