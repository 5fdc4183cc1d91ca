#version 450
#include "expect.glsl"
#line 4
// Level 0 of `ramp` holds x + 4y in its 4 by 4 texels, so level 1 holds 2.5, 4.5, 10.5 and 12.5, and level 2 holds 7.5.
uniform sampler2D ramp, smoothRamp;
uniform isampler2DArray layers; // 2 by 1 by 3, holding -(x + 2 layer)
uniform sampler3D volume;       // 2 by 2 by 2, holding x + 2y + 4z
layout(r32i) readonly uniform iimage2DArray layerImage;
layout(r32f) readonly uniform image3D volumeImage;
out vec4 color;

void main() {
    vec2 pixel = floor(gl_FragCoord.xy), uv = gl_FragCoord.xy / 4.0, corner = vec2(0.125);
    float own = pixel.x + 4.0 * pixel.y;
    EXPECT(textureSize(ramp, 1) == ivec2(2) && textureQueryLevels(ramp) == 3);
    EXPECT(texelFetch(ramp, ivec2(1, 0), 1) == vec4(4.5, 0, 0, 1) && texelFetchOffset(ramp, ivec2(3, 3), 0, ivec2(-1, -2)).r == 6.0);
    NEAR(texture(ramp, uv * 0.5).r, floor(pixel.x / 2.0) + 4.0 * floor(pixel.y / 2.0));
    NEAR(texture(ramp, uv * 16.0).r, 7.5);
    NEAR(texture(ramp, uv, 4.0).r, 7.5);
    NEAR(textureProj(ramp, vec3(uv * 2.0, 2.0), -2.0).r, own);
    NEAR(textureProjLod(ramp, vec4(corner * 7.0, 9.0, 1.0), 1.2).r, 12.5);
    NEAR(textureLodOffset(ramp, corner, 0.0, ivec2(-1, 1)).r, 7.0);
    NEAR(textureGrad(ramp, corner, vec2(0), vec2(0, 8)).r, 7.5);
    NEAR(textureQueryLod(ramp, uv * 16.0).x, 2.0);
    EXPECT(textureGather(ramp, vec2(0.5)) == vec4(9, 10, 6, 5) && textureGather(ramp, uv, 3) == vec4(1));
    EXPECT(textureGatherOffset(ramp, vec2(0.5), ivec2(2, 0)) == vec4(11, 8, 4, 7));
    EXPECT(textureGatherOffsets(ramp, vec2(0.5), ivec2[](ivec2(0), ivec2(1, 0), ivec2(0, 1), ivec2(-1))) == vec4(5, 6, 9, 0));

    NEAR(textureLod(smoothRamp, vec2(0.25, 0.5), 0.0).r / 16.0, 6.5 / 16.0);
    NEAR(textureLod(smoothRamp, vec2(0.25), 1.5).r / 16.0, (2.5 + mix(1.0, 7.5, 0.75 * 0.75)) / 32.0);
    NEAR(textureLod(smoothRamp, vec2(0.0, 0.125), 0.0).r, 0.5); // half of it is the border

    EXPECT(textureSize(layers, 0) == ivec3(2, 1, 3) && imageSize(layerImage) == ivec3(2, 1, 3));
    EXPECT(texture(layers, vec3(0.75, 0.5, 1.4)).r == -3 && texture(layers, vec3(0.25, 0.5, 9.0)).r == -4);
    EXPECT(texelFetch(layers, ivec3(1, 0, 2), 0) == ivec4(-5, 0, 0, 1) && imageLoad(layerImage, ivec3(0, 0, 1)).r == -2);
    NEAR(textureLod(volume, vec3(0.25, 0.75, 0.5), 0.0).r / 8.0, 0.5);
    EXPECT(imageLoad(volumeImage, ivec3(1, 0, 1)).r == 5.0 && imageLoad(volumeImage, ivec3(0, 0, 2)).r == 0.0);
    color = vec4(0);
}
