version: 1
about: "Shrunk from a scene about this: With multisampling off, a passing fragment writes its depth to every sample."
images:
  depth: {format: depth32f, size: [1, 1], samples: 4, fill: [1]}
programs:
  main:
    vertex: |
      #version 450
      void main() {
          int corner = gl_VertexID % 3;
          gl_Position = vec4(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0, 0.0, 1.0);
      }
    fragment: |
      #version 450
      void main() {
      }
steps:
  - draw: {program: main, depth: depth, vertices: {count: 3}, state: {multisample: false, depth_test: less}}
