#version 450
#include "expect.glsl"
#line 4
in vec2 position; // in pixels
out vec4 color;

void main() {
    vec2 pixel = floor(gl_FragCoord.xy);
    NEAR(interpolateAtOffset(position, vec2(0.25, -0.125)), pixel + vec2(0.75, 0.375));
    NEAR(interpolateAtSample(position, gl_SampleID), pixel + gl_SamplePosition);
    vec2 centre = interpolateAtOffset(position, vec2(0)), steps = vec2(dFdx(3.0 * centre.x), dFdyCoarse(centre.x - centre.y));
    NEAR(steps, vec2(3, -1));
    float fine = fwidthFine(centre.x * centre.y);
    NEAR(fine, centre.x + centre.y);
    color = vec4(gl_SampleID + 1);
}
