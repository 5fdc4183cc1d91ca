version: 1
about: Invalidation keeps to its levels and layers, and ends with the next write
rules: [TR-2]
images:
  m: {format: rgba8, size: [4, 4], layers: 3, levels: 2, fill: [1, 0, 0, 1]}
steps:
  - invalidate: {image: m, level: 1, layer: 1}
  - clear: {image: m, level: 1, layer: 1, region: [0, 0, 1, 2], value: [0, 1, 0, 1]}
  - blit: {from: m, to: {image: m, level: 1, layer: 1}, destination: [1, 0, 1, 2]}
checks:
  - {image: m, equals: [1, 0, 0, 1]}
  - {image: m, level: 1, layer: 2, equals: [1, 0, 0, 1]}
  - {image: m, level: 1, layer: 1, region: [0, 0, 1, 2], equals: [0, 1, 0, 1]}
  - {image: m, level: 1, layer: 1, region: [1, 0, 1, 2], equals: [1, 0, 0, 1]}
