# Covers: the library's pixel art, magnified 2.5 times, so that every other border
# between texels runs through the middle of a pixel.
# Leaves out: minifying and rotating.
version: 1
about: A magnified sprite has flat texels, mixed borders, and its outline in the sample mask.
rules: [SM-2]
matrix:
  samples: [4, 8, 16]
images:
  sprite:
    format: rgba8
    size: [3, 2]
    data: [1, 0, 0, 1,  0, 1, 0, 1,  0, 0, 1, 1,
           1, 1, 1, 0,  1, 1, 0, 1,  1, 1, 1, 0]
  color: {format: rgba16f, size: [9, 6], samples: ${samples}}
programs:
  sprite:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      #include "mask/pixel_art.glsl"
      uniform sampler2D sprite;
      out vec4 color;

      void main() {
          PixelArt art = pixelArt(sprite, (vec2(ivec2(gl_FragCoord.xy)) + 0.5) * 0.4, vec2(0.4));
          color = vec4(art.color, 1.0);
          setSampleMask(art.samples);
      }
steps:
  - draw: {program: sprite, color: color, bind: {sprite: sprite}, vertices: {count: 3}}
checks:
  - {image: color, region: [0, 0, 2, 2], equals: [1, 0, 0, 1], tolerance: 0.001}
  - {image: color, pixel: [2, 0], equals: [0.5, 0.5, 0, 1], tolerance: 0.001} # half red and half green
  # The sprite ends at 3 * 2.5 pixels, so pixel 7 has half of its samples.
  - {image: color, pixel: [7, 0], sample: ${samples / 2 - 1}, equals: [0, 0, 1, 1], tolerance: 0.001}
  - {image: color, pixel: [7, 0], sample: ${samples / 2}, equals: [0, 0, 0, 0]}
  - {image: color, region: [0, 3, 2, 3], equals: [0, 0, 0, 0]}
