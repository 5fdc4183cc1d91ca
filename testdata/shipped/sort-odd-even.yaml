version: 1
about: An odd-even transposition sort works in place, in a buffer.
# The mistake: barrier() alone is trusted to order the buffer, as it does shared memory.
matrix:
  twin: [{name: sound, fence: "memoryBarrierBuffer();"}, {name: mistaken, fence: ""}]
buffers:
  keys: {type: int, data: [9, -3, 14, 0, 7, 7, -8, 21, 2, 5, -1, 30, 11, 4, -6, 1]}
programs:
  sort:
    compute: |
      #version 450
      layout(local_size_x = 8) in;
      layout(std430) coherent buffer Keys { int keys[]; };
      void main() {
          for (uint phase = 0u; phase < 16u; phase++) {
              uint i = 2u * gl_LocalInvocationIndex + (phase & 1u);
              if (i + 1u < 16u && keys[i] > keys[i + 1u]) {
                  int larger = keys[i];
                  keys[i] = keys[i + 1u];
                  keys[i + 1u] = larger;
              }
              ${twin.fence}
              barrier();
          }
      }
steps:
  - dispatch: {program: sort, groups: [1, 1, 1], bind: {Keys: keys}}
checks:
  - {buffer: keys, equals: [-8, -6, -3, -1, 0, 1, 2, 4, 5, 7, 7, 9, 11, 14, 21, 30]}
