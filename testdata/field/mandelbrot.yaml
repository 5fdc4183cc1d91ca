version: 1
about: "The iteration count of the Mandelbrot set, which is chaotic in some pixels."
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
      void main() { vec2 c = vec2(-0.745, 0.11) + (uv - 0.5) * 0.02, z = vec2(0); int i = 0; for (; i < 200 && dot(z, z) < 4.0; i++) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c; o = vec4(0.5 + 0.5 * cos(float(i) * 0.1 + vec3(0, 1, 2)), 1); }
steps:
  - draw: {program: p, color: out, vertices: {count: 3}, bind: {}, state: {}}
