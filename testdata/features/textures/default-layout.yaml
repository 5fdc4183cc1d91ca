version: 1
about: A block with no layout takes a buffer if std140 and std430 agree on it
buffers: {out: {type: float, length: 1}, settings: {type: float, data: [1, 2, 3, 4, 5, 6, 7, 8]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform Settings { vec3 a; float b; vec4 c; };
      layout(std430) buffer Out { float v; };
      void main() { v = b * c.y + a.z; }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, Settings: settings}}
checks:
  - {buffer: out, equals: 27} # 4 × 6 + 3
