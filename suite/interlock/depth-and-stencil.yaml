# Covers: layers that fail an early or a late test. The odd layers face front and
# come ever nearer; the even ones face back and lie behind.
# Leaves out: fragments that fail on some samples only (post-depth-coverage).
version: 1
about: Only an early test keeps a fragment out of the section.
rules: [IL-10, IL-2]
matrix:
  tests:
    - {name: early, layout: "layout(early_fragment_tests) in;", entry: ${32 * 1000 + 63}} # only the odd layers, 1 to 63
    - {name: late, layout: "", entry: ${64 * 1000 + 64}}
  by:
    - {name: depth, state: {depth_test: less}}
    - {name: stencil, state: {stencil: {test: always, back: {test: never}}}}
  mode: [pixel, sample]
  order: [ordered, unordered]
  samples: [1, 4]
images:
  depth: {format: depth24_stencil8, size: [4, 4], samples: ${samples}, fill: [1, 0]}
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  sign:
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      flat out uint layer;

      void main() {
          layer = uint(gl_VertexID / 3 + 1);
          int corner = gl_VertexID % 3;
          gl_Position = layer % 2u == 1u ? coverTarget(corner, 0.75 - float(layer) / 128.0) : coverTarget(2 - corner, 0.875);
      }
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/ledger.glsl"
      ${tests.layout}
      flat in uint layer;

      void main() {
          beginInterlock();
          signLedger(layer);
          endInterlock();
      }
steps:
  - draw: {program: sign, depth: depth, state: ${by.state}, vertices: {count: 192}, bind: {ledger: ledger}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${tests.entry}}
control: {defines: {INTERLOCK_NONE: 1}}
