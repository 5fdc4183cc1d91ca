version: 1
about: Flat inputs come from the vertex of table 13.2, and the triangles of a strip keep their winding.
matrix:
  of:
    - {name: triangles, topology: triangles, corners: [0, 0, 8, 0, 0, 8, 8, 0, 8, 8, 0, 8], count: 6, first: 3, last: 5}
    - {name: strip, topology: triangle_strip, corners: [0, 0, 8, 0, 0, 8, 8, 8], count: 4, first: 1, last: 3}
    - {name: fan, topology: triangle_fan, corners: [0, 8, 0, 0, 8, 0, 8, 8], count: 4, first: 2, last: 3}
    - {name: lines, topology: lines, corners: [0, 0.5, 8, 0.5, 0.25, 6.5, 8, 6.5], count: 4, first: 2, last: 3}
    - {name: loop, topology: line_loop, corners: [7.75, 6.5, 0.25, 6.5], count: 2, first: 1, last: 0}
buffers:
  corners: {type: float, data: ${of.corners}}
images:
  first: {format: rg32i, size: [8, 8]}
  last: {format: rg32i, size: [8, 8]}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw: {program: ids, color: first, topology: ${of.topology}, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: ${of.count}}, state: {provoking_vertex: first, cull: back}}
  - draw: {program: ids, color: last, topology: ${of.topology}, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: ${of.count}}, state: {cull: back}}
checks:
  - {image: first, pixel: [4, 6], equals: [${of.first + 1}, 2]}
  - {image: last, pixel: [4, 6], equals: [${of.last + 1}, 2]}
