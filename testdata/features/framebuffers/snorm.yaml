version: 1
about: A signed normalized target keeps negative colours, and clamps a source to -1 before it blends.
matrix:
  format: [rgba8_snorm, rg16_snorm]
images:
  color: {format: ${format}, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, uniforms: {paint: [1, -1, 0, 1]}, color: color, vertices: {count: 3}}
  - draw: {program: paint, uniforms: {paint: [-3, 0, 0, 0]}, color: color, vertices: {count: 3}, state: {blend: [one, one]}}
checks:
  - {image: color, equals: [0, -1]}
