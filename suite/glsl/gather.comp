#version 450
// Turns the samples of each pixel back into masks, so that one check covers them all.
// Channel 0 has a bit for each sample with some red, and channel 1 for each whose
// depth is about 0.5. Channels 2 and 3 do the same for samples 32 to 63.
layout(local_size_x = 4, local_size_y = 4) in;
uniform sampler2DMS color;
uniform sampler2DMS depth;
layout(rgba32ui) writeonly uniform uimage2D written;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(written)))) return;
    uvec4 masks = uvec4(0u);
    for (int index = 0; index < textureSamples(color); index++) {
        uvec2 bits = uvec2(texelFetch(color, pixel, index).x > 0.125, abs(texelFetch(depth, pixel, index).x - 0.5) < 0.0625);
        bits <<= index % 32;
        masks |= index < 32 ? uvec4(bits, 0u, 0u) : uvec4(0u, 0u, bits);
    }
    imageStore(written, pixel, masks);
}
