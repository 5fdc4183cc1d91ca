// A ledger with an entry for each sample, in the layers of an array image. Several
// invocations of one fragment do not exclude each other (IL-7), but they never
// share a sample.
#include "entry.glsl"
layout(r32ui) coherent uniform uimage2DArray ledger;

void signLedger(uint layer) {
    for (uint rest = uint(gl_SampleMaskIn[0]); rest != 0u; rest &= rest - 1u) {
        ivec3 place = ivec3(gl_FragCoord.xy, findLSB(rest));
        imageStore(ledger, place, uvec4(visit(imageLoad(ledger, place).x, layer)));
    }
}
