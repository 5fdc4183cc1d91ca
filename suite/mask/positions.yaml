# Covers: gl_SamplePosition against the position that the API reports (the reference
# has that from the driver), and against where inputs are evaluated, also under perspective.
# Leaves out: gl_FragCoord, which may lie anywhere in the pixel (SM-14).
version: 1
about: A sample is shaded where gl_SamplePosition and GL_SAMPLE_POSITION say.
rules: [SM-20, SM-14]
matrix:
  input:
    - {name: sample, qualifier: sample, value: place}
    - {name: at-sample, qualifier: "", value: "interpolateAtSample(place, gl_SampleID)"}
  depth: [flat, receding]
  samples: [2, 4, 8, 16, 32]
images:
  error: {format: rg16f, size: [4, 4], samples: ${samples}, fill: [9, 9]}
  position: {format: rgba16f, size: [4, 4], samples: ${samples}}
programs:
  locate:
    vertex: |
      #version 450
      #include "../glsl/rectangle.glsl"
      ${input.qualifier} out vec4 place; // xy / z is the place in the window, and w is 1

      void main() {
          vec2 corner = rectangleCorner(gl_VertexID, vec4(0.0, 0.0, 1.0, 1.0), vec2(1.0));
          float w = ${depth == "flat"} ? 1.0 : 2.5 + corner.x + 0.5 * corner.y;
          place = vec4((corner + 1.0) * 2.0 * w, w, 1.0);
          gl_Position = vec4(corner, 0.0, 1.0) * w;
      }
    fragment: |
      #version 450
      ${input.qualifier} in vec4 place;
      layout(location = 0) out vec2 error;
      layout(location = 1) out vec4 position;

      void main() {
          vec4 value = ${input.value};
          error = value.xy / value.z * value.w - (vec2(ivec2(gl_FragCoord.xy)) + gl_SamplePosition);
          position = vec4(gl_SamplePosition, gl_SampleID, gl_NumSamples);
      }
steps:
  - draw: {program: locate, color: [error, position], vertices: {count: 6}}
checks:
  # Positions may be kept on the grid of four sub-pixel bits, and rounding to it moves them by half a step.
  - {image: error, tolerance: 0.032}
  - {image: error, equals: [0, 0], tolerance: 0.032}
