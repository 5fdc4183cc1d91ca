version: 1
about: A draw reaches one level and one layer of an image, and tests against the like of another.
matrix:
  kind:
    - {name: array, shape: array, layers: 3}
    - {name: cube, shape: cube, layers: 6}
    - {name: cube_array, shape: cube_array, layers: 12}
images:
  color: {format: rgba8, shape: ${kind.shape}, size: [8, 8], layers: ${kind.layers}, levels: 3}
  depth: {format: depth32f, size: [16, 16], layers: 2, levels: 3, fill: 1}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - clear: {image: depth, level: 2, layer: 1, region: [0, 0, 1, 4], value: 0.25}
  - draw:
      program: paint
      uniforms: {paint: [1, 0.2, 0, 1]}
      color: {image: color, level: 1, layer: 2}
      depth: {image: depth, level: 2, layer: 1}
      vertices: {count: 3}
      state: {depth_test: less}
checks:
  - {image: color, level: 1, layer: 2, region: [1, 0, 3, 4], equals: [1, 0.2, 0, 1]}
  - {image: color, level: 1, layer: 2, region: [0, 0, 1, 4], equals: [0, 0, 0, 0]}
  - {image: color, level: 1, layer: 1, equals: [0, 0, 0, 0]}
  - {image: color, level: 0, equals: [0, 0, 0, 0]}
  - {image: depth, level: 2, layer: 1, region: [1, 0, 3, 4], equals: 0.5}
  - {image: depth, level: 2, layer: 0, equals: 1}
