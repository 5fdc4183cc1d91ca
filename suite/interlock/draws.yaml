# Covers: order from one command to the next, with no barrier, also when the program
# or the framebuffer changes in between. The first draw is the slowest.
# Leaves out: draws whose programs declare different modes.
version: 1
about: A later draw's sections wait for those of an earlier one.
rules: [IL-2, IL-5]
matrix:
  between:
    - {name: nothing, program: first, size: [4, 4]}
    - {name: program, program: second, size: [4, 4]}
    - {name: framebuffer, program: first, size: [9, 7]}
  mode: [pixel, sample]
  order: [ordered, unordered]
  samples: [1, 4]
images:
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  first:
    vertex: ../glsl/layers.vert
    defines: &mode {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/ledger.glsl"
      #include "../glsl/dawdle.glsl"
      flat in uint layer;

      void main() {
          uint late = layer + dawdle(layer == 24u ? 400u : 0u);
          beginInterlock();
          signLedger(late);
          endInterlock();
      }
  second: {vertex: ../glsl/layers.vert, fragment: ../glsl/ledger.frag, defines: *mode}
steps:
  - draw: &draw {program: first, size: [4, 4], samples: ${samples}, state: {viewport: [0, 0, 4, 4], scissor: [0, 0, 4, 4]}, bind: {ledger: ledger}, vertices: {count: 72}}
  - draw: {<<: *draw, program: ${between.program}, size: ${between.size}, vertices: {first: 72, count: 3}}
  - draw: {<<: *draw, vertices: {first: 75, count: 3}}
  - draw: {<<: *draw, program: ${between.program}, size: ${between.size}, vertices: {first: 78, count: 66}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${48 * 1000 + 48}}
control: {defines: {INTERLOCK_NONE: 1}}
