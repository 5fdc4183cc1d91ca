# Three slots of 256 bytes serve six frames. A slot is written again once the fence of its last frame has passed.
version: 1
about: A mapped ring buffer under fences
rules: [TR-1, TR-3]
matrix:
  mapping: [{name: coherent, flushes: 0}, {name: flushed, flushes: 1}]
buffers:
  ring: {length: 192, mapping: ${mapping.name}}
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
  - repeat:
      times: 6
      as: frame
      steps:
        - repeat: {times: "${frame >= 3}", steps: [{wait: "slot${frame % 3}"}]}
        - write: {buffer: ring, offset: "${frame % 3 * 256}", data: ["${1 << frame}"]}
        - repeat: {times: "${mapping.flushes}", steps: [{flush: {buffer: ring, offset: "${frame % 3 * 256}", size: 4}}]}
        - dispatch: {program: add, groups: [1], bind: {Frame: {buffer: ring, offset: "${frame % 3 * 256}", size: 16}, Total: total}}
        - barrier: shader_storage
        - fence: "slot${frame % 3}"
checks:
  - {buffer: total, equals: [63]} # 1 + 2 + 4 + 8 + 16 + 32
