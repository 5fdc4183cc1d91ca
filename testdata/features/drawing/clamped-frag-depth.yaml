version: 1
about: Depth clamping also limits gl_FragDepth to the depth range.
matrix:
  m: [{name: clamped, clamp: true, want: 0.5}, {name: free, clamp: false, want: 0.75}]
images:
  depth: {format: depth32f, size: [4, 4]}
programs:
  p:
    vertex: ../framebuffers/cover.vert
    fragment: |
      #version 450
      void main() { gl_FragDepth = 0.75; }
steps:
  - draw: {program: p, depth: depth, vertices: {count: 3}, state: {depth_test: always, depth_range: [0.25, 0.5], depth_clamp: ${m.clamp}}}
checks:
  - {image: depth, equals: ${m.want}}
