version: 1
about: With early tests a query counts before the shader, so a discard takes nothing back.
buffers:
  result: {length: 1}
images:
  depth: {format: depth32f, size: [4, 4], fill: 1}
programs:
  p:
    vertex: ../framebuffers/cover.vert
    fragment: |
      #version 450
      layout(early_fragment_tests) in;
      void main() { if (gl_FragCoord.y > 2.0) discard; }
steps:
  - draw: {program: p, depth: depth, vertices: {count: 3}, query: result, state: {depth_test: less}}
checks:
  - {buffer: result, equals: 16}
