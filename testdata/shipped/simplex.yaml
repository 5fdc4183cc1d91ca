version: 1
about: Simplex noise whose permutation is a polynomial modulo 289, all in floats.
# The mistake: the sum is added to before it has been given a value.
matrix:
  twin: [{name: sound, sum: "sum = 0.0"}, {name: mistaken, sum: sum}]
images:
  height: {format: r16f, size: [64, 64]}
programs:
  main:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      in vec2 uv;
      out float height;
      float wrap(float x) { return x - floor((x + 0.5) / 289.0) * 289.0; }
      float permute(float x) { return wrap((x * 34.0 + 10.0) * x); }
      void main() {
          const float SKEW = 0.36602540, UNSKEW = 0.21132487;
          vec2 p = uv * 6.0 + 3.1, cell = floor(p + (p.x + p.y) * SKEW), first = p - cell + (cell.x + cell.y) * UNSKEW;
          vec2 corners[3] = vec2[](vec2(0), first.x > first.y ? vec2(1, 0) : vec2(0, 1), vec2(1));
          float ${twin.sum};
          for (int i = 0; i < 3; i++) {
              vec2 offset = first - corners[i] + float(i) * UNSKEW, at = cell + corners[i];
              float angle = permute(permute(wrap(at.y)) + wrap(at.x)) * (6.2831853 / 289.0) - 3.1415927;
              float weight = max(0.5 - dot(offset, offset), 0.0);
              sum += weight * weight * weight * weight * dot(vec2(cos(angle), sin(angle)), offset);
          }
          height = 99.0 * sum;
      }
steps:
  - draw: {program: main, color: [height], vertices: {count: 3}}
