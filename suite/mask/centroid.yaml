# Covers: pixels whose centre lies outside the rectangle that covers some of their
# samples. The shader writes how far outside it the input was evaluated.
# Leaves out: where inside, which is free.
version: 1
about: A centroid input is evaluated within the primitive, whatever the masks.
rules: [SM-14, SM-2]
matrix:
  input:
    - {name: centroid, qualifier: centroid, value: place}
    - {name: at-centroid, qualifier: "", value: interpolateAtCentroid(place)}
  mask: [0xFF, 0x66]
  samples: [4, 8]
images:
  outside: {format: r16f, size: [4, 4], samples: ${samples}}
programs:
  locate:
    vertex: ../glsl/rectangle.vert
    defines: {PLACE_QUALIFIER: ${input.qualifier}}
    fragment: |
      #version 450
      uniform vec4 rectangle;
      ${input.qualifier} in vec2 place;
      out float outside;

      void main() {
          vec2 value = ${input.value};
          vec2 beyond = max(rectangle.xy - value, value - rectangle.zw);
          outside = max(max(beyond.x, beyond.y), 0.0);
          gl_SampleMask[0] = ${mask};
      }
steps:
  - draw: {program: locate, color: outside, uniforms: {rectangle: [0.71875, 0.71875, 3.28125, 3.28125], size: [4, 4]}, vertices: {count: 6}}
checks:
  - {image: outside, tolerance: 0.032} # half a step of four sub-pixel bits; the centre is 0.22 outside
  - {image: outside, equals: 0, tolerance: 0.032}
