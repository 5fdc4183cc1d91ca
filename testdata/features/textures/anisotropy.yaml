version: 1
about: With anisotropy, a driver may use any level between those of a pixel's two axes, but no other
images:
  color: {format: rgba8, size: [4, 4]}
  t: {format: rgba8, size: [64, 64], levels: all, filter: linear, anisotropy: 2, fill: [1, 0, 0, 1]}
programs:
  main:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      uniform sampler2D t;
      out vec4 color;
      void main() { color = texture(t, gl_FragCoord.xy * vec2(8, 4) / 64.0); } // the levels 3 and 2
steps:
  - repeat: {times: 5, as: level, from: 1, steps: [{clear: {image: t, level: "${level}", value: [0, 1, 0, 1]}}]}
  - draw: {program: main, color: color, vertices: {count: 3}, bind: {t: t}}
checks:
  - {image: color, equals: [0, 1, 0, 1]}
