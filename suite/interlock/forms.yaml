# Covers: the ARB and NV spellings in all four modes, and with no mode declared.
# Leaves out: INTEL's form (intel).
version: 1
about: The NV functions lock as the ARB ones do, and the default mode is ordered.
rules: [IL-2, IL-12]
matrix:
  form: [ARB, NV]
  mode:
    - {name: default, ordered: true, layout: ""}
    - {name: pixel, ordered: true, layout: "layout(pixel_interlock_ordered) in;"}
    - {name: sample, ordered: true, layout: "layout(sample_interlock_ordered) in;"}
    - {name: pixel-unordered, ordered: false, layout: "layout(pixel_interlock_unordered) in;"}
    - {name: sample-unordered, ordered: false, layout: "layout(sample_interlock_unordered) in;"}
  samples: [1, 4]
images:
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  sign:
    vertex: ../glsl/layers.vert
    defines: {ORDERED: ${mode.ordered}}
    fragment: |
      #version 450
      #extension GL_${form}_fragment_shader_interlock : require
      #include "../glsl/ledger.glsl"
      #include "../glsl/dawdle.glsl"
      flat in uint layer;

      #ifdef INTERLOCK_NONE
      void main() { signLedger(layer); }
      #else
      ${mode.layout}

      void main() {
          uint late = layer + dawdle(layer % 16u == 1u ? 100u : 0u);
          beginInvocationInterlock${form}();
          signLedger(late);
          endInvocationInterlock${form}();
      }
      #endif
steps:
  - draw: {program: sign, size: [4, 4], samples: ${samples}, vertices: {count: 192}, bind: {ledger: ledger}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${64 * 1000 + 64}}
control: {defines: {INTERLOCK_NONE: 1}}
