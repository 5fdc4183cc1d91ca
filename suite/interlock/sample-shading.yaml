# Covers: each way of getting several invocations for one fragment.
# Leaves out: data that those invocations share, which no mode protects (IL-7).
version: 1
about: Each sample sees the layers in order at any shading rate.
rules: [IL-1, IL-2, SM-7]
matrix:
  mode: [pixel, sample]
  order: [ordered, unordered]
  samples: [2, 4, 8]
  rate:
    - {name: half, fraction: 0.5, zero: 0u}
    - {name: full, fraction: 1, zero: 0u}
    - {name: sample-id, fraction: 0, zero: "uint(gl_SampleMaskIn[0] != 1 << gl_SampleID)"}
images:
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  sign:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_${order}, ORDERED: ${order == "ordered"}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/ledger.glsl"
      flat in uint layer;

      void main() {
          beginInterlock();
          signLedger(layer + ${rate.zero});
          endInterlock();
      }
steps:
  - draw:
      program: sign
      size: [4, 4]
      samples: ${samples}
      state: {sample_shading: ${rate.fraction}}
      vertices: {count: 144}
      bind: {ledger: ledger}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${48 * 1000 + 48}}
control: {defines: {INTERLOCK_NONE: 1}}
