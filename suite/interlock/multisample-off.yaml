# Covers: all four modes with multisampling switched off on a multisample target. Only
# the invocation that holds bit 0 of the input mask signs, in case there are several.
# Leaves out: the other bits of that mask (mask/off-inputs).
version: 1
about: Without multisampling a sample lock is a pixel lock.
rules: [IL-11]
matrix:
  mode: [pixel, sample]
  order: [ordered, unordered]
  samples: [1, 4, 8]
images:
  ledger: {format: r32ui, size: [4, 4]}
programs:
  sign:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/entry.glsl"
      layout(r32ui) coherent uniform uimage2D ledger;
      flat in uint layer;

      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          beginInterlock();
          if ((gl_SampleMaskIn[0] & 1) != 0) imageStore(ledger, pixel, uvec4(visit(imageLoad(ledger, pixel).x, layer)));
          endInterlock();
      }
steps:
  # The masks would keep the draws apart, were they not skipped.
  - draw: &draw {program: sign, size: [4, 4], samples: ${samples}, bind: {ledger: ledger}, state: {multisample: false, sample_mask: 1}, vertices: {count: 96}}
  - draw: {<<: *draw, state: {multisample: false, sample_mask: 2}, vertices: {first: 96, count: 96}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${64 * 1000 + 64}}
control: {defines: {INTERLOCK_NONE: 1}}
