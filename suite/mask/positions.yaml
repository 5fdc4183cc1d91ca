# Covers: gl_SamplePosition against the position that the API reports (the reference
# has that from the driver), and against where inputs are evaluated; gl_SampleID too.
# Leaves out: gl_FragCoord, which may lie anywhere in the pixel (SM-14).
version: 1
about: A sample is shaded where gl_SamplePosition and GL_SAMPLE_POSITION say.
rules: [SM-20, SM-14]
matrix:
  input:
    - {name: sample, qualifier: sample, value: place}
    - {name: at-sample, qualifier: "", value: "interpolateAtSample(place, gl_SampleID)"}
  samples: [2, 4, 8, 16, 32]
images:
  error: {format: rg16f, size: [4, 4], samples: ${samples}, fill: [9, 9]}
  position: {format: rgba16f, size: [4, 4], samples: ${samples}}
programs:
  locate:
    vertex: ../glsl/rectangle.vert
    defines: {PLACE_QUALIFIER: ${input.qualifier}}
    fragment: |
      #version 450
      ${input.qualifier} in vec2 place;
      layout(location = 0) out vec2 error;
      layout(location = 1) out vec4 position;

      void main() {
          error = ${input.value} - (vec2(ivec2(gl_FragCoord.xy)) + gl_SamplePosition);
          position = vec4(gl_SamplePosition, gl_SampleID, gl_NumSamples);
      }
steps:
  - draw: {program: locate, color: [error, position], uniforms: {rectangle: [0, 0, 4, 4], size: [4, 4]}, vertices: {count: 6}}
checks:
  # Positions may be kept on the grid of four sub-pixel bits, and rounding to it moves them by half a step.
  - {image: error, tolerance: 0.032}
  - {image: error, equals: [0, 0], tolerance: 0.032}
