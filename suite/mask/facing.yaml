# Covers: gl_FrontFacing choosing a mask, and the stencil state of the same face. Front faces keep sample 0 and add 1
# to its stencil; back faces keep sample 1 and take 1. The vertices' order and glFrontFace each turn a triangle
# over. An upper-left origin does not (14.6.1), nor does a strip's second triangle. A point always faces front.
# Leaves out: culling (state-tests).
version: 1
about: The shader and the stencil test agree on which way a primitive faces.
rules: [SM-1, SM-2]
matrix:
  topology:
    - {name: triangles, indices: [0, 1, 2, 2, 1, 3], count: 6, turns: 1}
    - {name: triangle_strip, indices: [0, 1, 2, 3], count: 4, turns: 1}
    - {name: points, indices: [4], count: 1, turns: 0}
  mirrored: [0, 1]
  front: [{name: ccw, flips: 0}, {name: cw, flips: 1}]
  origin: [lower_left, upper_left]
when: ${topology == "triangles" || origin == "lower_left"}
buffers:
  indices: {data: ${topology.indices}}
images:
  color: {format: rgba8, size: [4, 4], samples: 4}
  stencil: {format: depth24_stencil8, size: [4, 4], samples: 4, fill: [1, 5]}
programs:
  paint:
    vertex: |
      #version 450
      uniform int mirrored;

      void main() {
          vec2 corner = gl_VertexID == 4 ? vec2(0.0) : vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
          gl_Position = vec4(mirrored == 1 ? -corner.x : corner.x, corner.y, 0.0, 1.0);
      }
    fragment: |
      #version 450
      out vec4 color;

      void main() {
          color = vec4(1.0, float(gl_FrontFacing), 0.0, 0.0);
          gl_SampleMask[0] = gl_FrontFacing ? 1 : 2;
      }
steps:
  - draw:
      program: paint
      color: color
      depth: stencil
      uniforms: {mirrored: ${mirrored}}
      topology: ${topology.name}
      indices: indices
      vertices: {count: ${topology.count}}
      state:
        front_face: ${front.name}
        clip_origin: ${origin}
        point_size: 4
        stencil: {test: always, pass: incr, back: {test: always, pass: decr}}
checks: # `back` is 1 for a back face; the stencil starts at 5, and so ends at 6 or 4
  - {image: color, sample: &back "${topology.turns * (mirrored ^ front.flips)}", equals: [1, "${1 - topology.turns * (mirrored ^ front.flips)}"]}
  - {image: stencil, sample: *back, equals: [1, "${6 - 2 * topology.turns * (mirrored ^ front.flips)}"]}
