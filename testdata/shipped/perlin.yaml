version: 1
about: Four octaves of gradient noise that tiles.
# The mistake: cells wrap by %, which is undefined left of and below the origin.
matrix:
  twin: [{name: sound, wrapped: "cell & 15"}, {name: mistaken, wrapped: "cell % 16"}]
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
      float slope(ivec2 cell, vec2 offset) { return dot(random2(${twin.wrapped}) * 2.0 - 1.0, offset); }
      float noise(vec2 p) {
          ivec2 cell = ivec2(floor(p));
          vec2 f = fract(p), w = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
          return mix(mix(slope(cell, f), slope(cell + ivec2(1, 0), f - vec2(1, 0)), w.x),
                     mix(slope(cell + ivec2(0, 1), f - vec2(0, 1)), slope(cell + 1, f - 1.0), w.x), w.y);
      }
      void main() {
          vec2 p = uv * 5.0 - 2.5;
          float sum = 0.0;
          for (float gain = 0.5; gain > 0.05; gain *= 0.5) {
              sum += gain * noise(p);
              p = mat2(1.6, 1.2, -1.2, 1.6) * p;
          }
          color = vec4(mix(vec3(0.2, 0.4, 0.8), vec3(1.0), sum + 0.5), 1.0);
      }
steps:
  - draw: {program: main, color: [color], vertices: {count: 3}}
