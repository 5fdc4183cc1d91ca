#version 450
// Shrinks a depth image for occlusion.glsl. Each texel of `farthest` gets the greatest
// depth of all the pixels that it touches, so the sizes need not divide.
// Put a GL_TEXTURE_FETCH_BARRIER_BIT after it.
layout(local_size_x = 8, local_size_y = 8) in;
uniform sampler2D depth;
layout(r32f) writeonly restrict uniform image2D farthest;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 small = imageSize(farthest);
    ivec2 large = textureSize(depth, 0);
    if (any(greaterThanEqual(texel, small))) return;
    ivec2 first = texel * large / small;
    ivec2 end = ((texel + 1) * large + small - 1) / small;
    float greatest = 0.0;
    for (int y = first.y; y < end.y; y++)
        for (int x = first.x; x < end.x; x++) greatest = max(greatest, texelFetch(depth, ivec2(x, y), 0).x);
    imageStore(farthest, texel, vec4(greatest));
}
