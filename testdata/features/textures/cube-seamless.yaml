version: 1
about: Seamless filtering reaches into the neighbouring face
matrix:
  mode: # at ¾ of the way to an edge, the texel beyond it weighs ¼
    - {name: "false", is: [1, 1, 1, 1, 1, 1]}
    - {name: "true", is: [2.25, 1.25, 6, 1, 1, 6]}
buffers: {out: {type: float, length: 6}}
images: # each face is flat: +X holds 1, +Y holds 2, +Z holds 6, and the others 0
  t: {format: r32f, shape: cube, size: [2, 2], filter: linear, wrap: clamp_to_edge, data: [1, 1, 1, 1, 0, 0, 0, 0, 2, 2, 2, 2, 0, 0, 0, 0, 6, 6, 6, 6, 0, 0, 0, 0]}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform samplerCube t;
      layout(std430) buffer Out { float v[6]; };
      void main() {
        v[0] = texture(t, vec3(1, 0, 0.75)).r;
        v[1] = texture(t, vec3(1, 0.75, 0)).r;
        for (int i = 0; i < 4; i++) v[2 + i] = textureGather(t, vec3(1, 0, 0.75))[i];
      }
steps:
  - dispatch: {program: main, groups: [1], seamless_cubes: "${mode.name}", bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: "${mode.is}"}
