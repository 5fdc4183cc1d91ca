version: 1
about: Each compare function of a shadow sampler, by table 8.23
matrix:
  compare: # the reference ½ against the depths ¼, ½ and ¾
    - {name: never, is: [0, 0, 0]}
    - {name: less, is: [0, 0, 1]}
    - {name: equal, is: [0, 1, 0]}
    - {name: lequal, is: [0, 1, 1]}
    - {name: greater, is: [1, 0, 0]}
    - {name: notequal, is: [1, 0, 1]}
    - {name: gequal, is: [1, 1, 0]}
    - {name: always, is: [1, 1, 1]}
buffers: {out: {type: float, length: 3}}
images: {t: {format: depth32f, size: [4, 1], data: [0.25, 0.5, 0.75, 0], compare: "${compare.name}"}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 3) in;
      uniform sampler2DShadow t;
      layout(std430) buffer Out { float v[]; };
      void main() { v[gl_LocalInvocationIndex] = texture(t, vec3((float(gl_LocalInvocationIndex) + 0.5) / 4.0, 0.5, 0.5)); }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: "${compare.is}"}
