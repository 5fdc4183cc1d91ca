# undefined: TEX-5 byte 16 of a range of 16
version: 1
about: An index is within the buffer, but past the range
buffers: {out: {type: float, length: 1}, source: {type: float, length: 16}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Block { float a[]; };
      layout(std430) buffer Out { float v; };
      void main() { v = a[4]; }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, Block: {buffer: source, size: 16}}}
