# Covers: a different mask in each pixel, so that up to 8 samples every possible mask
# occurs; a second word, also where it has no samples; targets of many tiles.
# Leaves out: partly covered pixels (partial-coverage).
version: 1
about: Neighbouring pixels keep their own masks.
rules: [SM-2]
matrix:
  samples: [2, 4, 8, 16, 32, 64]
  words: [1, 2]
  size:
    - {name: 16x16, width: 16, height: 16}
    - {name: 131x67, width: 131, height: 67}
    - {name: 1031x17, width: 1031, height: 17}
when: ${samples <= 32 * words && (size.width == 16 || words == 1 && (samples == 4 || samples == 8 && size.width < 1000))}
images:
  color: {format: rgba8, size: &size [${size.width}, ${size.height}], samples: ${samples}}
  depth: {format: depth24_stencil8, size: *size, samples: ${samples}, fill: [1, 0]}
  written: {format: rgba32ui, size: *size}
programs:
  gather: {compute: ../glsl/gather.comp}
  mask:
    vertex: ../glsl/layers.vert
    defines: {MASK_WORDS: ${words}}
    fragment: |
      #version 450
      #include "mask/coverage.glsl"
      out vec4 color;

      void main() {
          uvec2 pixel = uvec2(gl_FragCoord.xy);
          uint mask = (pixel.x + 16u * pixel.y) % 256u * 0x9E3779B1u; // an odd factor permutes the low bits
          color = vec4(1.0);
          setSampleMask(uvec2(mask, ~mask));
      }
steps:
  - draw: {program: mask, color: color, depth: depth, state: {depth_test: less, stencil: {pass: incr}}, vertices: {count: 3}}
  - dispatch: {program: gather, groups: [${(size.width + 3) / 4}, ${(size.height + 3) / 4}], bind: {color: color, depth: depth, written: written}}
checks: # the shader's factor is x + 16y: 0, 53 and 255
  - {image: written, pixel: [0, 0], equals: [0, 0, ${0xFFFFFFFF * (samples / 64)}]}
  - {image: written, pixel: [5, 3], equals: [&some ${53 * 0x9E3779B1 & ((1 << min(samples, 32)) - 1)}, *some]}
  - {image: written, pixel: [15, 15], equals: [&last ${255 * 0x9E3779B1 & ((1 << min(samples, 32)) - 1)}, *last]}
