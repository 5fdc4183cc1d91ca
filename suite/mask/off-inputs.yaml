# Covers: the sample inputs on a single-sample target and with multisampling off,
# also while sample shading is enabled.
# Leaves out: the number of invocations (invocations).
version: 1
about: Without multisampling a shader sees one sample, at the centre of the pixel.
rules: [SM-4]
matrix:
  samples: [1, 4, 8]
  input:
    - {name: mask-in, value: "gl_SampleMaskIn[0], 0", is: [1, 0]}
    - {name: sample-id, value: "gl_SampleID, 0", is: [0, 0]}
    - {name: position, value: gl_SamplePosition, is: [0.5, 0.5]}
    - {name: count, value: "gl_NumSamples, 0", is: [${samples}, 0]}
  shading: [0, 1]
images:
  seen: {format: rg16f, size: [4, 4], samples: ${samples}, fill: [9, 9]}
programs:
  look:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      out vec2 seen;

      void main() { seen = vec2(${input.value}); }
steps:
  - draw: {program: look, color: seen, state: {multisample: ${samples == 1}, sample_shading: ${shading}}, vertices: {count: 3}}
checks:
  - {image: seen, equals: ${input.is}}
