version: 1
about: Voronoi cells, each with its own colour, and dark borders where the two nearest points tie.
# The mistake: the search takes its results as `out`, and so loses the distances that it was to start from.
matrix:
  twin: [{name: sound, passed: inout}, {name: mistaken, passed: out}]
images:
  color: {format: rgba8, size: [64, 64]}
programs:
  main:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      #include "glsl/hash.glsl"
      in vec2 uv;
      out vec4 color;
      void visit(ivec2 cell, vec2 p, ${twin.passed} vec2 nearest, inout uint owner) {
          float d = distance(vec2(cell) + random2(cell), p);
          if (d < nearest.x) {
              nearest = vec2(d, nearest.x);
              owner = hashCell(cell);
          } else if (d < nearest.y) {
              nearest.y = d;
          }
      }
      void main() {
          vec2 p = uv * 5.0, nearest = vec2(8.0);
          uint owner = 0u;
          for (int i = 0; i < 9; i++) visit(ivec2(floor(p)) + ivec2(i % 3, i / 3) - 1, p, nearest, owner);
          color = vec4(unpackUnorm4x8(owner).rgb * smoothstep(0.0, 0.1, nearest.y - nearest.x), 1.0);
      }
steps:
  - draw: {program: main, color: [color], vertices: {count: 3}}
