# Covers: the mask with a depth test that passes on some samples only, because a first
# draw has put something nearer on the samples 0x33.
# Leaves out: early tests (early-tests).
version: 1
about: The depth test runs on each sample that the mask keeps, and writes no other.
rules: [SM-1, SM-2]
matrix:
  test:
    - {name: less, passes: 0xCC}
    - {name: greater, passes: 0x33}
    - {name: always, passes: 0xFF}
  z:
    - {name: fixed, vertex: 0.5, code: "", write: true, written: 1}
    - {name: read-only, vertex: 0.5, code: "", write: false, written: 0}
    - {name: from-shader, vertex: 0.125, code: "gl_FragDepth = 0.5;", write: true, written: 1}
    - {name: per-sample, vertex: 0.125, code: "gl_FragDepth = 0.5 + float(gl_SampleID) / 256.0;", write: true, written: 1}
  format: [depth32f, depth24_stencil8]
  samples: [4, 8]
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: ${format}, size: [4, 4], samples: ${samples}, fill: 1}
  written: {format: rgba32ui, size: [4, 4]}
programs:
  gather: {compute: ../glsl/gather.comp}
  hide: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
  mask:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      out vec4 color;

      void main() {
          color = vec4(1.0);
          gl_SampleMask[0] = 0x96;
          ${z.code}
      }
steps:
  - draw: {program: hide, depth: depth, state: {depth_test: always}, uniforms: {mask: 0x33, depth: 0.25}, vertices: {count: 3}}
  - draw:
      program: mask
      color: color
      depth: depth
      state: {depth_test: ${test.name}, depth_write: ${z.write}}
      uniforms: {depth: ${z.vertex}}
      vertices: {count: 3}
  - dispatch: {program: gather, groups: 1, bind: {color: color, depth: depth, written: written}}
checks:
  - {image: written, equals: [${0x96 & test.passes & ((1 << samples) - 1)}, ${z.written * 0x96 & test.passes & ((1 << samples) - 1)}]}
