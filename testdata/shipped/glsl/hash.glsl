// The output permutation of a PCG generator.
uint pcg(uint v) {
    uint state = v * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}
float unit(uint bits) { return float(bits >> 8) / 16777216.0; }
uint hashCell(ivec2 cell) { return pcg(uint(cell.x) + pcg(uint(cell.y))); }
vec2 random2(ivec2 cell) { return vec2(unit(hashCell(cell)), unit(pcg(hashCell(cell)))); }
