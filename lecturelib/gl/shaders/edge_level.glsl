// How many segments the edge a, b, c, d needs. `inner` is what the patch's inside asks for,
// which the neighbour does not know. Reversing the edge must not change one bit of the answer.
float edgeLevel(vec3 a, vec3 b, vec3 c, vec3 d, float inner, float tolerance) {
    precise vec3 first = (a + c) - 2.0 * b, second = (b + d) - 2.0 * c;
    precise float bend = 6.0 * max(length(first), length(second));
    return sqrt(bend / (4.0 * tolerance));
}
