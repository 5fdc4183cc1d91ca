// The main function of the fastest compute shader here for packing a long list of
// commands. Include it, and define survives(). It uses no subgroup operation, so
// it is right for any subgroup size.
//
// Dispatch a workgroup for each BULK_GROUP * BULK_ITEMS candidates. Counter, barrier
// and overflow are as in commands.glsl.
//
// What limits such a pass is first the global atomic, and then the wait for memory.
// So a workgroup takes many commands for its one atomic, and each invocation has
// the loads of all its commands under way before it needs the first.
//
//   BULK_GROUP    invocations in a workgroup; 512 by default
//   BULK_ITEMS    candidates for each invocation; 8 by default
#include "command.glsl"

#ifndef BULK_GROUP
#define BULK_GROUP 512
#endif
#ifndef BULK_ITEMS
#define BULK_ITEMS 8
#endif

layout(local_size_x = BULK_GROUP) in;
layout(std430) readonly restrict buffer Candidates { DrawCommand candidates[]; };
layout(std430) writeonly restrict buffer Commands { DrawCommand commands[]; };
layout(std430) restrict buffer DrawCount { uint drawCount; };
uniform uint objectCount;

bool survives(DrawCommand command);

const uint DROPPED = 0xFFFFFFFFu;

shared uint keptInGroup;
shared uint firstOfGroup;

// Neighbouring invocations take neighbouring commands, so that their loads merge.
uint candidateIndex(int item) {
    uint group = gl_WorkGroupID.x + gl_NumWorkGroups.x * gl_WorkGroupID.y;
    return (group * uint(BULK_ITEMS) + uint(item)) * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
}

void main() {
    DrawCommand held[BULK_ITEMS];
    for (int i = 0; i < BULK_ITEMS; i++) held[i] = candidates[min(candidateIndex(i), uint(candidates.length()) - 1u)];
    if (gl_LocalInvocationIndex == 0u) keptInGroup = 0u;
    barrier();

    uint ranks[BULK_ITEMS];
    for (int i = 0; i < BULK_ITEMS; i++)
        ranks[i] = candidateIndex(i) < objectCount && survives(held[i]) ? atomicAdd(keptInGroup, 1u) : DROPPED;
    barrier();

    if (gl_LocalInvocationIndex == 0u) firstOfGroup = atomicAdd(drawCount, keptInGroup);
    barrier();

    for (int i = 0; i < BULK_ITEMS; i++)
        if (ranks[i] != DROPPED && firstOfGroup + ranks[i] < uint(commands.length())) commands[firstOfGroup + ranks[i]] = held[i];
}
