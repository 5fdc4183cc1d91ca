#version 450
// One entry for each pixel, for draws in which a fragment has one invocation.
#include "blend/interlock.glsl"
#include "entry.glsl"
layout(r32ui) coherent uniform uimage2D ledger;
flat in uint layer;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    beginInterlock();
    imageStore(ledger, pixel, uvec4(visit(imageLoad(ledger, pixel).x, layer)));
    endInterlock();
}
