# Only the word that is written again is read. The rest of the range stays undefined, and reaches no result.
version: 1
about: Invalidating a range
rules: [TR-2]
buffers:
  scratch: {type: ubyte, length: 23, fill: 1}
  total: {length: 1}
  kept: {type: ubyte, length: 5}
programs:
  add:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std140) uniform Frame { uint amount; };
      layout(std430) buffer Total { uint total; };
      void main() { total += amount; }
steps:
  - invalidate: {buffer: scratch, size: 18}
  - upload: {buffer: scratch, data: [7, 0]}
  - clear: {buffer: scratch, offset: 2, size: 2, value: 0}
  - dispatch: {program: add, groups: [1], bind: {Frame: {buffer: scratch, size: 16}, Total: total}}
  - copy: {from: {buffer: scratch, offset: 18}, to: kept}
checks:
  - {buffer: scratch, ignore: true}
  - {buffer: total, equals: [7]}
  - {buffer: kept, equals: [1, 1, 1, 1, 1]}
