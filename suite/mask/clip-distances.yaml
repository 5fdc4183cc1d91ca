# Covers: a shader that writes two clip distances, of which any may be enabled. Distance 0 is negative in the left
# half and distance 1 in the lower half.
# Leaves out: cull distances.
version: 1
about: Only the clip distances that are enabled clip.
rules: [RAS-3]
matrix:
  enabled:
    - {name: none, list: [], left: 1, lower: 1}
    - {name: first, list: [0], left: 0, lower: 1}
    - {name: second, list: [1], left: 1, lower: 0}
    - {name: both, list: [0, 1], left: 0, lower: 0}
images:
  color: {format: r8, size: [4, 4], samples: 4}
programs:
  paint:
    vertex: |
      #version 450
      #include "../glsl/rectangle.glsl"

      void main() {
          gl_Position = vec4(rectangleCorner(gl_VertexID, vec4(0, 0, 4, 4), vec2(4)), 0.0, 1.0);
          gl_ClipDistance[0] = gl_Position.x;
          gl_ClipDistance[1] = gl_Position.y;
      }
    fragment: ../glsl/plain.frag
steps:
  - draw: {program: paint, color: color, vertices: {count: 6}, state: {clip_distances: ${enabled.list}}}
checks:
  - {image: color, pixel: [0, 3], equals: ${enabled.left}}
  - {image: color, pixel: [3, 0], equals: ${enabled.lower}}
  - {image: color, pixel: [3, 3], equals: 1}
