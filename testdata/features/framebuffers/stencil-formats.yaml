version: 1
about: Every stencil format counts two draws, and a third is tested against the count.
matrix:
  format: [stencil8, depth24_stencil8, depth32f_stencil8]
images:
  color: {format: rgba8, size: [4, 4]}
  stencil: {format: ${format}, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, depth: stencil, vertices: {count: 3}, state: {stencil: {test: always, pass: incr}, scissor: [0, 0, 3, 4]}}
  - draw: {program: paint, depth: stencil, vertices: {count: 3}, state: {stencil: {test: always, pass: incr}, scissor: [2, 0, 2, 4]}}
  - draw: {program: paint, uniforms: {paint: [1, 1, 1, 1]}, color: color, depth: stencil, vertices: {count: 3}, state: {stencil: {test: equal, ref: 2}}}
checks:
  - {image: color, region: [0, 0, 2, 4], equals: [0, 0, 0, 0]}
  - {image: color, region: [2, 0, 1, 4], equals: [1, 1, 1, 1]}
  - {image: color, region: [3, 0, 1, 4], equals: [0, 0, 0, 0]}
