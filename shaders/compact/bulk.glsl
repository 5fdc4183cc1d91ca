// The main function of the fastest compute shader here for packing a long list of
// commands. Include it, and define survives(). It uses no subgroup operation, so
// it is right for any subgroup size.
//
// Dispatch a workgroup for each BULK_GROUP * BULK_ITEMS candidates. Counter, barrier
// and overflow are as in commands.glsl.
//
// What limits such a pass is first the global atomic and then the memory bus. So
// a workgroup takes many commands for its one atomic, and gathers the survivors in
// shared memory, from where neighbouring invocations store neighbouring words.
//
//   BULK_GROUP    invocations in a workgroup; 256 by default
//   BULK_ITEMS    candidates for each invocation; 4 by default
#include "command.glsl"

#ifndef BULK_GROUP
#define BULK_GROUP 256
#endif
#ifndef BULK_ITEMS
#define BULK_ITEMS 4
#endif

layout(local_size_x = BULK_GROUP) in;
layout(std430) readonly restrict buffer Candidates { DrawCommand candidates[]; };
layout(std430) writeonly restrict buffer Commands { uint commandWords[]; };
layout(std430) restrict buffer DrawCount { uint drawCount; };
uniform uint objectCount;

bool survives(DrawCommand command);

const uint COMMAND_WORDS = 5u;
const uint GROUP_SIZE = uint(BULK_GROUP);
const uint GROUP_ITEMS = uint(BULK_GROUP * BULK_ITEMS);

shared uint staged[GROUP_ITEMS * COMMAND_WORDS];
shared uint keptInGroup;
shared uint firstOfGroup;

void stage(uint slot, DrawCommand command) {
    uint word = slot * COMMAND_WORDS;
    staged[word] = command.count;
    staged[word + 1u] = command.instanceCount;
    staged[word + 2u] = command.firstIndex;
    staged[word + 3u] = uint(command.baseVertex);
    staged[word + 4u] = command.baseInstance;
}

void main() {
    uint local = gl_LocalInvocationIndex;
    uint first = (gl_WorkGroupID.x + gl_NumWorkGroups.x * gl_WorkGroupID.y) * GROUP_ITEMS + local;

    // Every load is under way before the first is waited for.
    DrawCommand held[BULK_ITEMS];
    for (int i = 0; i < BULK_ITEMS; i++) {
        uint index = first + uint(i) * GROUP_SIZE;
        held[i] = index < objectCount ? candidates[index] : DrawCommand(0u, 0u, 0u, 0, 0u);
    }
    if (local == 0u) keptInGroup = 0u;
    barrier();

    for (int i = 0; i < BULK_ITEMS; i++)
        if (first + uint(i) * GROUP_SIZE < objectCount && survives(held[i])) stage(atomicAdd(keptInGroup, 1u), held[i]);
    barrier();

    if (local == 0u) firstOfGroup = keptInGroup > 0u ? atomicAdd(drawCount, keptInGroup) : 0u;
    barrier();

    uint capacity = uint(commandWords.length()) / COMMAND_WORDS;
    uint words = min(keptInGroup, capacity - min(firstOfGroup, capacity)) * COMMAND_WORDS;
    for (uint word = local; word < words; word += GROUP_SIZE) commandWords[firstOfGroup * COMMAND_WORDS + word] = staged[word];
}
