version: 1
about: Every way to give a shader a value.
buffers:
  out: {type: float, length: 32}
  again: {type: float, length: 32}
  named: {type: float, data: [1.5, 2.5, 3.5, 4.5]}
  numbered: {type: [uint, float, int], data: [7, 0.25, -3]}
  packed: {type: [ubyte, uint, ushort, ubyte], data: [1, 70000, 300, 2, 3, 80000, 400, 4]}
  counter: {data: [5]}
  groups: {data: [9, 1, 1, 1]}
  pattern: {length: 100, fill: [1, 2, 3]}
images:
  ramp: {format: rgba8, size: [4, 4], fill: [0.2, 0.4, 0.6, 1], filter: linear, wrap: clamp_to_border}
  marks: {format: r32i, size: [2, 2], fill: [-4]}
programs:
  broken:
    expect: link_error
    compute: |
      #version 450
      void main() { nothing(); }
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Out { float o[]; };
      layout(std430, binding = 0) buffer Numbered { uint u; float f; int i; };
      layout(std140) uniform Named { vec4 n; };
      layout(std140) uniform Loose { float first; layout(row_major) mat2x3 m; ivec2 pairs[3]; };
      layout(std140) uniform Twin { float t; } twins[2];
      layout(binding = 1) uniform atomic_uint counter;
      layout(r32i) uniform iimage2D marks;
      uniform sampler2D ramp;
      uniform float scale = 3.0, list[4];
      uniform mat3x2 turn;
      uniform bvec2 flags;
      uniform uint big;

      void main() {
          float all[] = float[](u, f, i, n.z, first, m[1][2], m[0][1], pairs[2].x, pairs[1].y, twins[0].t, twins[1].t,
              atomicCounterIncrement(counter), imageAtomicAdd(marks, ivec2(1), 9), textureLod(ramp, vec2(0.0, 0.5), 0.0).g,
              scale, list[0], list[2], list[3], turn[2][0], float(flags.x), float(flags.y), big >> 8);
          for (int k = 0; k < all.length(); k++) o[k] = all[k];
      }
steps:
  - dispatch:
      program: main
      groups: [1, 1, 1]
      bind: {Out: out, "storage:0": numbered, Named: named, counter: counter, marks: marks, ramp: ramp}
      uniforms:
        first: 0.5
        m: [1, 2, 3, 4, 5, 6]
        "pairs[1]": [-1, -2, -3, -4]
        "Twin[1].t": 8
        scale: 4
        "list[2]": [6, 7]
        turn: [1, 2, 3, 4, 5, 6]
        flags: [0, 2]
        big: 4000000000
  - barrier: all
  - dispatch:
      program: main
      indirect: {buffer: groups, offset: 4}
      bind: {Out: again, "storage:0": numbered, Named: named, counter: counter, marks: marks, "texture:0": ramp}
  - barrier: [buffer_update, texture_update]
  - clear: {buffer: named, value: -1.5}
  - clear: {buffer: numbered, value: [1, 2, 3]}
  - copy: {from: groups, to: pattern}
