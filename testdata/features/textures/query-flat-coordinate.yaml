# The ideal level of detail is minus infinity. Each driver has some low number for it, and none is blamed.
# warns: RAS-4
version: 1
about: textureQueryLod of a coordinate that does not change tells the base level
images:
  color: {format: rg32f, size: [2, 2], fill: [9, 9]}
  t: {format: rgba8, size: [8, 8], levels: all, filter: linear}
programs:
  main:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      uniform sampler2D t;
      out vec2 color;
      void main() { color = textureQueryLod(t, vec2(0.3)); }
steps:
  - draw: {program: main, color: color, vertices: {count: 3}, bind: {t: t}}
checks:
  - {image: color, equals: 0}
