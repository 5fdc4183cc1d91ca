version: 1
about: Each wrap mode of a sampler object, by table 8.20
matrix:
  wrap: # the texels -5, -2, 5 and 9 of a row that holds 1 to 4
    - {name: repeat, is: [4, 3, 2, 2]}
    - {name: mirrored_repeat, is: [4, 2, 3, 2]}
    - {name: clamp_to_edge, is: [1, 1, 4, 4]}
    - {name: clamp_to_border, is: [7, 7, 7, 7]}
    - {name: mirror_clamp_to_edge, is: [4, 2, 4, 4]}
  filter: [nearest, linear]
buffers: {out: {type: float, length: 4}}
images: {t: {format: r32f, size: [4, 1], data: [1, 2, 3, 4]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 4) in;
      uniform sampler2D t;
      layout(std430) buffer Out { float v[]; };
      void main() { v[gl_LocalInvocationIndex] = texture(t, vec2((vec4(-5, -2, 5, 9)[gl_LocalInvocationIndex] + 0.5) / 4.0, 0.5)).r; }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: {image: t, sampler: {wrap: "${wrap.name}", filter: "${filter}", border: [7, 0, 0, 0]}}}}
checks:
  - {buffer: out, equals: "${wrap.is}"}
