#version 450
#include "object.glsl"
layout(local_size_x = 64) in;

struct Command { uint vertices, instances, firstVertex, baseInstance; };

layout(std430) buffer Visible { bool wasVisible[]; };
layout(std430) writeonly buffer Commands { Command commands[]; };
layout(std430) buffer Counts { uint counts[2]; };
uniform sampler2D pyramid;
uniform int pass;

bool isVisible(Object object) {
    // The first and the last texel of level 0, which has half the size of the picture.
    ivec2 low = ivec2(object.bounds.xy) / 2, high = (ivec2(object.bounds.zw) - 1) / 2;

    // At this level the object touches at most two texels each way.
    int level = findMSB(max(high.x - low.x, high.y - low.y)) + 1;
    float farthest = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i % 2 == 0 ? low.x : high.x, i < 2 ? low.y : high.y);
        farthest = max(farthest, texelFetch(pyramid, corner >> level, level).r);
    }
    return object.depth < farthest + 1e-4; // an object must not hide itself by rounding
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= objects.length()) return;
    bool isDrawn = wasVisible[index];
    if (pass == 1) {
        wasVisible[index] = isVisible(objects[index]);
        isDrawn = wasVisible[index] && !isDrawn;
    }
    if (isDrawn) commands[atomicAdd(counts[pass], 1u)] = Command(4u, 1u, 0u, index);
}
