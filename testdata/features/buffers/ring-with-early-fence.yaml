# undefined: TR-1 put a `fence` after step 2
version: 1
buffers:
  ring: {length: 4, mapping: coherent}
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
  - fence: early
  - dispatch: {program: add, groups: [1], bind: {Frame: ring, Total: total}}
  - wait: early
  - write: {buffer: ring, data: [2]}
