// Compaction with one atomic for each invocation that keeps its item. It is the
// simplest, works in any stage, and alone may be called in any control flow.
#ifndef COMPACT_INVOCATION_GLSL
#define COMPACT_INVOCATION_GLSL

// Yours to define: add `count` to the list's counter atomically, and return the old value.
uint reserveSlots(uint count);

// The item's place in the list. It means nothing unless `keep` is set.
uint compactSlot(bool keep) { return keep ? reserveSlots(1u) : 0u; }

#endif
