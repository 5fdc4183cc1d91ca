#version 450
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(std430) coherent buffer Pixels { uint counts[16]; float depths[16]; vec4 sums[16]; vec4 lists[16]; };
uniform dvec4 background;
out vec4 color;

vec4 fetch(int i) { return sums[i]; }                           // IL-6: `sums` .* never begins
void put(int i, vec4 sum) { sums[i] = sum; }

void main() {
    int i = int(gl_FragCoord.x);
    put(i, fetch(i) + 1.0);
    if (gl_FragCoord.z < depths[i]) depths[i] = gl_FragCoord.z; // IL-6: `depths` .* never begins

    // These are only resolved and cleared.
    vec4 cleared = vec4(background);
    color = lists[i];
    lists[i] = cleared;
    if (counts[i] > 0u) counts[i] = 0u;
}
