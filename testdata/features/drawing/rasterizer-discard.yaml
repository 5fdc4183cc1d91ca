version: 1
about: Under rasterizer discard, vertices are shaded and no fragment is.
buffers:
  seen: {length: 4}
  samples: {data: [99]}
images:
  color: {format: rgba8, size: [4, 4]}
programs:
  p:
    vertex: |
      #version 450
      layout(std430, binding = 0) buffer Seen { uint seen[]; };
      void main() {
          atomicOr(seen[gl_VertexID], 1u);
          gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0, 1);
      }
    fragment: |
      #version 450
      layout(std430, binding = 0) buffer Seen { uint seen[]; };
      out vec4 color;
      void main() { atomicOr(seen[3], 1u); color = vec4(1); }
steps:
  - draw: {program: p, bind: {Seen: seen}, color: color, vertices: {count: 3}, query: samples, state: {rasterizer_discard: true}}
checks:
  - {buffer: seen, equals: [1, 1, 1, 0]}
  - {buffer: samples, equals: 0}
  - {image: color, equals: [0, 0, 0, 0]}
