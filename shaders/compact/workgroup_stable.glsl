// Like workgroup.glsl, but the items of a workgroup keep their order, which suits
// input that is sorted. Include it after the layout that gives the workgroup's size.
#ifndef COMPACT_WORKGROUP_STABLE_GLSL
#define COMPACT_WORKGROUP_STABLE_GLSL

uint reserveSlots(uint count);

const uint VOTE_WORDS = (gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z + 31u) / 32u;

shared uint groupVotes[VOTE_WORDS];  // a bit for each invocation
shared uint firstOfWord[VOTE_WORDS]; // the slot of the first item that each word keeps

void reserveForVotes() {
    uint kept = 0u;
    for (uint word = 0u; word < VOTE_WORDS; word++) kept += uint(bitCount(groupVotes[word]));
    uint slot = kept > 0u ? reserveSlots(kept) : 0u;
    for (uint word = 0u; word < VOTE_WORDS; word++) {
        firstOfWord[word] = slot;
        slot += uint(bitCount(groupVotes[word]));
    }
}

// The whole workgroup calls this together, so let no invocation return before it.
uint compactSlot(bool keep) {
    uint word = gl_LocalInvocationIndex / 32u;
    uint bit = 1u << (gl_LocalInvocationIndex % 32u);
    if (bit == 1u) groupVotes[word] = 0u;
    barrier();
    if (keep) atomicOr(groupVotes[word], bit);
    barrier();
    uint rank = uint(bitCount(groupVotes[word] & (bit - 1u)));
    if (gl_LocalInvocationIndex == 0u) reserveForVotes();
    barrier();
    return firstOfWord[word] + rank;
}

#endif
