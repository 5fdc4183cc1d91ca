# Commands take effect in the order in which they are given (2.1), so a draw cannot see an upload that comes after it.
# llvmpipe lets glNamedBufferSubData overtake a fragment shader that reads the buffer as storage.
# fails on: ^llvmpipe
version: 1
about: A draw reads what its storage buffer held before a later upload.
buffers:
  value: {data: [1]}
images:
  color: {format: r32ui, size: [4, 4]}
programs:
  p:
    vertex: ../framebuffers/cover.vert
    fragment: |
      #version 450
      layout(std430) readonly buffer Value { uint value; };
      out uint color;
      void main() { color = value; }
steps:
  - draw: {program: p, color: color, bind: {Value: value}, vertices: {count: 3}}
  - upload: {buffer: value, data: [2]}
checks:
  - {image: color, equals: 1}
