version: 1
about: A draw covers the area that its attachments share. The rest of a larger one is cleared before it is used.
images:
  color: {format: rgba8, size: [8, 4]}
  depth: {format: depth32f_stencil8, size: [4, 8], fill: [1, 0]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - clear: {image: depth, region: [0, 1, 4, 1], value: [0, 0]}
  - draw: {program: paint, uniforms: {paint: [1, 1, 1, 1]}, color: color, depth: depth, vertices: {count: 3}, state: {depth_test: less}}
  - clear: {image: color, region: [4, 0, 4, 4], value: [0, 0, 0, 0]}
  - clear: {image: depth, region: [0, 4, 4, 4], value: [1, 0]}
checks:
  - {image: color, region: [0, 1, 4, 1], equals: [0, 0, 0, 0]}
  - {image: color, region: [0, 2, 4, 2], equals: [1, 1, 1, 1]}
  - {image: depth, region: [0, 2, 4, 2], equals: 0.5}
