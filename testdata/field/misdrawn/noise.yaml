version: 1
about: "Value-noise fbm from fract(sin())."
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
      float h(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453); }
      float n(vec2 p) { vec2 i = floor(p), f = fract(p); f = f * f * (3.0 - 2.0 * f);
        return mix(mix(h(i), h(i + vec2(1, 0)), f.x), mix(h(i + vec2(0, 1)), h(i + vec2(1, 1)), f.x), f.y); }
      void main() { vec2 p = uv * 4.0; float s = 0.0, a = 0.5; for (int i = 0; i < 4; i++) { s += a * n(p); p *= 2.0; a *= 0.5; } o = vec4(vec3(s), 1.0); }
steps:
  - draw: {program: p, color: out, vertices: {count: 3}, bind: {}, state: {}}
