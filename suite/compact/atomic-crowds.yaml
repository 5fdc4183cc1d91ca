# Covers: atomics whose results nobody uses, which compilers turn into one reduction for each subgroup. That needs
# the right sign, and the right identity in idle lanes. 37 invocations of 64 have the operands 2^31 - 20 to 2^31 + 16.
# Leaves out: returned values (atomics, atomic-signs).
version: 1
about: Many atomics on one address reduce as their type says.
rules: [MEM-4]
matrix:
  function: # the operands come in pairs that differ in bit 0, but for the last
    - {name: add-uint, call: Add, <<: &uint {type: uint, prefix: u, format: r32ui}, start: 0, leaves: "${(37 * 0x80000000 + 37 * (16 - 20) / 2) & 0xFFFFFFFF}"}
    - {name: min-uint, call: Min, <<: *uint, start: 0xFFFFFFFF, leaves: "${0x80000000 - 20}"}
    - {name: max-uint, call: Max, <<: *uint, start: 0, leaves: "${0x80000000 + 16}"}
    - {name: min-int, call: Min, <<: &int {type: int, prefix: i, format: r32i}, start: 0, leaves: 0x80000000} # as an int, 2^31 is the least of all
    - {name: max-int, call: Max, <<: *int, start: 0, leaves: 0x7FFFFFFF} # and 2^31 - 1 the greatest
    - {name: or, call: Or, <<: *uint, start: 0, leaves: 0xFFFFFFFF} # (2^31 - 1) | 2^31
    - {name: xor, call: Xor, <<: *uint, start: 0, leaves: "${0x80000000 + 16}"} # 18 pairs give 1 each
buffers:
  results: {length: 3}
images:
  texel: {format: ${function.format}, size: [1, 1]}
programs:
  apply:
    compute: |
      #version 450
      #define T ${function.type}
      layout(local_size_x = 64) in;
      layout(std430) coherent buffer Results { T inBuffer, left[2]; };
      layout(${function.format}) coherent uniform ${function.prefix}image2D texel;
      shared T inShared;

      void main() {
          uint id = gl_LocalInvocationIndex;
          if (id == 0u) {
              inBuffer = inShared = T(${function.start}u);
              imageStore(texel, ivec2(0), ${function.prefix}vec4(${function.start}u));
          }
          memoryBarrier();
          barrier();
          if (id < 37u) {
              T operand = T(0x80000000u - 20u + id);
              atomic${function.call}(inBuffer, operand);
              atomic${function.call}(inShared, operand);
              imageAtomic${function.call}(texel, ivec2(0), operand);
          }
          memoryBarrier();
          barrier();
          if (id == 0u) left = T[](inShared, imageLoad(texel, ivec2(0)).x);
      }
steps:
  - dispatch: {program: apply, groups: 1, bind: {Results: results, texel: texel}}
checks:
  - {buffer: results, equals: [&left "${function.leaves}", *left, *left]}
