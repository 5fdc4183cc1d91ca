version: 1
about: Two passes of a radix sort on four bits. A key's rank is the number of earlier keys with its digit.
# The mistake: the rank comes from an atomic, so a pass is not stable and undoes the one before.
matrix:
  twin:
    - {name: sound, rank: "bitCount(owners[digit] & (1u << t) - 1u)"}
    - {name: mistaken, rank: "atomicAdd(taken[digit], 1u)"}
buffers:
  keys: {data: [201, 7, 99, 34, 250, 18, 66, 129, 3, 77, 180, 45, 222, 91, 12, 160, 33, 140, 58, 241, 105, 26, 199, 84, 171, 9, 118, 63, 233, 50, 147, 0]}
  spare: {length: 32}
programs:
  pass:
    compute: |
      #version 450
      layout(local_size_x = 32) in;
      layout(std430) readonly buffer From { uint source[]; };
      layout(std430) writeonly buffer To { uint target[]; };
      uniform int shift;
      shared uint owners[16], taken[16];
      void main() {
          uint t = gl_LocalInvocationIndex, key = source[t], digit = key >> shift & 15u;
          if (t < 16u) owners[t] = taken[t] = 0u;
          barrier();
          atomicOr(owners[digit], 1u << t);
          barrier();
          uint start = 0u;
          for (uint d = 0u; d < digit; d++) start += bitCount(owners[d]);
          target[start + ${twin.rank}] = key;
      }
steps:
  - dispatch: {program: pass, groups: [1, 1, 1], uniforms: {shift: 0}, bind: {From: keys, To: spare}}
  - barrier: shader_storage
  - dispatch: {program: pass, groups: [1, 1, 1], uniforms: {shift: 4}, bind: {From: spare, To: keys}}
checks:
  - {buffer: spare, ignore: true}
  - {buffer: keys, equals: [0, 3, 7, 9, 12, 18, 26, 33, 34, 45, 50, 58, 63, 66, 77, 84]}
