version: 1
about: "packUnorm4x8 of a filtered texel, where each byte may be a code off."
images:
  out: {format: r32ui, size: [16, 16]}
  t: {format: rgba8, size: [2, 2], filter: linear, data: [0.1, 0.9, 0.3, 1, 0.8, 0.2, 0.65, 0, 0.33, 0.41, 0.77, 0.2, 0.9, 0.05, 0.5, 0.6]}
programs:
  p:
    vertex: |
      #version 450
      out vec2 uv;
      void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      in vec2 uv; out uint o;
      uniform sampler2D t;
      void main() { o = packUnorm4x8(texture(t, uv * 0.93)); }
steps:
  - draw: {program: p, color: out, vertices: {count: 3}, bind: {t: t}, state: {}}
