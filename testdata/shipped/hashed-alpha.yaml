version: 1
about: Hashed alpha testing compares alpha with noise that sticks to the surface, at about the size of a pixel.
# The mistake: an early discard of clear texels comes before the derivatives that scale the noise.
matrix:
  twin: [{name: sound, early: ""}, {name: mistaken, early: "if (alpha < 0.05) discard;"}]
images:
  color: {format: rgba8, size: [64, 64]}
  depth: {format: depth32f, size: [64, 64], fill: 1}
programs:
  main:
    vertex: glsl/panes.vert
    fragment: |
      #version 450
      #include "glsl/hash.glsl"
      in vec2 uv;
      flat in vec4 tint;
      out vec4 color;
      void main() {
          float alpha = tint.a * clamp(3.0 - 6.0 * distance(uv, vec2(0.5)), 0.0, 1.0);
          ${twin.early}
          float level = -log2(max(length(dFdx(uv)), length(dFdy(uv))));
          float coarse = unit(hashCell(ivec2(floor(exp2(floor(level)) * uv))));
          float fine = unit(hashCell(ivec2(floor(exp2(ceil(level)) * uv))));
          if (alpha < clamp(mix(coarse, fine, fract(level)), 1e-6, 1.0)) discard;
          color = vec4(tint.rgb, 1.0);
      }
steps:
  - draw: {program: main, color: [color], depth: depth, vertices: {count: 6, instances: 5}, state: {depth_test: less}}
