version: 1
about: Clears, uploads and copies keep to their level, layers and region
rules: [TR-7]
matrix:
  format: [r8ui, rgb16ui, rgba32f]
  kind:
    - {name: array, shape: array, size: [8, 8], layers: 6}
    - {name: cube, shape: cube, size: [8, 8], layers: 6}
images:
  a: {format: ${format}, shape: ${kind.shape}, size: ${kind.size}, layers: ${kind.layers}, levels: 3, fill: 1}
  b: {format: ${format}, size: [4, 4], layers: 2, fill: 2}
steps:
  - clear: {image: a, level: 1, layer: 2, layers: 2, region: [1, 1, 2, 3], value: 5}
  - copy: {from: {image: a, level: 1, layer: 3, layers: 2}, to: b, region: [2, 0, 2, 2], at: [0, 2]}
  - upload: {image: a, level: 2, layer: 5, region: [1, 0, 1, 2], fill: 7}
checks:
  - {image: a, equals: [1]}
  - {image: a, level: 1, layer: 1, equals: [1]}
  - {image: a, level: 1, layer: 2, region: [1, 1, 2, 3], equals: [5]}
  - {image: a, level: 1, layer: 3, region: [0, 0, 4, 1], equals: [1]}
  - {image: a, level: 2, layer: 5, region: [0, 0, 1, 2], equals: [1]}
  - {image: a, level: 2, layer: 5, region: [1, 0, 1, 2], equals: [7]}
  - {image: b, region: [0, 0, 4, 2], equals: [2]}
  - {image: b, layer: 0, pixel: [0, 3], equals: [5]} # (2, 1) of layer 3
  - {image: b, layer: 0, pixel: [1, 3], equals: [1]}
  - {image: b, layer: 1, region: [0, 2, 2, 2], equals: [1]}
