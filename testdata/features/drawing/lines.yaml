# The inputs are checked in the middle of each side, since a driver may gain or lose a fragment at an end.
version: 1
about: Lines, strips and loops join their vertices, and a loop closes.
matrix:
  of:
    - {name: lines, right: 0, top: 2, left: 0}
    - {name: line_strip, right: 2, top: 3, left: 0}
    - {name: line_loop, right: 2, top: 3, left: 4}
buffers:
  corners: {type: float, data: [0.5, 0.5, 7.5, 0.5, 7.5, 7.5, 0.5, 7.5]}
images:
  color: {format: rg32f, size: [8, 8]}
programs:
  p:
    vertex: pixels.vert
    fragment: |
      #version 450
      in float smoothVertex;
      out vec2 color;
      void main() { color = vec2(gl_PrimitiveID + 1, smoothVertex * 7.0); }
steps:
  - draw: {program: p, color: color, topology: ${of.name}, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: 4}}
checks:
  - {image: color, pixel: [3, 0], equals: [1, 3]}
  - {image: color, pixel: [7, 3], equals: ${of.right}}
  - {image: color, pixel: [3, 7], equals: ${of.top}}
  - {image: color, pixel: [0, 3], equals: ${of.left}}
  - {image: color, region: [2, 2, 4, 4], equals: [0, 0]}
