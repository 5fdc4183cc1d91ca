# undefined: RAS-14 beyond 4×4
version: 1
about: The part of an attachment beyond a smaller one is a result.
images:
  color: {format: rgba8, size: [8, 4]}
  depth: {format: depth32f, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, color: color, depth: depth, vertices: {count: 3}}
