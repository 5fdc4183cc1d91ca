# Covers: fragments that an early depth test hides on their even samples.
# Leaves out: the extension without a lock (mask/post-depth-coverage).
version: 1
about: With post_depth_coverage the section sees only the samples that passed.
rules: [SM-10, IL-10]
matrix:
  mode: [pixel, sample]
  order: [ordered, unordered]
  samples: [2, 4, 8]
images:
  depth: {format: depth32f, size: [4, 4], samples: ${samples}, fill: 1}
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  hide: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
  sign:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
    fragment: |
      #version 450
      #extension GL_ARB_post_depth_coverage : require
      #include "blend/interlock.glsl"
      #include "../glsl/ledger.glsl"
      layout(post_depth_coverage) in;
      flat in uint layer;

      void main() {
          beginInterlock();
          signLedger(layer);
          endInterlock();
      }
steps:
  - draw: {program: hide, depth: depth, state: {depth_test: always}, uniforms: {mask: 0x55, depth: 0.25}, vertices: {count: 3}}
  - draw: {program: sign, depth: depth, state: {depth_test: less, depth_write: false}, vertices: {count: 144}, bind: {ledger: ledger}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, layer: 0, equals: 0}
  - {image: ledger, layer: ${samples - 1}, equals: ${48 * 1000 + 48}}
control: {defines: {INTERLOCK_NONE: 1}}
