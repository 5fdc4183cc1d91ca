# Covers: the library's masks. The checks give the mask of pixel (0, 0), whose dither rank
# is 0, and of pixel (0, 3), whose rank is 15. The cutout's alpha rises by 1/4 with each row.
# Leaves out: pixel art (pixel-art).
version: 1
about: Patterns, screen-door transparency and alpha coverage give the samples that they promise.
rules: [SM-2]
matrix:
  samples: [2, 4, 8, 16, 32, 64]
  mask:
    - {name: checkerboard, call: "checkerboardSamples(pixel, 2)", bottom: 0x55555555, top: 0xAAAAAAAA}
    - {name: share, call: "shareOfSamples(pixel.y / 2, 2)", bottom: &half ${(1 << (samples / 2)) - 1}, top: ${0xFFFFFFFF << (samples / 2) & 0xFFFFFFFF}}
    - {name: alpha, call: "alphaCoverage(0.5 + float(pixel.y))", bottom: *half, top: 0xFFFFFFFF}
    - {name: cutout, call: "cutoutCoverage(float(pixel.y) * 0.25, 0.75)", bottom: 0, top: *half}
    - {name: screen-door, call: "screenDoor(0.5 + 0.25 / float(gl_NumSamples), pixel, 0)", bottom: *half, top: ${(2 << (samples / 2)) - 1}}
    - {name: screen-door-ends, call: "screenDoor(float(pixel.y == 0), pixel, 3)", bottom: 0xFFFFFFFF, top: 0}
    - {name: wrapped-run, call: "sampleRun(gl_NumSamples - 1, 1 + pixel.y / 3)", bottom: ${1 << (samples - 1) & 0xFFFFFFFF}, top: ${1 << (samples - 1) & 0xFFFFFFFF | 1}}
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth32f, size: [4, 4], samples: ${samples}, fill: 1}
  written: {format: rgba32ui, size: [4, 4]}
programs:
  gather: {compute: ../glsl/gather.comp}
  mask:
    vertex: ../glsl/layers.vert
    defines: {MASK_WORDS: ${(samples + 31) / 32}}
    fragment: |
      #version 450
      #include "mask/alpha_coverage.glsl"
      #include "mask/patterns.glsl"
      #include "mask/screen_door.glsl"
      out vec4 color;

      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          color = vec4(1.0);
          setSampleMask(${mask.call});
      }
steps:
  - draw: {program: mask, color: color, depth: depth, state: {depth_test: less}, vertices: {count: 3}}
  - dispatch: {program: gather, groups: 1, bind: {color: color, depth: depth, written: written}}
checks:
  - {image: written, pixel: [0, 0], equals: ${mask.bottom & ((1 << min(samples, 32)) - 1)}}
  - {image: written, pixel: [0, 3], equals: ${mask.top & ((1 << min(samples, 32)) - 1)}}
