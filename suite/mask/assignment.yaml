# Covers: the ways in which a shader can come to hold 0x36 in gl_SampleMask, and two
# in which it never assigns. `one` is a uniform, so no branch can be folded.
# Leaves out: paths that skip the assignment, which are undefined (SM-3).
version: 1
about: The last value of gl_SampleMask counts, however it got there.
rules: [SM-2]
matrix:
  written:
    - {name: twice, gives: 0x36, outside: "", main: "gl_SampleMask[0] = 0x0F; gl_SampleMask[0] = 0x36;"}
    - {name: after-zero, gives: 0x36, outside: "", main: "gl_SampleMask[0] = 0; if (one == 1) gl_SampleMask[0] = 0x36;"}
    - {name: read-back, gives: 0x36, outside: "", main: "gl_SampleMask[0] = 0x3F * one; gl_SampleMask[0] ^= 0x09;"}
    - {name: in-branches, gives: 0x36, outside: "", main: "if (one == 0) gl_SampleMask[0] = 1; else gl_SampleMask[0] = 0x36;"}
    - {name: in-loop, gives: 0x36, outside: "", main: "gl_SampleMask[0] = 0; for (int i = 0; i <= one; i++) gl_SampleMask[0] |= 6 << 3 * i;"}
    - {name: in-function, gives: 0x36, outside: "void hide() { gl_SampleMask[0] = 0x36; }", main: "hide();"}
    - {name: out-parameter, gives: 0x36, outside: "void choose(out int mask) { mask = 0x36; }", main: "choose(gl_SampleMask[0]);"}
    - {name: before-return, gives: 0x36, outside: "", main: "gl_SampleMask[0] = 0x36; if (one == 1) return; gl_SampleMask[0] = 1;"}
    - {name: past-discard, gives: 0x36, outside: "", main: "if (one == 0) discard; gl_SampleMask[0] = 0x36;"}
    - {name: before-discard, gives: 0, outside: "", main: "gl_SampleMask[0] = 0x36; if (one == 1) discard;"}
    - {name: redeclared, gives: 0x36, outside: "out int gl_SampleMask[1];", main: "gl_SampleMask[one - 1] = 0x36;"}
    - {name: from-input, gives: 0x36, outside: "", main: "gl_SampleMask[0] = gl_SampleMaskIn[0] & 0x36;"}
    - {name: inverted-input, gives: 0, outside: "", main: "gl_SampleMask[0] = ~gl_SampleMaskIn[0];"}
    - {name: input-afterwards, gives: 0x36, outside: "", main: "gl_SampleMask[0] = 0; gl_SampleMask[0] = 0x36 & gl_SampleMaskIn[0];"}
    - {name: from-varying, gives: 0x36, outside: "flat in uint layer;", main: "gl_SampleMask[0] = 0x35 + int(layer);"}
    - {name: with-depth, gives: 0x36, outside: "", main: "gl_SampleMask[0] = 0x36; gl_FragDepth = 0.5;"}
    - {name: only-declared, gives: 0xFF, outside: "out int gl_SampleMask[1];", main: ""}
    - {name: never, gives: 0xFF, outside: "", main: ""}
  samples: [4, 8]
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth32f, size: [4, 4], samples: ${samples}, fill: 1}
  written: {format: rgba32ui, size: [4, 4]}
programs:
  gather: {compute: ../glsl/gather.comp}
  mask:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      uniform int one = 1;
      out vec4 color;
      ${written.outside}

      void main() {
          color = vec4(1.0);
          ${written.main}
      }
steps:
  - draw: {program: mask, color: color, depth: depth, state: {depth_test: less}, vertices: {count: 3}}
  - dispatch: {program: gather, groups: 1, bind: {color: color, depth: depth, written: written}}
checks:
  - {image: written, equals: [&kept ${written.gives & ((1 << samples) - 1)}, *kept]}
