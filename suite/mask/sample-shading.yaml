# Covers: the output mask when a fragment has several invocations, for each cause of that.
# Leaves out: how many invocations there are (invocations).
version: 1
about: An invocation's mask decides its own samples and no others.
rules: [SM-2, SM-7]
matrix:
  rate:
    - {name: quarter, fraction: 0.25, red: 1.0}
    - {name: half, fraction: 0.5, red: 1.0}
    - {name: full, fraction: 1, red: 1.0}
    - {name: sample-id, fraction: 0, red: float(gl_SampleID + 1)}
    - {name: sample-position, fraction: 0, red: gl_SamplePosition.x + 1.0}
  mask:
    - {name: fixed, bits: "0x6CB6", gives: 0x6CB6}
    - {name: own, bits: "gl_SampleMaskIn[0]", gives: 0xFFFF}
    - {name: all-others, bits: "~gl_SampleMaskIn[0]", gives: 0}
    - {name: fixed-and-others, bits: "0x6CB6 | ~gl_SampleMaskIn[0]", gives: 0x6CB6}
  samples: [4, 8, 16]
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth32f, size: [4, 4], samples: ${samples}, fill: 1}
  written: {format: rgba32ui, size: [4, 4]}
programs:
  gather: {compute: ../glsl/gather.comp}
  mask:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      out vec4 color;

      void main() {
          color = vec4(${rate.red});
          gl_SampleMask[0] = ${mask.bits};
      }
steps:
  - draw: {program: mask, color: color, depth: depth, state: {depth_test: less, sample_shading: ${rate.fraction}}, vertices: {count: 3}}
  - dispatch: {program: gather, groups: 1, bind: {color: color, depth: depth, written: written}}
checks:
  - {image: written, equals: [&kept ${mask.gives & ((1 << samples) - 1)}, *kept]}
