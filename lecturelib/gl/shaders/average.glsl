// Each pixel of a canvas is the average of its samples.
uniform sampler2DMS drawn;
out vec4 colour;

void main() {
    colour = vec4(0.0);
    for (int k = 0; k < SAMPLES; k++)
        colour += texelFetch(drawn, ivec2(gl_FragCoord.xy), k) / float(SAMPLES);
}
