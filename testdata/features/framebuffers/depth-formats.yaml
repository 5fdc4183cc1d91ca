version: 1
about: Every depth format keeps the nearer of two surfaces.
matrix:
  format: [depth16, depth24, depth32f, depth24_stencil8, depth32f_stencil8]
  samples: [1, 4]
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: ${format}, size: [4, 4], samples: ${samples}, fill: 1}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, uniforms: {paint: [1, 0, 0, 1], z: -0.5}, color: color, depth: depth, vertices: {count: 3}, state: {depth_test: less, scissor: [0, 0, 2, 4]}}
  - draw: {program: paint, uniforms: {paint: [0, 1, 0, 1], z: 0.5}, color: color, depth: depth, vertices: {count: 3}, state: {depth_test: less}}
checks:
  - {image: color, region: [0, 0, 2, 4], equals: [1, 0, 0, 1]}
  - {image: color, region: [2, 0, 2, 4], equals: [0, 1, 0, 1]}
  - {image: depth, region: [0, 0, 2, 4], equals: 0.25, tolerance: 0.00002} # a step of 16 bits
  - {image: depth, region: [2, 0, 2, 4], equals: 0.75, tolerance: 0.00002}
