version: 1
about: Clears, copies and resolves.
buffers:
  bytes: {type: ubyte, length: 5}
  pairs: {type: [float, int], length: 4}
  longer: {type: ubyte, length: 7, fill: 1}
images:
  many: {format: rgba16f, size: [3, 2], samples: 4}
  one: {format: rgba16f, size: [3, 2]}
  depths: {format: depth32f, size: [3, 2], samples: 4, fill: [0.75]}
  depth: {format: depth32f, size: [3, 2]}
steps:
  - clear: {buffer: bytes, value: 200}
  - clear: {buffer: pairs, value: [0.5, -2]}
  - copy: {from: bytes, to: longer}
  - clear: {image: many, value: [-2, 0.5, 100, 1]}
  - resolve: {from: many, to: one}
  - resolve: {from: depths, to: depth}
checks:
  - {buffer: longer, equals: [200, 200, 200, 200, 200, 1, 1]}
  - {buffer: pairs, equals: [0.5, -2, 0.5, -2]}
  - {image: many, equals: [-2, 0.5, 100, 1]}
  - {image: one, equals: [-2, 0.5, 100, 1]}
  - {image: depth, equals: [0.75]}
