# undefined: TR-1 step 4 changes mapped memory of `ring` that step 2 \(dispatch\) may still be using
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
  - write: {buffer: ring, data: [1]}
  - dispatch: {program: add, groups: [1], bind: {Frame: ring, Total: total}}
  - fence: done
  - write: {buffer: ring, data: [2]}
