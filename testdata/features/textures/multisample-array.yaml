version: 1
about: The samples of an array are fetched by layer, also through a view of one layer
buffers: {out: {type: float, length: 7}}
images: {t: {format: r32f, size: [2, 2], layers: 3, samples: 4}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2DMSArray all;
      uniform sampler2DMS last;
      layout(std430) buffer Out { float v[7]; };
      void main() {
        v[0] = texelFetch(all, ivec3(1, 1, 1), 3).r;
        v[1] = texelFetch(last, ivec2(1), 2).r;
        v[2] = float(textureSamples(all));
        v[3] = float(textureSamples(last));
        for (int i = 0; i < 3; i++) v[4 + i] = float(textureSize(all)[i]);
      }
steps:
  - repeat: {times: 3, as: layer, steps: [{clear: {image: t, layer: "${layer}", value: "${layer + 5}"}}]}
  - dispatch: {program: main, groups: [1], bind: {Out: out, all: t, last: {image: t, layer: 2}}}
checks:
  - {buffer: out, equals: [6, 7, 4, 4, 2, 2, 3]}
