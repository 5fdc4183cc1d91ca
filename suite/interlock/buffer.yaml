# Covers: a ledger in a storage buffer, with `coherent` on the block or on the
# member, and with `volatile` as well. Neighbouring entries share cache lines.
# Leaves out: images, which the other families use.
version: 1
about: The lock protects buffer variables as it does images.
rules: [IL-1, IL-2]
matrix:
  mode: [pixel, sample]
  order: [ordered, unordered]
  samples: [1, 4]
  declared:
    - {name: block, block: coherent, member: ""}
    - {name: member, block: "", member: coherent}
    - {name: volatile, block: coherent volatile, member: ""}
buffers:
  ledger: {length: ${16 * samples}}
programs:
  sign:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/entry.glsl"
      layout(std430) ${declared.block} buffer Ledger { ${declared.member} uint entries[]; };
      flat in uint layer;

      void main() {
          int pixel = int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x);
          beginInterlock();
          for (int rest = gl_SampleMaskIn[0]; rest != 0; rest &= rest - 1) {
              int index = findLSB(rest) * 16 + pixel;
              entries[index] = visit(entries[index], layer);
          }
          endInterlock();
      }
steps:
  - draw: {program: sign, size: [4, 4], samples: ${samples}, vertices: {count: 192}, bind: {Ledger: ledger}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {buffer: ledger, equals: [${64 * 1000 + 64}, ${64 * 1000 + 64}, ${64 * 1000 + 64}, ${64 * 1000 + 64}]}
  - {buffer: ledger, at: ${16 * samples - 1}, equals: ${64 * 1000 + 64}}
control: {defines: {INTERLOCK_NONE: 1}}
