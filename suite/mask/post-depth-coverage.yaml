# Covers: the input mask when depth or stencil hides the samples 0x59, with both
# extensions and with neither.
# Leaves out: the extension under a lock (interlock/post-depth-coverage).
version: 1
about: gl_SampleMaskIn loses the samples that fail only under post_depth_coverage.
rules: [SM-10, SM-7]
matrix:
  form: # 0xA6 is 0xFF without the hidden 0x59
    - {name: late, extension: "", layout: "", sees: 0xFF}
    - {name: early, extension: "", layout: "layout(early_fragment_tests) in;", sees: 0xA6}
    - {name: ARB, extension: &arb "#extension GL_ARB_post_depth_coverage : require", layout: "layout(post_depth_coverage) in;", sees: 0xA6}
    - {name: ARB-early, extension: *arb, layout: &both "layout(early_fragment_tests) in; layout(post_depth_coverage) in;", sees: 0xA6}
    - {name: EXT-early, extension: "#extension GL_EXT_post_depth_coverage : require", layout: *both, sees: 0xA6}
  by:
    - {name: depth, depth: less, stencil: off}
    - {name: stencil, depth: off, stencil: {test: equal, ref: 0}}
  shading: [0, 1]
  samples: [4, 8]
images:
  depth: {format: depth24_stencil8, size: [4, 4], samples: ${samples}, fill: [1, 0]}
  seen: {format: r32ui, size: [4, 4]}
programs:
  hide: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
  look:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      ${form.extension}
      ${form.layout}
      layout(r32ui) uniform uimage2D seen;

      void main() {
          int mask = gl_SampleMaskIn[0];
          // Early tests may skip an invocation whose samples all fail, so hidden samples need not
          // turn up. But an invocation that has all the others must have them too.
          if (${form == "early"}) mask = mask == ${0xA6 & ((1 << samples) - 1)} ? 0 : mask & 0xA6;
          imageAtomicAdd(seen, ivec2(gl_FragCoord.xy), uint(mask));
      }
steps:
  - draw: {program: hide, depth: depth, state: {depth_test: always, stencil: {pass: incr}}, uniforms: {mask: 0x59, depth: 0.25}, vertices: {count: 3}}
  - draw:
      program: look
      depth: depth
      state: {depth_test: ${by.depth}, stencil: ${by.stencil}, sample_shading: ${shading}}
      bind: {seen: seen}
      vertices: {count: 3}
checks:
  - {image: seen, equals: ${form.sees & ((1 << samples) - 1)}}
