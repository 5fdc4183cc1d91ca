#version 450
#include "expect.glsl"
#line 4
layout(local_size_x = 4, local_size_y = 4) in;
uniform sampler2DMS samples; // sample i holds i + 1

void main() {
    EXPECT(textureSize(samples) == ivec2(4) && textureSamples(samples) == 4);
    for (int i = 0; i < 4; i++) EXPECT(texelFetch(samples, ivec2(gl_LocalInvocationID), i).r == i + 1);
}
