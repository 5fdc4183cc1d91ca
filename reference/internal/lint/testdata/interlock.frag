#version 450
#extension GL_ARB_fragment_shader_interlock : require
layout(rgba8) uniform image2D plain;
layout(rgba8) coherent uniform image2D safe;
layout(rgba8) coherent uniform image2D early;
layout(rgba8) coherent uniform image2D late;
layout(rgba8) uniform image2D passed;
layout(rgba8) uniform image2D backdrop;
layout(r32ui) uniform uimage2D counts;
buffer Data { uint width; uint sums[64]; coherent uint totals[64]; uint next; uint nodes[]; };

vec4 peek(image2D image) {
    return imageLoad(image, ivec2(gl_FragCoord));               // IL-6: `passed` .* not coherent
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord);
    uint index = uint(pixel.y) * width + uint(pixel.x);
    vec4 color = imageLoad(early, pixel) + peek(backdrop);      // IL-6: `early` is read outside
    beginInvocationInterlockARB();
    color += imageLoad(plain, pixel);                           // IL-6: `plain` .* not coherent
    color += imageLoad(safe, pixel) + imageLoad(late, pixel) + peek(passed);
    imageStore(plain, pixel, color);
    imageStore(safe, pixel, color);
    imageStore(early, pixel, color);
    imageStore(passed, pixel, color);
    imageAtomicAdd(counts, pixel, 1u);
    sums[index] += 1u;                                          // IL-6: `sums` .* not coherent
    totals[index] += 1u;
    nodes[atomicAdd(next, 1u)] = index;
    endInvocationInterlockARB();
    imageStore(late, pixel, color);                             // IL-6: `late` is written outside
}
