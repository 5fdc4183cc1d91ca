# Covers: alpha at and past 0 and 1, with the mask written before the colour, after it
# or not at all, and with alpha-to-one, which comes later; a written depth; and an alpha for each sample.
# Leaves out: alphas in between (invariants).
version: 1
about: Alpha-to-coverage and the shader's mask both apply, in either order of statements.
rules: [SM-1, SM-2, SM-12]
matrix:
  alpha: [-1, 0, 1, 2]
  mask:
    - {name: absent, bits: 0xFFFF, before: "", after: ""}
    - {name: first, bits: 0x5AC9, before: "gl_SampleMask[0] = 0x5AC9;", after: ""}
    - {name: last, bits: 0x5AC9, before: "", after: "gl_SampleMask[0] = 0x5AC9;"}
    - {name: full, bits: 0xFFFF, before: "gl_SampleMask[0] = -1;", after: ""}
    - {name: with-depth, bits: 0xFFFF, before: "gl_FragDepth = 0.5;", after: ""}
    - {name: by-sample-alpha, bits: 0x5AC9, before: "", after: "color.a *= float(0x5AC9 >> gl_SampleID & 1);"}
  to_one: [false, true]
  samples: [2, 4, 8, 16]
when: ${samples == 4 || (alpha == 0 || alpha == 1) && !to_one}
images:
  color: {format: rgba16f, size: [4, 4], samples: ${samples}}
  depth: {format: depth32f, size: [4, 4], samples: ${samples}, fill: 1}
  written: {format: rgba32ui, size: [4, 4]}
programs:
  gather: {compute: ../glsl/gather.comp}
  mask:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      uniform float alpha;
      out vec4 color;

      void main() {
          ${mask.before}
          color = vec4(1.0, 1.0, 1.0, alpha);
          ${mask.after}
      }
steps:
  - draw:
      program: mask
      color: color
      depth: depth
      state: {depth_test: less, alpha_to_coverage: true, alpha_to_one: ${to_one}}
      uniforms: {alpha: ${alpha}}
      vertices: {count: 3}
  - dispatch: {program: gather, groups: 1, bind: {color: color, depth: depth, written: written}}
checks:
  - {image: written, equals: [&kept ${min(max(alpha, 0), 1) * mask.bits & ((1 << samples) - 1)}, *kept]}
