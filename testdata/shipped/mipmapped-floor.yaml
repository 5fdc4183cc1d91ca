version: 1
about: A floor recedes under trilinear filtering, with a detail texture near the eye and fog far from it.
# The mistake: the detail is sampled only where it shows, so its mip level is undefined at the rim.
matrix:
  twin: [{name: sound, guard: ""}, {name: mistaken, guard: "if (fade > 0.0)"}]
images:
  tiles: {format: r8, size: [4, 4], mipmaps: true, filter: linear, mip_filter: linear, data: [1, 1, 0.2, 0.2, 1, 1, 0.2, 0.2, 0.2, 0.2, 1, 1, 0.2, 0.2, 1, 1]}
  color: {format: rgba8, size: [64, 64]}
programs:
  main:
    vertex: glsl/props.vert
    fragment: |
      #version 450
      #include "glsl/camera.glsl"
      uniform sampler2D tiles;
      in vec3 position, albedo;
      in vec2 uv;
      out vec4 color;
      void main() {
          float range = distance(EYE, position), fade = 1.0 - smoothstep(3.0, 5.0, range);
          vec3 surface = albedo * texture(tiles, uv * 2.0).r;
          ${twin.guard} surface *= mix(1.0, texture(tiles, uv * 9.0).r + 0.4, fade);
          color = vec4(mix(vec3(0.5, 0.6, 0.7), surface, exp(-0.05 * range)), 1.0);
      }
steps:
  - draw: {program: main, color: [color], bind: {tiles: tiles}, vertices: {count: 6}}
