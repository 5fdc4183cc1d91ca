# Covers: early_fragment_tests with each way of dropping samples. A first draw hides
# sample 0, and the API's mask drops sample 1, before the tests.
# Leaves out: a verdict on the depth of samples that are dropped after the tests, which
# the specification says both "will" and "may" be written (SM-6).
version: 1
about: Early tests use the triangle's depth, and later masks still hold back colour.
rules: [SM-6, SM-1]
matrix:
  then:
    - {name: nothing, code: "", keeps: 0xFF}
    - {name: own-depth, code: "gl_FragDepth = 0.125;", keeps: 0xFF}
    - {name: mask, code: "gl_SampleMask[0] = 0x57;", keeps: 0x57}
    - {name: empty-mask, code: "gl_SampleMask[0] = 0;", keeps: 0}
    - {name: alpha, code: "color.a = 0.0;", keeps: 0}
    - {name: discard, code: "discard;", keeps: 0}
  shading: [0, 1]
  samples: [4, 8]
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth24_stencil8, size: [4, 4], samples: ${samples}, fill: [1, 0]}
  written: {format: rgba32ui, size: [4, 4]}
programs:
  gather: {compute: ../glsl/gather.comp}
  hide: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
  early:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      layout(early_fragment_tests) in;
      out vec4 color;

      void main() {
          color = vec4(1.0);
          ${then.code}
      }
steps:
  - draw: {program: hide, depth: depth, state: {depth_test: always}, uniforms: {mask: 1, depth: 0.25}, vertices: {count: 3}}
  - draw:
      program: early
      color: color
      depth: depth
      state: {depth_test: less, stencil: {pass: incr}, sample_mask: 0xFD, alpha_to_coverage: ${then == "alpha"}, sample_shading: ${shading}}
      vertices: {count: 3}
  - dispatch: {program: gather, groups: 1, bind: {color: color, depth: depth, written: written}}
checks: # the samples with colour, and those with depth; (1 << samples) - 4 is all but samples 0 and 1
  - image: written
    one_of:
      - [&kept ${then.keeps & ((1 << samples) - 4)}, ${(1 << samples) - 4}]
      - [*kept, *kept]
