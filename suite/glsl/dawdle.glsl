// Spends time, and returns 0 in a way that no compiler can foresee: a xorshift
// generator never reaches 0 from another number.
uint dawdle(uint rounds) {
    uint state = rounds + 1u;
    for (uint i = 0u; i < rounds; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
    }
    return state == 0u ? 1u : 0u;
}
