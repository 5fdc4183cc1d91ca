# Covers: sample shading switched on, or raised, between two draws that are otherwise alike. An invocation
# writes 1 if it stands for a single sample. The maximum is kept, so the draw at full rate decides.
# Leaves out: a rate that is lowered, since a driver may always shade more (SM-8).
version: 1
about: A draw is shaded at the rate that was set just before it.
rules: [SM-7, SM-9]
matrix:
  before: [{name: off, rate: 0}, {name: quarter, rate: 0.25}]
  samples: [4, 8]
images:
  color: {format: r8, size: [4, 4], samples: ${samples}}
programs:
  paint:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      out vec4 color;

      void main() { color = vec4(bitCount(gl_SampleMaskIn[0]) == 1); }
steps:
  - draw: &first {program: paint, color: color, vertices: {count: 3}, state: {blend: &max {equation: max, src: one, dst: one}, sample_shading: ${before.rate}}}
  - draw: {<<: *first, state: {blend: *max, sample_shading: 1}}
checks:
  - {image: color, equals: 1}
