version: 1
about: A wide line is a run of fragments in each column, or a rectangle if it is multisampled.
matrix: {samples: [1, 4]}
buffers:
  corners: {type: float, data: [1, 4.5, 7, 4.5]}
images:
  ids: {format: rg32i, size: [8, 8], samples: ${samples}}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw: {program: ids, color: ids, topology: lines, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: 2}, state: {line_width: 3}}
checks:
  - {image: ids, region: [2, 3, 4, 3], equals: [2, 1]}
  - {image: ids, region: [0, 0, 8, 3], equals: [0, 0]}
  - {image: ids, region: [0, 6, 8, 2], equals: [0, 0]}
