# "If a color buffer has no A value, then Ad is taken to be 1" (17.3.6). Zink takes it to be 0 for rgb8.
# fails on: zink
version: 1
about: The destination alpha of a target that has none is 1, so the source of 0.6 adds to the 0.2 that is there.
images:
  first: {format: rgba8, size: [2, 2]}
  second: {format: rgb8, size: [2, 2], fill: [0.2, 0.2, 0.2]}
programs:
  p:
    vertex: cover.vert
    fragment: |
      #version 450
      layout(location = 0) out vec4 colors[2];
      void main() { colors[0] = colors[1] = vec4(0.6); }
steps:
  - draw: {program: p, color: [first, second], vertices: {count: 3}, state: {blend: [dst_alpha, one]}}
checks:
  - {image: first, equals: 0}
  - {image: second, equals: [0.8, 0.8, 0.8], tolerance: 0.004}
