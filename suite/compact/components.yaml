# Covers: invocations that each write one component of a vector, which a compiler must not turn into a load and a
# store of the whole. Invocation n writes n + 1 to component n % 4 of vector n / 4, and then the first adds them up.
# Leaves out: atomics on components (counters).
version: 1
about: A store to one component of a vector leaves the others to their own writers.
rules: [MEM-5]
matrix:
  memory: [inShared, inBuffer]
  store:
    - {name: index, code: "VECTOR[id % 4u] = id + 1u;"}
    - {name: swizzle, code: "switch (id % 4u) { case 0u: VECTOR.x = id + 1u; break; case 1u: VECTOR.y = id + 1u; break; case 2u: VECTOR.z = id + 1u; break; default: VECTOR.w = id + 1u; }"}
    - {name: pairs, code: "if (id % 4u == 0u) VECTOR.xz = id + uvec2(1, 3); else if (id % 4u == 1u) VECTOR.yw = id + uvec2(1, 3);"}
buffers:
  results: {length: ${4 + 64}}
programs:
  write:
    compute: |
      #version 450
      #define VECTOR ${memory}[id / 4u]
      layout(local_size_x = 64) in;
      layout(std430) coherent buffer Results { uvec4 sums, inBuffer[16]; };
      shared uvec4 inShared[16];

      void main() {
          uint id = gl_LocalInvocationIndex;
          ${store.code}
          memoryBarrier();
          barrier();
          if (id == 0u) for (int i = 0; i < 16; i++) sums += ${memory}[i];
      }
steps:
  - dispatch: {program: write, groups: 1, bind: {Results: results}}
checks: # component c adds up 4i + c + 1 for i from 0 to 15
  - {buffer: results, equals: ["${4 * 120 + 16}", "${4 * 120 + 16 * 2}", "${4 * 120 + 16 * 3}", "${4 * 120 + 16 * 4}"]}
