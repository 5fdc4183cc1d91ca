#version 450
layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D finer;
layout(r32f) writeonly uniform image2D coarser;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(coarser)))) return;
    float farthest = 0.0;
    for (int i = 0; i < 4; i++) farthest = max(farthest, texelFetch(finer, 2 * texel + ivec2(i % 2, i / 2), 0).r);
    imageStore(coarser, texel, vec4(farthest));
}
