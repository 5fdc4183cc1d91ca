# Covers: the division by w at a sample, in a shader that reads no position. An input
# that is the same at all vertices comes out so only if both halves of the quotient are
# taken at one place.
# Leaves out: where that place is (positions).
version: 1
about: Under perspective, the weights of a per-sample or centroid input add up to one.
rules: [SM-20, RAS-4]
matrix:
  input: [sample, centroid]
  samples: [4, 8]
images:
  color: {format: rgba16f, size: [4, 4], samples: ${samples}}
programs:
  weigh:
    vertex: |
      #version 450
      #include "../glsl/rectangle.glsl"
      uniform float one; // a constant would not be interpolated
      ${input} out float sum;

      void main() {
          vec2 corner = rectangleCorner(gl_VertexID, vec4(0.0, 0.0, 1.0, 1.0), vec2(1.0));
          sum = corner.x < 9.0 ? one : 0.0;
          gl_Position = vec4(corner, 0.0, 1.0) * (2.5 + corner.x + 0.5 * corner.y);
      }
    fragment: |
      #version 450
      ${input} in float sum;
      out vec4 color;

      void main() { color = vec4(sum); }
steps:
  - draw: {program: weigh, color: color, uniforms: {one: 1}, vertices: {count: 6}}
checks:
  - {image: color, equals: 1}
