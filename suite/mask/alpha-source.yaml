# Covers: which alpha the two alpha steps read, and when they are skipped. Output 0
# has the given alpha and output 1 the opposite; blending would double the red.
# Leaves out: alpha-to-one on the second output, whose alpha may stay or become 1 (SM-12).
version: 1
about: The alpha steps read output 0, even if its target has no alpha, and are skipped only if that target holds integers.
rules: [SM-12, SM-13]
matrix:
  first: # two triangles write a red of 1 each; `sum` is 1 for integers, which are not blended
    - {name: rgba16f, kind: "", skipped: 0, sum: 2}
    - {name: r16f, kind: "", skipped: 0, sum: 2}
    - {name: rgba8ui, kind: u, skipped: 1, sum: 1}
    - {name: rgba32i, kind: i, skipped: 1, sum: 1}
  second:
    - {name: r16f, kind: "", sum: 2}
    - {name: rgba8ui, kind: u, sum: 1}
    - {name: rgba32i, kind: i, sum: 1}
  alpha: [0, 1]
  step:
    - {name: to-coverage, coverage: true, one: false, covers: ${max(alpha, first.skipped)}}
    - {name: to-one, coverage: false, one: true, covers: 1}
  samples: [4, 8]
when: ${first == "rgba16f" || second == "r16f"}
images:
  first: {format: ${first.name}, size: [4, 4], samples: ${samples}}
  second: {format: ${second.name}, size: [4, 4], samples: ${samples}}
programs:
  mask:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      uniform int alpha;
      layout(location = 0) out ${first.kind}vec4 first;
      layout(location = 1) out ${second.kind}vec4 second;

      void main() {
          first = ${first.kind}vec4(1, 0, 0, alpha);
          second = ${second.kind}vec4(1, 0, 0, 1 - alpha);
          gl_SampleMask[0] = ~1;
      }
steps:
  - draw:
      program: mask
      color: [first, second]
      state: {alpha_to_coverage: ${step.coverage}, alpha_to_one: ${step.one}, blend: [one, one]}
      uniforms: {alpha: ${alpha}}
      vertices: {count: 6}
checks:
  - {image: first, sample: 0, equals: 0}
  - {image: first, sample: 1, equals: ${step.covers * first.sum}}
  - {image: second, sample: 1, equals: ${step.covers * second.sum}}
