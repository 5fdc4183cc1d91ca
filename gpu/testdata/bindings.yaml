version: 1
about: Every kind of uniform and resource reaches the shader, and no step inherits from another.
buffers:
  first: {type: float, length: 10}
  second: {type: float, length: 10}
  table: {type: float, data: [7, 8, 9, 10]}
  tally: {data: [0, 40]}
  groups: {data: [9, 1, 1, 1]}
images:
  picture: {format: r32f, size: [2, 1], data: [0.25, 0.75], filter: linear}
  stack: {format: r32i, size: [1, 1], layers: 2, data: [-3, -4]}
programs:
  show:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430, binding = 5) buffer Out { float shown[]; };
      layout(std140) uniform Table { vec4 table; };
      layout(std140, row_major) uniform Loose { float pad; mat2x3 turn; };
      layout(binding = 1, offset = 4) uniform atomic_uint tally;
      layout(r32i) uniform iimage2DArray stack;
      uniform sampler2D picture;
      uniform float preset = 2.5;
      uniform ivec2 pairs[2];
      uniform mat3x2 shear;
      uniform bool flag;

      void main() {
          shown[0] = preset;
          shown[1] = pairs[1].x;
          shown[2] = shear[2][1];
          shown[3] = flag ? 1.0 : 0.0;
          shown[4] = table.z;
          shown[5] = turn[1][0];
          shown[6] = atomicCounterIncrement(tally);
          shown[7] = imageLoad(stack, ivec3(0, 0, 1)).x;
          shown[8] = textureLod(picture, vec2(0.5), 0.0).x;
      }
steps:
  - dispatch:
      program: show
      groups: [1]
      bind: {Out: first, Table: table, tally: tally, stack: stack, picture: picture}
      uniforms: {preset: 6, pairs: [1, 2, -3, 4], shear: [1, 2, 3, 4, 5, 6], flag: 7, turn: [1, 2, 3, 4, 5, 6]}
  - barrier: all
  - dispatch:
      program: show
      indirect: {buffer: groups, offset: 4}
      bind: {"storage:5": second, Table: table, "counter:1": tally, stack: stack, picture: picture}
checks:
  - {buffer: first, equals: [6, -3, 6, 1, 9, 4, 40, -4, 0.5, 0]}
  - {buffer: second, equals: [2.5, 0, 0, 0, 9, 0, 41, -4, 0.5, 0]}
  - {buffer: tally, equals: [0, 42]}
