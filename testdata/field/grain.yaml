version: 1
about: "Film grain from fract(sin()), which no bound on sin can pin down."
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
      void main() { float g = fract(sin(dot(gl_FragCoord.xy, vec2(12.9898, 78.233))) * 43758.5453); o = vec4(vec3(uv, 0.5) + (g - 0.5) * 0.2, 1.0); }
steps:
  - draw: {program: p, color: out, vertices: {count: 3}, bind: {}, state: {}}
