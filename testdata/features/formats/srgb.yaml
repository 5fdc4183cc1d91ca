version: 1
about: A sampler converts sRGB colours but not alpha, and a view can turn that on or off
matrix:
  kind: # ((0.4 + 0.055) / 1.055)^2.4 = 0.1329, and 8 / 255 / 12.92 = 0.0024
    - {name: own, format: srgb8_alpha8, fill: [0.4, 0.0314, 1, 0.4], as: srgb8_alpha8, is: [0.1329, 0.0024, 1, 0.4]}
    - {name: opaque, format: srgb8, fill: [0.4, 0.0314, 1], as: srgb8, is: [0.1329, 0.0024, 1, 1]}
    - {name: "off", format: srgb8_alpha8, fill: [0.4, 0.0314, 1, 0.4], as: rgba8, is: [0.4, 0.0314, 1, 0.4]}
    - {name: "on", format: rgba8, fill: [0.4, 0.0314, 1, 0.4], as: srgb8_alpha8, is: [0.1329, 0.0024, 1, 0.4]}
buffers: {out: {type: float, length: 8}}
images: {t: {format: "${kind.format}", size: [2, 2], filter: linear, fill: "${kind.fill}"}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2D t;
      layout(std430) buffer Out { vec4 v[]; };
      void main() {
        v[0] = texelFetch(t, ivec2(0), 0);
        v[1] = texture(t, vec2(0.5));
      }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: {image: t, format: "${kind.as}"}}}
checks:
  - {buffer: out, equals: ["${kind.is}", "${kind.is}"], tolerance: 0.0015} # half a code at 0.4
