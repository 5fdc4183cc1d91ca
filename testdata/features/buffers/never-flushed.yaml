# undefined: TR-3 mapping of `ring` are used with no flush
version: 1
buffers:
  ring: {length: 4, mapping: flushed}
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
  - write: {buffer: ring, data: [1, 2]}
  - flush: {buffer: ring, offset: 4}
  - dispatch: {program: add, groups: [1], bind: {Frame: ring, Total: total}}
  - flush: ring
