version: 1
about: >
  An image can be read back after a draw of nothing that would have stored to it.
  The multisample target matters from the second run on, since a compute shader has then read it.
images:
  target: {format: r32ui, size: [4, 8], samples: 4, fill: [3]}
  ledger: {format: r32ui, size: [4, 8], fill: [7]}
programs:
  store:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(0, 0, 0, 1); }
    fragment: |
      #version 450
      layout(r32ui) uniform uimage2D ledger;
      out uint color;
      void main() { color = imageAtomicOr(ledger, ivec2(0), 8u); }
steps:
  - draw: {program: store, color: target, bind: {ledger: ledger}, vertices: {count: 3, instances: 0}}
checks:
  - {image: target, equals: [3]}
  - {image: ledger, equals: [7]}
