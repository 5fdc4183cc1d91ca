#version 450
// Writes draw commands: of 4 words for arrays, of 5 for elements. Record n starts at vertex
// n * vertices, by its first vertex or its base vertex, and has the base instance n + 1.
layout(local_size_x = 64) in;
layout(std430) writeonly buffer Commands { uint commands[]; };
uniform uint records, words;
uniform uint vertices = 3u, instances = 1u;
uniform uint empty = 0u;               // records at the start that get no instances
uniform uint offset = 0u, stride = 0u; // in bytes, as the draw has them

void main() {
    for (uint record = gl_GlobalInvocationID.x; record < records; record += 64u * gl_NumWorkGroups.x) {
        uint at = offset / 4u + record * (stride == 0u ? words : stride / 4u);
        commands[at] = vertices;
        commands[at + 1u] = record < empty ? 0u : instances;
        commands[at + 2u] = 0u;
        commands[at + words - 2u] = record * vertices;
        commands[at + words - 1u] = record + 1u;
    }
}
