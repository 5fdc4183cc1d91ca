// The interlock cases draw numbered primitives, called layers, over the same pixels. Within its
// critical section each fragment updates, or signs, an entry of a ledger. An entry reads in decimal as
//
//     faults, visits (three digits), highest layer (three digits)
//
// so 64 layers leave 64064. A lost update shows in the visits. A fault is a layer
// that came after a higher one, which counts only if ORDERED is true.
#ifndef ORDERED
#define ORDERED true
#endif

uint visit(uint entry, uint layer) {
    uint highest = entry % 1000u;
    uint fault = ORDERED && layer <= highest ? 1000000u : 0u;
    return entry + fault + 1000u + (max(layer, highest) - highest);
}
