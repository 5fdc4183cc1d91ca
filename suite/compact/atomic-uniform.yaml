# Covers: atomics with one operand for all invocations, which compilers turn into a product with the number of
# active lanes, or into its parity. Of 64 invocations, `takers` apply the operand, and add up what they get back.
# Leaves out: operands that differ (atomic-crowds).
version: 1
about: Equal atomics from many invocations each take effect once.
rules: [MEM-4]
matrix:
  takers: [6, 37]
  function: # all start from 12, with the operand 5
    - {name: add, call: Add, leaves: "${12 + 5 * takers}", sum: "${12 * takers + 5 * takers * (takers - 1) / 2}"}
    - {name: xor, call: Xor, leaves: "${12 ^ takers % 2 * 5}", sum: "${12 * ((takers + 1) / 2) + (12 ^ 5) * (takers / 2)}"}
    - {name: and, call: And, leaves: "${12 & 5}", sum: "${12 + (12 & 5) * (takers - 1)}"}
    - {name: min, call: Min, leaves: 5, sum: "${12 + 5 * (takers - 1)}"}
    - {name: exchange, call: Exchange, leaves: 5, sum: "${12 + 5 * (takers - 1)}"}
buffers:
  results: {data: [12, 0]}
programs:
  apply:
    compute: |
      #version 450
      layout(local_size_x = 64) in;
      layout(std430) buffer Results { uint value, sum; };
      uniform uint operand, takers;

      void main() {
          if (gl_LocalInvocationIndex * 5u % 64u < takers) atomicAdd(sum, atomic${function.call}(value, operand));
      }
steps:
  - dispatch: {program: apply, groups: 1, uniforms: {operand: 5, takers: ${takers}}, bind: {Results: results}}
checks:
  - {buffer: results, equals: [${function.leaves}, ${function.sum}]}
