version: 1
about: Fixed-function state holds for one draw, and every sample is read back.
matrix:
  samples: [1, 4]
buffers:
  places: {type: [float, float, ubyte, ubyte, ubyte, ubyte], data: [-1, -1, 0, 0, 0, 0,  3, -1, 0, 0, 0, 0,  -1, 3, 51, 102, 153, 204]}
  order: {type: ubyte, data: [9, 1, 2, 3]}
images:
  color: {format: rgba8, size: [4, 4], samples: "${samples}", fill: [0.2, 0.2, 0.2, 0.2]}
  depth: {format: depth24_stencil8, size: [4, 4], samples: "${samples}", fill: [1, 3]}
  kept: {format: rgba8, size: [4, 4], samples: "${samples}"}
programs:
  paint:
    vertex: |
      #version 450
      in vec2 place;
      in vec4 paint;
      flat out vec4 tint;
      void main() { tint = paint; gl_Position = vec4(place, -0.5, 1.0); }
    fragment: |
      #version 450
      flat in vec4 tint;
      out vec4 color;
      void main() { color = tint; }
steps:
  - draw:
      program: paint
      color: [color]
      depth: depth
      attributes: &attributes
        place: {buffer: places, components: 2, stride: 12}
        paint: {buffer: places, components: 4, stride: 12, offset: 8, normalized: true}
      indices: order
      vertices: {count: 3, first: 1, base_vertex: -1}
      state: {scissor: [0, 0, 2, 4], blend: [one, one], color_mask: [1, 1, 0, 1], depth_test: less, stencil: {pass: incr}}
  - copy: {from: color, to: kept}
  - draw: {program: paint, color: [color], depth: depth, attributes: *attributes, vertices: {count: 3}}
checks:
  - {image: kept, region: [0, 0, 2, 4], equals: [0.4, 0.6, 0.2, 1]}
  - {image: kept, region: [2, 0, 2, 4], equals: [0.2, 0.2, 0.2, 0.2]}
  - {image: depth, region: [0, 0, 2, 4], equals: [0.25, 4]}
  - {image: depth, region: [2, 0, 2, 4], equals: [1, 3]}
  - {image: color, equals: [0.2, 0.4, 0.6, 0.8]}
