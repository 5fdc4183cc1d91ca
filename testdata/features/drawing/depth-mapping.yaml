# z goes from -2 at the left to 2 at the right: it is -1.75, -0.25, 0.25 and 1.75 in the columns 0, 3, 4 and 7.
# A sample that is clipped keeps the depth 0.875.
version: 1
about: Clip control, the depth range and depth clamping decide what is clipped, and at which depth the rest is drawn.
matrix:
  m:
    - {name: usual, mode: negative_one_to_one, range: [0, 1], clamp: false, left: 0.875, before: 0.375, after: 0.625, right: 0.875, shown: [0, 1, 1]}
    - {name: zero_to_one, mode: zero_to_one, range: [0, 1], clamp: false, left: 0.875, before: 0.875, after: 0.25, right: 0.875, shown: [0, 1, 1]}
    - {name: range, mode: negative_one_to_one, range: [0.25, 0.75], clamp: false, left: 0.875, before: 0.4375, after: 0.5625, right: 0.875, shown: [0.25, 0.75, 0.5]}
    - {name: reversed, mode: zero_to_one, range: [1, 0], clamp: false, left: 0.875, before: 0.875, after: 0.75, right: 0.875, shown: [1, 0, -1]}
    - {name: clamp, mode: negative_one_to_one, range: [0, 1], clamp: true, left: 0, before: 0.375, after: 0.625, right: 1, shown: [0, 1, 1]}
    - {name: clamp_to_range, mode: zero_to_one, range: [0.75, 0.25], clamp: true, left: 0.75, before: 0.75, after: 0.625, right: 0.25, shown: [0.75, 0.25, -0.5]}
buffers:
  corners: {type: float, data: [0, 0, -2, 8, 0, 2, 0, 8, -2, 8, 8, 2]}
images:
  range: {format: rgba32f, size: [8, 8]}
  z: {format: r32f, size: [8, 8]}
  depth: {format: depth32f, size: [8, 8], fill: 0.875}
programs:
  p:
    vertex: pixels.vert
    fragment: |
      #version 450
      layout(location = 0) out vec4 range;
      layout(location = 1) out float z;
      void main() { range = vec4(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff, 0); z = gl_FragCoord.z; }
steps:
  - draw:
      program: p
      color: [range, z]
      depth: depth
      topology: triangle_strip
      attributes: {at: {buffer: corners, components: 3}}
      vertices: {count: 4}
      state: {depth_test: always, clip_depth: ${m.mode}, depth_range: ${m.range}, depth_clamp: ${m.clamp}}
checks:
  - {image: depth, region: [0, 0, 1, 8], equals: ${m.left}}
  - {image: depth, region: [3, 0, 1, 8], equals: ${m.before}}
  - {image: depth, region: [4, 0, 1, 8], equals: ${m.after}}
  - {image: depth, region: [7, 0, 1, 8], equals: ${m.right}}
  - {image: z, region: [4, 0, 1, 8], equals: ${m.after}}
  - {image: range, region: [4, 0, 1, 8], equals: ${m.shown}}
