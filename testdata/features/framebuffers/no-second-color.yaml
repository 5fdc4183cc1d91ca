# undefined: RAS-13 second colour
version: 1
about: A blend factor takes a second colour that the shader lacks.
images:
  color: {format: rgba8, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, color: color, vertices: {count: 3}, state: {blend: [one, src1_color]}}
