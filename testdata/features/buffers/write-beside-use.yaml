# The block takes 16 bytes, but only its first word is read, and the write leaves that one as it is.
version: 1
about: A host write that changes no byte in use
rules: [TR-1]
buffers:
  ring: {data: [5, 0, 0, 0], mapping: coherent}
  total: {length: 1}
programs:
  add:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std140) uniform Frame { uint amount; };
      layout(std430) buffer Total { uint total; };
      void main() { total += amount; }
steps:
  - dispatch: {program: add, groups: [1], bind: {Frame: ring, Total: total}}
  - write: {buffer: ring, data: [5, 6, 7, 8]}
checks:
  - {buffer: total, equals: [5]}
  - {buffer: ring, equals: [5, 6, 7, 8]}
