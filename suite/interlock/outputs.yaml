# Covers: a locking shader that also has outputs, whose samples something then drops.
# Leaves out: alphas between 0 and 1.
version: 1
about: Masks after the shader hold back its colour and never its stores; the API's mask holds back both.
rules: [IL-10, SM-1]
matrix:
  dropped_by: # `color` is the red of sample 0: the number of the last of 48 layers, if that reaches it
    - {name: nothing, mask: -1, alpha: 1.0, state: {}, color: 48, entry: ${48 * 1000 + 48}}
    - {name: shader-mask, mask: -2, alpha: 1.0, state: {}, color: 0, entry: ${48 * 1000 + 48}}
    - {name: empty-mask, mask: 0, alpha: 1.0, state: {}, color: 0, entry: ${48 * 1000 + 48}}
    - {name: alpha, mask: -1, alpha: 0.0, state: {alpha_to_coverage: true}, color: 0, entry: ${48 * 1000 + 48}}
    - {name: api-mask, mask: -1, alpha: 1.0, state: {sample_mask: 0xFE}, color: 0, entry: 0}
  mode: [pixel, sample]
  samples: [4, 8]
images:
  color: {format: rgba16f, size: [4, 4], samples: ${samples}}
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  sign:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_ordered}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/ledger.glsl"
      flat in uint layer;
      out vec4 color;

      void main() {
          color = vec4(layer, 0.0, 0.0, ${dropped_by.alpha});
          gl_SampleMask[0] = ${dropped_by.mask};
          beginInterlock();
          signLedger(layer);
          endInterlock();
      }
steps:
  - draw: {program: sign, color: color, state: ${dropped_by.state}, vertices: {count: 144}, bind: {ledger: ledger}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: color, sample: 0, equals: ${dropped_by.color}}
  - {image: ledger, layer: 0, equals: ${dropped_by.entry}}
  - {image: ledger, layer: 1, equals: ${48 * 1000 + 48}}
control: {defines: {INTERLOCK_NONE: 1}}
