# Covers: a mask with four draw buffers that each have a state of their own. All start at 3, and the source is 2.
# Leaves out: formats (formats).
version: 1
about: Each draw buffer takes its own blend and write mask, and all take the sample mask.
rules: [SM-1, SM-2]
matrix:
  state: # unblended 2, masked 3, added 2 + 3
    - {name: second-blends, outputs: [{}, &sum {blend: [one, one]}, {}, {}], a: 2, b: 5, c: 2, d: 2}
    - {name: first-blends, outputs: [*sum, {}, {}, {}], a: 5, b: 2, c: 2, d: 2}
    - {name: own-factors, outputs: [*sum, {blend: [dst_color, zero]}, {blend: [src_color, one]}, *sum], a: 5, b: 6, c: 7, d: 5} # 2 * 3, and 2 * 2 + 3
    - {name: first-masked, outputs: [&masked {color_mask: [0, 0, 0, 0]}, {}, *sum, {}], a: 3, b: 2, c: 5, d: 2}
    - {name: last-masked, outputs: [{}, {}, {}, *masked], a: 2, b: 2, c: 2, d: 3}
images:
  a: &target {format: r16f, size: [4, 4], samples: 4, fill: 3}
  b: *target
  c: *target
  d: *target
programs:
  paint:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      layout(location = 0) out vec4 colors[4];

      void main() {
          for (int i = 0; i < 4; i++) colors[i] = vec4(2.0);
          gl_SampleMask[0] = ~2;
      }
steps:
  - draw: {program: paint, color: [a, b, c, d], vertices: {count: 3}, state: {outputs: ${state.outputs}}}
checks:
  - {image: a, sample: 0, equals: ${state.a}}
  - {image: b, sample: 0, equals: ${state.b}}
  - {image: c, sample: 0, equals: ${state.c}}
  - {image: d, sample: 0, equals: ${state.d}}
  - {image: d, sample: 1, equals: 3}
