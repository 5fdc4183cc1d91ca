// Occlusion culling against a depth image in which smaller is nearer.
#ifndef CULL_OCCLUSION_GLSL
#define CULL_OCCLUSION_GLSL

// An object that spans more texels than this is kept: it would cost more to test than to draw.
#ifndef OCCLUSION_MAX_TEXELS
#define OCCLUSION_MAX_TEXELS 256
#endif

// Whether a box is certainly hidden. Each texel of `farthest` holds the greatest
// depth in its part of the screen: it is the depth image itself, or a smaller one
// from farthest_depth.comp. `extent` is half the size of the box.
bool boxOccluded(sampler2D farthest, mat4 viewProjection, vec3 centre, vec3 extent) {
    vec3 low = vec3(1.0);
    vec3 high = vec3(0.0);
    for (int corner = 0; corner < 8; corner++) {
        vec3 side = vec3(ivec3(corner, corner >> 1, corner >> 2) & 1) * 2.0 - 1.0;
        vec4 clip = viewProjection * vec4(centre + side * extent, 1.0);
        if (clip.z <= -clip.w) return false; // it reaches past the near plane, where it has no outline
        vec3 window = clamp(clip.xyz / clip.w * 0.5 + 0.5, 0.0, 1.0);
        low = min(low, window);
        high = max(high, window);
    }
    ivec2 size = textureSize(farthest, 0);
    ivec2 first = min(ivec2(low.xy * vec2(size)), size - 1);
    ivec2 last = min(ivec2(high.xy * vec2(size)), size - 1);
    if ((last.x - first.x + 1) * (last.y - first.y + 1) > OCCLUSION_MAX_TEXELS) return false;
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            if (low.z <= texelFetch(farthest, ivec2(x, y), 0).x) return false;
    return true;
}

#endif
