version: 1
about: A draw reaches one slice of a volume's level, or the samples of one layer.
images:
  volume: {format: rgba8, size: [8, 8, 8], levels: 2}
  layers: {format: rgba8, size: [4, 4], layers: 2, samples: 4}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, uniforms: {paint: [1, 0, 1, 1]}, color: {image: volume, level: 1, layer: 3}, vertices: {count: 3}}
  - draw: {program: paint, uniforms: {paint: [0, 1, 1, 1]}, color: {image: layers, layer: 1}, vertices: {count: 3}, state: {sample_mask: 0b0100}}
checks:
  - {image: volume, level: 1, layer: 3, equals: [1, 0, 1, 1]}
  - {image: volume, level: 1, layer: 2, equals: [0, 0, 0, 0]}
  - {image: layers, layer: 1, sample: 2, equals: [0, 1, 1, 1]}
  - {image: layers, layer: 1, sample: 1, equals: [0, 0, 0, 0]}
  - {image: layers, layer: 0, equals: [0, 0, 0, 0]}
