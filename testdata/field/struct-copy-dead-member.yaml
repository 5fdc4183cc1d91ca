version: 1
about: "A struct is copied, and the member that others update atomically is never used."
buffers: {nodes: {data: [5, 0]}}
programs:
  p:
    vertex: |
      #version 450
      void main() { int i = gl_VertexID % 3; gl_Position = vec4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1); }
    fragment: |
      #version 450
      struct Node { uint key; uint flags; };
      layout(std430) coherent buffer N { Node node[]; };
      void main() {
          Node copy = node[0];
          if (copy.key == 5u) atomicOr(node[0].flags, 1u);
      }
steps:
  - draw: {program: p, size: [1, 1], bind: {N: nodes}, vertices: {count: 6}}
