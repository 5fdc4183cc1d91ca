version: 1
about: "A pass for side effects has no colour output, and the next draw replaces every pixel."
buffers: {hits: {length: 1}}
images: {fb: {format: rgba8, size: [4, 4]}}
programs:
  count:
    vertex: &full |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
    fragment: |
      #version 450
      layout(std430) buffer H { uint n; };
      void main() { atomicAdd(n, 1u); }
  paint:
    vertex: *full
    fragment: |
      #version 450
      out vec4 c;
      void main() { c = vec4(0, 1, 0, 1); }
steps:
  - draw: {program: count, color: fb, bind: {H: hits}, vertices: {count: 3}}
  - draw: {program: paint, color: fb, vertices: {count: 3}}
