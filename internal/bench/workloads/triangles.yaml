version: 1
about: 200,000 depth-tested triangles of about 18 pixels, scattered at random, with smooth colours.
buffers:
  centres: {type: float, length: 600000, random: {seed: 1, min: -1, max: 1}}
  colors: {type: float, length: 1800000, random: {seed: 2, min: 0, max: 1}}
images:
  color: {format: rgba8, size: [1024, 1024]}
  depth: {format: depth32f, size: [1024, 1024], fill: [1]}
programs:
  scatter:
    vertex: |
      #version 450
      layout(std430) readonly buffer Centres { float centres[]; };
      in vec3 tint;
      out vec3 shade;

      void main() {
          int first = gl_VertexID / 3 * 3, corner = gl_VertexID - first;
          vec3 centre = vec3(centres[first], centres[first + 1], centres[first + 2]);
          vec2 reach = vec2(corner == 1 ? 6.0 : 0.0, corner == 2 ? 6.0 : 0.0) + tint.xy - 0.5;
          shade = tint;
          gl_Position = vec4(centre.xy + reach / 512.0, 0.9 * centre.z + 0.01 * tint.z, 1.0);
      }
    fragment: |
      #version 450
      in vec3 shade;
      out vec4 color;

      void main() { color = vec4(shade, 1.0); }
steps:
  - draw:
      program: scatter
      color: [color]
      depth: depth
      attributes: {tint: {buffer: colors, components: 3}}
      bind: {Centres: centres}
      vertices: {count: 600000}
      state: {depth_test: less}
