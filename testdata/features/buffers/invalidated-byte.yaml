# undefined: TR-2 (?s)`scratch` is invalidated.*word 0 of `total`
version: 1
buffers:
  scratch: {type: ubyte, length: 16}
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
  - invalidate: scratch
  - upload: {buffer: scratch, data: [7, 0, 0]}
  - dispatch: {program: add, groups: [1], bind: {Frame: scratch, Total: total}}
checks:
  - {buffer: scratch, ignore: true}
