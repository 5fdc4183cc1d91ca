# Covers: blending with a second colour, beside each other output of a fragment shader; some GPUs export them all
# in one message. The source is 2, the destination 8, and the second colour (1/4, 1/4, 1/4, 0). A draw that blends
# without the second colour comes first and adds 2, so the destination starts at 6.
# Leaves out: more than one draw buffer, which few drivers offer.
version: 1
about: The second colour is a blend factor, and has no say in coverage.
rules: [SM-1, SM-2, SM-12]
matrix:
  factors:
    - {name: color, blend: [src1_color, one_minus_src1_color], quarters: "${2 * 1 + 8 * 3}"}
    - {name: alpha, blend: [one_minus_src1_alpha, src1_alpha], quarters: "${2 * 4 + 8 * 0}"}
    - {name: destination, blend: [one, src1_color], quarters: "${2 * 4 + 8 * 1}"}
  beside:
    - {name: nothing, code: "", coverage: false, drops: 0}
    - {name: mask, code: "gl_SampleMask[0] = ~2;", coverage: false, drops: 1}
    - {name: depth, code: "gl_FragDepth = 0.25;", coverage: false, drops: 0}
    - {name: discard, code: "if (gl_SampleID == 1) discard;", coverage: false, drops: 1}
    - {name: alpha-to-coverage, code: "", coverage: true, drops: 0}
images: # in quarters, to keep the values whole
  color: {format: rgba16f, size: [4, 4], samples: 4, fill: ${6 * 4}}
programs:
  paint:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      layout(location = 0, index = 0) out vec4 first;
      layout(location = 0, index = 1) out vec4 second;

      void main() {
          first = vec4(2 * 4, 0.0, 0.0, 1.0);
          second = vec4(0.25, 0.25, 0.25, 0.0);
          ${beside.code}
      }
steps:
  - draw: &plain {program: paint, color: color, vertices: {count: 3}, state: {blend: [one, one], alpha_to_coverage: ${beside.coverage}}}
  - draw: {<<: *plain, state: {blend: ${factors.blend}, alpha_to_coverage: ${beside.coverage}}}
checks:
  - {image: color, sample: 0, equals: ${factors.quarters}}
  - {image: color, sample: 1, equals: "${beside.drops * 6 * 4 + (1 - beside.drops) * factors.quarters}"}
