version: 1
about: With multisampling off, a passing fragment writes its depth to every sample.
images:
  color: {format: rgba8, size: [8, 8], samples: 4}
  depth: {format: depth32f, size: [8, 8], samples: 4, fill: [1]}
programs:
  main:
    vertex: |
      #version 450
      // Triangle n covers the whole target and carries layer n.
      flat out uint layer;

      void main() {
          int corner = gl_VertexID % 3;
          layer = uint(gl_VertexID / 3 + gl_InstanceID);
          gl_Position = vec4(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0, 0.0, 1.0);
      }
    fragment: |
      #version 450
      out vec4 color;

      void main() {
          color = vec4(0.0, 1.0, 0.0, 1.0);
      }
steps:
  - draw:
      program: main
      color: [color]
      depth: depth
      vertices: {count: 3}
      state: {multisample: false, depth_test: less}
checks:
  - {image: color, equals: [0, 1, 0, 1]}
  - {image: depth, equals: [0.5]}
