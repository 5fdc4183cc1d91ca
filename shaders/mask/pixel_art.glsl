// Pixel art, magnified by any factor. Texels stay flat squares of even size: only
// a pixel that straddles two of them is mixed, by area. The outline goes into
// the sample mask, so sprites can be depth-tested in any order with no dark fringe.
#ifndef MASK_PIXEL_ART_GLSL
#define MASK_PIXEL_ART_GLSL
#include "alpha_coverage.glsl"

struct PixelArt {
    vec3 color;
    uvec2 samples;
};

// `centre` is the middle of the pixel and `footprint` its size, at most 1, both
// in texels. Beyond its border the sprite is transparent.
PixelArt pixelArt(sampler2D sprite, vec2 centre, vec2 footprint) {
    vec2 border = floor(centre + 0.5);
    vec2 beyond = clamp((centre - border) / footprint + 0.5, 0.0, 1.0);
    ivec2 size = textureSize(sprite, 0);
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; corner++) {
        ivec2 side = ivec2(corner & 1, corner >> 1);
        ivec2 place = ivec2(border) - 1 + side;
        if (place != clamp(place, ivec2(0), size - 1)) continue;
        vec4 texel = texelFetch(sprite, place, 0);
        vec2 share = mix(1.0 - beyond, beyond, bvec2(side));
        sum += vec4(texel.rgb, 1.0) * (texel.a * share.x * share.y);
    }
    return PixelArt(sum.rgb / max(sum.a, 1.0e-6), alphaCoverage(sum.a));
}

#endif
