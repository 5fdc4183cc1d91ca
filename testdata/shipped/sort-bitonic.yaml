version: 1
about: A bitonic sort of particles by their distance from the eye.
# The mistake: the barrier stands inside the branch that only half of the invocations take.
matrix:
  twin: [{name: sound, inside: "", after: "barrier();"}, {name: mistaken, inside: "barrier();", after: ""}]
buffers:
  points: {type: float, length: 512, random: {seed: 3, min: -5, max: 5}}
  order: {length: 128}
programs:
  sort:
    compute: |
      #version 450
      layout(local_size_x = 128) in;
      layout(std430) readonly buffer Points { vec4 points[]; };
      layout(std430) writeonly buffer Order { uint order[]; };
      struct Entry { float key; uint index; };
      shared Entry entries[128];
      void main() {
          uint i = gl_LocalInvocationIndex;
          entries[i] = Entry(distance(points[i].xyz, vec3(0.4, 1.7, 9.0)), i);
          barrier();
          for (uint run = 2u; run <= 128u; run <<= 1) {
              for (uint gap = run >> 1; gap > 0u; gap >>= 1) {
                  uint partner = i ^ gap;
                  if (partner > i) {
                      Entry a = entries[i], b = entries[partner];
                      if ((a.key < b.key) == ((i & run) == 0u)) {
                          entries[i] = b;
                          entries[partner] = a;
                      }
                      ${twin.inside}
                  }
                  ${twin.after}
              }
          }
          order[i] = entries[i].index;
      }
steps:
  - dispatch: {program: sort, groups: [1, 1, 1], bind: {Points: points, Order: order}}
