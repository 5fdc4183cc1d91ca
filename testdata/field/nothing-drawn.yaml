version: 1
about: "Culling removes the only triangle."
images:
  out: {format: rgba8, size: [64, 64]}
programs:
  p:
    vertex: |
      #version 450
      out vec2 uv;
      void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      in vec2 uv; out vec4 o;
      void main() { o = vec4(pow(-uv.x, 0.5)); }
steps:
  - draw: {program: p, color: out, vertices: {count: 3}, bind: {}, state: {cull: front}}
