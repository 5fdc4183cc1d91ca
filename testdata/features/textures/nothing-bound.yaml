# warns: TEX-3
version: 1
about: A sampler with no texture gives (0, 0, 0, 1), and an image variable with none gives 0
buffers: {out: {type: float, length: 8, fill: [9]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2D t;
      layout(binding = 1) uniform sampler2DShadow shadow;
      layout(rgba8) uniform image2D image;
      layout(std430) buffer Out { vec4 v[]; };
      void main() {
        imageStore(image, ivec2(0), vec4(1));
        v[0] = texture(t, vec2(0.5));
        v[1] = vec4(imageLoad(image, ivec2(0)).rgb, texture(shadow, vec3(0.5)));
      }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out}}
checks:
  - {buffer: out, equals: [0, 0, 0, 1, 0, 0, 0, 0]}
