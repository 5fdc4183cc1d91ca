# Covers: gl_SampleMaskIn on covered pixels, after each API mask and at each shading rate.
# The masks of a pixel's invocations are added up, so a bit that is missing or comes twice shows.
# Leaves out: how the bits are grouped into invocations, which is free.
version: 1
about: Each sample that the API keeps is in the input mask of exactly one invocation.
rules: [SM-7, SM-1]
matrix:
  api:
    - {name: none, mask: off, coverage: off, keeps: 0xFFFFFFFF}
    - {name: mask, mask: 0x8D3A56C6, coverage: off, keeps: 0x8D3A56C6}
    - {name: no-coverage, mask: off, coverage: 0, keeps: 0}
  rate:
    - {name: pixel, fraction: 0, bits: "gl_SampleMaskIn[0]"}
    - {name: half, fraction: 0.5, bits: "gl_SampleMaskIn[0]"}
    - {name: full, fraction: 1, bits: "gl_SampleMaskIn[0] * bitCount(gl_SampleMaskIn[0])"}
    - {name: sample-id, fraction: 0, bits: "gl_SampleMaskIn[0] == 1 << gl_SampleID ? gl_SampleMaskIn[0] : 0"}
  samples: [2, 4, 8, 16, 32]
when: ${api != "no-coverage" || samples == 4}
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  sums: {format: r32ui, size: [4, 4]}
programs:
  look:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      layout(r32ui) uniform uimage2D sums;
      out vec4 color;

      void main() {
          color = vec4(1.0);
          gl_SampleMask[0] = 1; // which must not reach the input
          imageAtomicAdd(sums, ivec2(gl_FragCoord.xy), uint(${rate.bits}));
      }
steps:
  - draw:
      program: look
      color: color
      state: {sample_mask: ${api.mask}, sample_coverage: ${api.coverage}, sample_shading: ${rate.fraction}}
      bind: {sums: sums}
      vertices: {count: 3}
checks:
  - {image: sums, equals: ${api.keeps & ((1 << samples) - 1)}}
