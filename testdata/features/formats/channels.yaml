version: 1
about: Each format gives its channels to a sampler, with 0, 0, 0, 1 for those that it lacks
matrix:
  format:
    - {name: rgb8, prefix: "", fill: [0.2, 0.4, 1], is: [0.2, 0.4, 1, 1]}
    - {name: rgb8_snorm, prefix: "", fill: [-1, 0, 1], is: [-1, 0, 1, 1]}
    - {name: rgb16, prefix: "", fill: [0.2, 0.4, 1], is: [0.2, 0.4, 1, 1]}
    - {name: rgb16f, prefix: "", fill: [-2, 0.5, 100], is: [-2, 0.5, 100, 1]}
    - {name: rgb32f, prefix: "", fill: [-2, 0.5, 100], is: [-2, 0.5, 100, 1]}
    - {name: rgb8i, prefix: i, fill: [-2, 3, 100], is: [-2, 3, 100, 1]}
    - {name: rgb16ui, prefix: u, fill: [2, 3, 1000], is: [2, 3, 1000, 1]}
    - {name: rgb565, prefix: "", fill: [1, 0.3333, 0], is: [1, 0.3333, 0, 1]} # 21 / 63
    - {name: rgba4, prefix: "", fill: [0.2, 0.4, 0.6, 0.8], is: [0.2, 0.4, 0.6, 0.8]}
    - {name: rgb5_a1, prefix: "", fill: [1, 0, 0.3226, 0], is: [1, 0, 0.3226, 0]} # 10 / 31
    - {name: depth16, prefix: "", fill: [0.2], is: [0.2, 0, 0, 1]}
    - {name: depth24, prefix: "", fill: [0.2], is: [0.2, 0, 0, 1]}
    - {name: stencil8, prefix: u, fill: [77], is: [77, 0, 0, 1]}
buffers: {out: {type: float, length: 8}}
images: {t: {format: "${format.name}", size: [3, 2], fill: "${format.fill}"}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform ${format.prefix}sampler2D t;
      layout(std430) buffer Out { vec4 v[]; };
      void main() {
        v[0] = vec4(texelFetch(t, ivec2(2, 1), 0));
        v[1] = vec4(texture(t, vec2(0.5, 0.25)));
      }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: ["${format.is}", "${format.is}"], tolerance: 0.002}
