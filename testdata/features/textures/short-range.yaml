# undefined: TEX-5 takes 32 bytes
version: 1
about: A range is shorter than its block
buffers: {out: {type: float, length: 1}, source: {type: float, length: 16}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std140) uniform Block { vec4 a, b; };
      layout(std430) buffer Out { float v; };
      void main() { v = a.x; }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, Block: {buffer: source, size: 16}}}
